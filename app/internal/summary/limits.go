package summary

import (
	"math"
	"slices"

	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A Limit is the most that a measure may be, in seconds.
type Limit struct {
	Measure Measure
	Seconds float64
}

// A Standing says how a point stands to the limits.
type Standing int

// The standings.
const (
	Unlimited Standing = iota // none are set
	Within
	Outside
	Unchecked // a statistic was not printed, and the rest are met
)

func (s *Summary) applyLimits() {
	if len(s.Limits) == 0 {
		return
	}
	for _, series := range s.Series {
		holds := true
		for _, p := range series.Points {
			p.Standing = s.standingOf(p)
			if holds = holds && p.Standing == Within; holds && !math.IsNaN(p.X) && s.hasCapacity() {
				series.Capacity = p
			}
		}
		if series.Whole != nil {
			series.Whole.Standing = s.standingOf(series.Whole)
		}
	}
}

// hasCapacity reports whether x is something that makes the limits harder to meet.
func (s *Summary) hasCapacity() bool { return s.X.IsLoad() || s.X == Context && !s.IsAll(OfRequests) }

func (s *Summary) standingOf(p *Point) Standing {
	if p.failsTooOften() {
		return Outside
	}
	standing := Within
	for _, limit := range s.Limits {
		if !p.Has(limit.Measure) {
			standing = Unchecked
		} else if !metrics.IsWithin(p.Figures[limit.Measure].Mean, limit.Seconds) {
			return Outside
		}
	}
	return standing
}

func (p *Point) failsTooOften() bool {
	failed := p.Figures[Failed].Mean
	isShareStated := slices.ContainsFunc(p.Warnings, func(w metrics.Warning) bool { return w.Code == string(result.FailedShare) })
	return isShareStated || failed > result.AllowedFailures*(failed+p.Figures[Requests].Mean)
}
