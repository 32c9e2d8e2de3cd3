package summary

import (
	"errors"
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/link"
	"tokenrate/metrics"
)

// A Change sets a point against the baseline's, in the summary's metric.
type Change struct {
	metrics.Change
	Series      *Series
	Point, From *Point
	// Printed is the percentage by the tools' own figures, or NaN unless that is another one.
	Printed float64
}

// Changes lists them all.
func (s *Summary) Changes() (changes []*Change) {
	for _, series := range s.Series {
		for _, p := range s.compared(series) {
			if p.Change != nil {
				changes = append(changes, p.Change)
			}
		}
	}
	return changes
}

// compared gives the points that can meet another series'. The third request of
// one log has nothing to do with the third of another.
func (s *Summary) compared(series *Series) []*Point {
	if series.Whole != nil && (s.X == Order || s.X == Time) {
		return []*Point{series.Whole}
	}
	return series.Points
}

// WorseBy gives the first change that is a loss of more than a percentage, and is
// not put down to noise. It fails if nothing could be ranked.
func (s *Summary) WorseBy(percent float64) (*Change, error) {
	ranked := slices.DeleteFunc(s.Changes(), func(c *Change) bool { return c.Verdict == metrics.Unranked })
	if len(ranked) == 0 {
		return nil, errors.New("there is nothing to compare: it takes two series of like workloads that share an x")
	}
	for _, c := range ranked {
		if c.Verdict != metrics.Unclear && c.Loss(s.Metric.ID().Direction()) > percent {
			return c, nil
		}
	}
	return nil, nil
}

func (s *Summary) compare(c Choices) {
	if len(s.Series) == 0 {
		return
	}
	s.chooseBaseline(c)
	for i, family := range s.families() {
		baseline := mostLike(s.Baseline.Name, family)
		for _, series := range family {
			if series.family = i + 1; series != baseline {
				series.Baseline = baseline
				s.setAgainstBaseline(series)
			}
		}
	}
}

func (s *Summary) chooseBaseline(c Choices) {
	s.Baseline = s.Series[0]
	var names []string
	for _, series := range s.Series {
		names = append(names, series.Name)
		if series.Name == s.names[s.collection.Find(c.BaselineItem)] {
			s.Baseline = series
		}
	}
	if c.Baseline == "" {
		return
	}
	if like := mostLike(c.Baseline, s.Series); sharedWords(c.Baseline, like.Name) == len(wordsIn(c.Baseline, inPaths)) {
		s.Baseline = like
	} else {
		s.refuse(link.BaselineKey, c.Baseline, names)
	}
}

// mostLike gives the series of a name, or else the first that has most of its words.
func mostLike(name string, all []*Series) *Series {
	best, most := all[0], 0
	for _, series := range all {
		if series.Name == name {
			return series
		}
		if shared := sharedWords(name, series.Name); shared > most {
			best, most = series, shared
		}
	}
	return best
}

func sharedWords(name, other string) (count int) {
	others := wordsIn(other, inPaths)
	for _, w := range wordsIn(name, inPaths) {
		if slices.ContainsFunc(others, func(o word) bool { return strings.EqualFold(o.text, w.text) }) {
			count++
		}
	}
	return count
}

// families parts the series that have the metric by the workloads and the models that recur.
func (s *Summary) families() (families [][]*Series) {
	all := s.seriesWith(s.Metric)
	var jobs []job
	byJob := partition(all, func(series *Series) int {
		own := jobOf(series)
		if at := slices.IndexFunc(jobs, own.isLike); at >= 0 {
			return at
		}
		jobs = append(jobs, own)
		return len(jobs) - 1
	})
	if recurring(byJob) == 0 && len(all) > 0 {
		byJob = [][]*Series{all}
	}
	s.familyNoun = "workload"
	for _, alike := range byJob {
		if byModel := partition(alike, func(series *Series) string { return series.Settings.Get(model) }); recurring(byModel) > 1 {
			if families, s.familyNoun = append(families, byModel...), model; len(byJob) > 1 {
				s.familyNoun = "workload and model"
			}
		} else {
			families = append(families, alike)
		}
	}
	return families
}

