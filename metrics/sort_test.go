package metrics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tokenrate/metrics"
)

func TestManyValuesAreLeftSorted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, valueAt := range map[string]func(i int) float64{
		"around zero":  func(int) float64 { return random.NormFloat64() },
		"a long tail":  func(int) float64 { return math.Exp(20 * random.Float64()) },
		"few distinct": func(int) float64 { return float64(random.IntN(3)) },
		"all equal":    func(int) float64 { return 7 },
		"tiny steps":   func(i int) float64 { return float64(i%2) * math.SmallestNonzeroFloat64 },
		"huge steps":   func(i int) float64 { return float64(i%3-1) * math.MaxFloat64 },
		"one infinite": func(i int) float64 { return 1 / float64(i) },
	} {
		for _, count := range []int{255, 256, 5001} {
			values := make([]float64, count)
			for i := range values {
				values[i] = valueAt(i)
			}
			want := slices.Sorted(slices.Values(values))
			metrics.DistributionOf(values)
			if !slices.Equal(values, want) {
				t.Errorf("%s: %d values are not sorted", name, count)
			}
		}
	}
}
