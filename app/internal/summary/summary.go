package summary

import (
	"math"
	"slices"

	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A Summary is all there is to show for a collection.
type Summary struct {
	Answer string
	Series []*Series
	// Baseline is nil with no series. With several models or workloads, each has its own: see [Series.Baseline].
	Baseline *Series

	// The choices, as they were settled.
	X      Axis
	By     []string
	Metric Measure
	At     string
	Limits []Limit
	// PerUser asks for a chart against the decode rate, in place of X.
	PerUser bool

	// What else could be chosen.
	Axes    []Axis
	Keys    []string
	Metrics []Measure

	// Settings are those that all results share.
	Settings result.Settings
	// Warnings and Notes say each thing once.
	Warnings []metrics.Warning
	Notes    []string
	// Problems are the choices that could not be followed.
	Problems []result.Problem

	collection Collection
	// familyNoun says what the series that share a baseline have in common.
	familyNoun string
	// items leaves out those that the user did.
	items []*Item
	// names has the name of each item's series.
	// labels has the label that puts each item in the same series again in a link, which holds no paths.
	names, labels map[*Item]string
}

// A Series is the results of one configuration.
type Series struct {
	Name string
	Kind Kind
	// Settings are those that all its items share.
	Settings result.Settings
	Items    []*Item
	Points   []*Point
	// Whole sums up all of a series of requests, or of a log, and is nil for others.
	Whole *Point
	// Distributions and Overlapped are of single requests.
	Distributions map[Measure]metrics.Distribution
	Overlapped    int
	// Capacity is its last point within the limits with none before it outside them, or nil.
	Capacity *Point
	// Baseline is the one that it is set against, or nil.
	Baseline *Series

	// family is the same for the series that share a baseline.
	family int
}

// A Point is a series' results at one x.
type Point struct {
	// X is NaN if the results have none, and +Inf for a rate of "inf".
	X float64
	// Range names the bin of a point that is the median of some requests.
	Range string
	// N counts the repeats, or the requests.
	N        int
	Figures  map[Measure]Figure
	Items    []*Item
	Warnings []metrics.Warning
	Standing Standing
	// Change is nil unless the baseline has the point too.
	Change *Change
}

// A Figure is one measure at a point. Times are in seconds.
type Figure struct {
	// Value is the mean of repeats, or the median of requests.
	Value float64
	metrics.Sample
	Basis metrics.Basis
	// Printed is the mean of the tools' own figures, or 0.
	Printed float64
}

// The codes of the warnings that a summary adds to those of its results.
const (
	Unsteady      = "unsteady"
	NotComparable = "not-comparable"
	BadInput      = "bad-input"
)

// Summarise works out the summary.
func (c *Collection) Summarise() *Summary {
	s := &Summary{collection: *c, items: slices.DeleteFunc(slices.Clone(c.Items), func(it *Item) bool { return it.LeftOut })}
	s.Settings = sharedSettings(s.items)
	s.chooseAxis(c.Choices.X)
	s.group(c.Choices.By)
	bins := s.contextBins()
	for _, series := range s.Series {
		series.place(s.X, bins)
	}
	s.chooseMetric(c.Choices.Metric)
	s.chooseLimits(c.Choices)
	s.applyLimits()
	s.compare(c.Choices)
	s.Answer = s.answer()
	s.remark()
	return s
}

// Has reports whether any point has a measure.
func (s *Series) Has(m Measure) bool {
	return slices.ContainsFunc(s.Points, func(p *Point) bool { return p.Has(m) })
}

func (s *Summary) seriesWith(m Measure) []*Series {
	return slices.DeleteFunc(slices.Clone(s.Series), func(series *Series) bool { return !series.Has(m) })
}

// Has reports whether the point has a measure.
func (p *Point) Has(m Measure) bool { return p.Figures[m].N > 0 }

// Value is NaN if the point lacks the measure.
func (p *Point) Value(m Measure) float64 {
	if !p.Has(m) {
		return math.NaN()
	}
	return p.Figures[m].Value
}

// Curve lists the points that have an x and a measure.
func (s *Series) Curve(m Measure) []*Point {
	return slices.DeleteFunc(slices.Clone(s.Points), func(p *Point) bool { return math.IsNaN(p.X) || !p.Has(m) })
}

// Items lists all that were given, even those that are left out.
func (s *Summary) Items() []*Item { return s.collection.Items }

// NameOf gives the name of an item's series.
func (s *Summary) NameOf(it *Item) string { return s.names[it] }

// OwnSettings are those that set a series apart from the rest.
func (s *Summary) OwnSettings(series *Series) result.Settings {
	return series.Settings.Without(s.Settings)
}

// Any reports whether something holds of any point.
func (s *Summary) Any(holds func(*Point) bool) bool {
	return slices.ContainsFunc(s.Series, func(series *Series) bool { return slices.ContainsFunc(series.Points, holds) })
}

// IsAll reports whether there are series, and all of one kind.
func (s *Summary) IsAll(kind Kind) bool {
	return len(s.Series) > 0 && !slices.ContainsFunc(s.Series, func(series *Series) bool { return series.Kind != kind })
}

func sharedSettings(items []*Item) (shared result.Settings) {
	for i, it := range items {
		if i == 0 {
			shared = slices.Clone(it.Result.Settings)
		} else if !slices.Equal(it.Result.Settings, items[i-1].Result.Settings) {
			shared = slices.DeleteFunc(shared, func(s result.Setting) bool { return !slices.Contains(it.Result.Settings, s) })
		}
	}
	return shared
}