func recurring(parts [][]*Series) (count int) {
	for _, part := range parts {
		if len(part) > 1 {
			count++
		}
	}
	return count
}

// A job is what a benchmark was asked to do. Single requests have none.
type job struct {
	dataset       string
	prompt, reply float64
}

func jobOf(series *Series) job {
	first := series.Points[0].Figures
	switch series.Kind {
	case OfRuns:
		return job{series.Settings.Get("dataset"), first[PromptTokens].Value, first[ReplyTokens].Value}
	case OfTests:
		if series.Has(DecodeRate) { // The prompt is then another test's.
			return job{reply: first[ReplyTokens].Value}
		}
		return job{prompt: first[PromptTokens].Value, reply: first[ReplyTokens].Value}
	default:
		return job{}
	}
}

// isLike allows for lengths that are drawn at random, and for another tokenizer.
func (j job) isLike(other job) bool {
	near := func(a, b float64) bool { return min(a, b) == 0 || max(a, b) <= 1.5*min(a, b) }
	return (j.dataset == other.dataset || j.dataset == "" || other.dataset == "") && near(j.prompt, other.prompt) && near(j.reply, other.reply)
}

func (s *Summary) setAgainstBaseline(series *Series) {
	type spot struct {
		x   uint64
		bin string
	}
	spotOf := func(p *Point) spot {
		if p.Range != "" {
			return spot{bin: p.Range}
		}
		return spot{x: math.Float64bits(p.X)}
	}
	baseline := map[spot]*Point{}
	for _, p := range s.compared(series.Baseline) {
		baseline[spotOf(p)] = p
	}
	for _, p := range s.compared(series) {
		from := baseline[spotOf(p)]
		if from == nil || !p.Has(s.Metric) || !(from.Figures[s.Metric].Mean > 0) {
			continue
		}
		direction := s.Metric.ID().Direction()
		if why := s.unlikeness(series, p, from); why != "" {
			p.warn(NotComparable, "It is not ranked against "+series.Baseline.Name+". "+why)
			if direction = ""; !s.Metric.isOfOneUser() {
				continue
			}
		}
		own, other := p.Figures[s.Metric], from.Figures[s.Metric]
		p.Change = &Change{own.ChangeFrom(other.Sample, direction), series, p, from, math.NaN()}
		const rounding = 0.1
		if printed := metrics.PercentChange(other.Printed, own.Printed); min(own.Printed, other.Printed) > 0 && math.Abs(printed-p.Change.Percent) > rounding {
			p.Change.Printed = printed
		}
	}
}

func (s *Summary) unlikeness(series *Series, p, from *Point) string {
	own, other := p.workload(series), from.workload(series.Baseline)
	rate := series.Settings.Get(string(RequestRate))
	// At one rate, a slower server has more requests in flight. That is its result, and not its job.
	if s.X.IsLoad() && !math.IsNaN(p.X) || rate != "" && rate != "inf" && rate == series.Baseline.Settings.Get(string(RequestRate)) {
		own.Concurrency = 0
	}
	if series.Kind == OfTests && series.Baseline.Kind == OfTests && s.Metric == PromptRate {
		own.IsRun, other.IsRun, own.ReplyTokens = true, true, 0 // It is the prompts that must be alike.
	}
	return other.Unlike(own)
}

func (p *Point) workload(series *Series) metrics.Workload {
	w := metrics.Workload{
		IsRun:        series.Kind == OfRuns || series.Kind == OfLog,
		PromptTokens: p.Figures[PromptTokens].Value, ReplyTokens: p.Figures[ReplyTokens].Value,
	}
	if stated := numberIn(series.Settings.Get(string(Users))); !math.IsNaN(stated) {
		w.Concurrency = stated
	} else if len(p.Items) > 0 {
		w.Concurrency = p.Items[0].atOnce
	}
	return w
}
