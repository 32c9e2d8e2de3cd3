package metrics

import "math"

// A Distribution describes one quantity over a run's requests. Percentiles
// interpolate linearly at (n − 1)p, and Std is the population's.
type Distribution struct {
	Count                        int
	Mean, Std                    float64
	Min, P50, P90, P95, P99, Max float64
}

// Distribute describes one of the quantities of [Request.Value] over the
// requests that have it. Count is 0 if none does.
func Distribute(requests []Request, id ID) Distribution {
	return DistributionOf(valuesOf(requests, id))
}

// DistributionOf describes any values, and leaves them sorted.
func DistributionOf(values []float64) Distribution {
	if len(values) == 0 {
		return Distribution{}
	}
	center := mean(values)
	var squares float64
	for _, value := range values {
		squares += (value - center) * (value - center)
	}
	sortValues(values)
	d := Distribution{
		Count: len(values),
		Mean:  center,
		Min:   values[0],
		P50:   percentile(values, 0.50),
		P90:   percentile(values, 0.90),
		P95:   percentile(values, 0.95),
		P99:   percentile(values, 0.99),
		Max:   values[len(values)-1],
	}
	if d.Min < d.Max { // Equal values would otherwise show the mean's rounding error.
		d.Std = math.Sqrt(squares / float64(len(values)))
	}
	return d
}

// Supports reports whether there are enough requests for a percentile, such as
// 99, to be more than the extreme value: at least one must lie beyond it.
func (d Distribution) Supports(percentile int) bool {
	return d.Count*(100-percentile) >= 100
}

func mean(values []float64) float64 {
	var sum float64
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

func percentile(sorted []float64, p float64) float64 {
	rank := float64(len(sorted)-1) * p
	below := int(rank)
	above := min(below+1, len(sorted)-1)
	return sorted[below] + (sorted[above]-sorted[below])*(rank-float64(below))
}
