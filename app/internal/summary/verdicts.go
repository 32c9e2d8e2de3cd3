package summary

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"tokenrate/metrics"
)

// aboutChange answers "is this change real?" for two series that meet at one point.
func (s *Summary) aboutChange(c *Change) string {
	name, baseline, noun := c.Series.Name, c.Series.Baseline.Name, s.Metric.Noun()
	if c.Series.Kind == OfRequests && max(c.Point.N, c.From.N) > 1 && s.Metric < firstPercentile {
		noun = mean + " " + noun
	}
	difference := "the same"
	if c.Percent != 0 {
		difference = size(c.Percent) + map[bool]string{true: " lower", false: " higher"}[c.Percent < 0]
	}
	figures := s.Metric.pair(c.Point.Figures[s.Metric].Mean, " against ", c.From.Figures[s.Metric].Mean)
	if c.Tested {
		figures += "; 95% interval " + c.Interval()
	}
	if !math.IsNaN(c.Printed) {
		figures += "; " + Percent(c.Printed) + " as the tools printed it"
	}
	if len(s.compared(c.Series))+len(s.compared(c.Series.Baseline)) > 2 {
		noun += s.at(c.Point)
	}
	finding := noun + " is " + difference + " (" + figures + ")."
	switch c.Verdict {
	case metrics.Better, metrics.Worse:
		return name + " is " + string(c.Verdict) + " than " + baseline + ": its " + finding
	case metrics.Unclear:
		return name + " does not clearly differ from " + baseline + ": its " + finding
	case metrics.Unranked:
		return name + " had another workload than " + baseline + ", so neither is ranked. Its " + finding
	}
	return "Against " + baseline + ", " + name + "'s " + finding
}

// Interval is "−4.4% to −0.7%".
func (c *Change) Interval() string { return Percent(c.Low) + " to " + Percent(c.High) }

// aboutVerdicts counts the verdicts on many changes.
func (s *Summary) aboutVerdicts(changes []*Change) string {
	var counts []string
	for _, verdict := range []metrics.Verdict{metrics.Worse, metrics.Better, metrics.Unclear, metrics.Unrepeated, metrics.Unranked} {
		var percents []float64
		for _, c := range changes {
			if c.Verdict == verdict {
				percents = append(percents, c.Percent)
			}
		}
		if len(percents) == 0 {
			continue
		}
		count := string(verdict) + " at " + strconv.Itoa(len(percents))
		if counts == nil {
			count += " of " + strconv.Itoa(len(changes)) + " points"
		}
		if from, to := Percent(slices.Min(percents)), Percent(slices.Max(percents)); verdict == metrics.Worse || verdict == metrics.Better {
			count += " (" + strings.Join(slices.Compact([]string{from, to}), " to ") + ")"
		}
		counts = append(counts, count)
	}
	first := changes[0].Series
	if !slices.ContainsFunc(changes, func(c *Change) bool { return c.Series != first }) {
		return "Against " + first.Baseline.Name + ", " + first.Name + "'s " + s.Metric.Noun() + " is " + listOf(counts, " and ") + "."
	}
	against := first.Baseline.Name
	if slices.ContainsFunc(changes, func(c *Change) bool { return c.Series.Baseline != first.Baseline }) {
		against = "each baseline"
	}
	sentence := "Against " + against + ", the " + s.Metric.Noun() + " is " + listOf(counts, " and ") + "."
	if decided := slices.DeleteFunc(slices.Clone(changes), func(c *Change) bool { return c.Verdict != metrics.Worse && c.Verdict != metrics.Better }); len(decided) > 0 {
		largest := slices.MaxFunc(decided, func(a, b *Change) int { return cmp.Compare(math.Abs(a.Percent), math.Abs(b.Percent)) })
		sentence += " The largest change is " + Percent(largest.Percent) + ", for " + s.About(largest.Series, largest.Point) + "."
	}
	return sentence
}
