package factor

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A workload is what some lines were asked to do, at each x. Only those of one workload are rivals.
type workload struct {
	isRun bool
	jobs  map[uint64]*job
	rows  []*Row
	label string
}

// A job is a workload at one x. What is unknown of it is 0 or missing, and is like anything.
type job struct {
	x               float64
	stated          map[string]string
	asked, measured lengths
	inFlight        float64
	// isCapped says that the users were limited.
	isCapped bool
}

// workloadSettings gives those of a row's that say what was asked of the server, other than x and the lengths.
func (s *sorter) workloadSettings(r *Row) map[string]string {
	settings := map[string]string{}
	if !r.isBenchmark() {
		return settings
	}
	for _, setting := range r.Settings {
		switch name, text := setting.Name, r.text(setting.Name); {
		case name == s.x || text == "":
		case name == column.PromptCount:
		case slices.Contains(loads, name), column.IsWorkload(name, text):
			settings[name] = text
		}
	}
	return settings
}

// measuredLengths leaves out the prompt of a test of generation, which is another test's.
func measuredLengths(r *Row) lengths {
	switch {
	case !r.isBenchmark():
		return lengths{}
	case r.Measured.IsPromptApart && r.Measured.HasDecodeRate:
		return lengths{reply: r.Measured.ReplyTokens}
	}
	return lengths{r.Measured.PromptTokens, r.Measured.ReplyTokens, r.Measured.Requests}
}

func (s *sorter) workloadOf(l *line) *workload {
	first := l.rows[0]
	w := &workload{isRun: first.Kind == OfRuns || first.Kind == OfLog, jobs: map[uint64]*job{}, rows: slices.Clip(l.rows)}
	for _, r := range l.rows {
		j := &job{x: r.At(s.x), stated: s.workloadSettings(r), asked: r.asked, measured: measuredLengths(r)}
		if r.Kind == OfRequests && s.partsByPrompt {
			j.measured.prompt = r.Measured.PromptTokens
		}
		if r.Kind == OfRuns {
			j.inFlight, j.isCapped = r.Measured.InFlight, r.setting(column.Concurrency) != ""
		}
		w.add(r.place(s.x), j)
	}
	return w
}

// add fills in what was unknown.
func (w *workload) add(place uint64, j *job) {
	known := w.jobs[place]
	if known == nil {
		w.jobs[place] = j
		return
	}
	for name, text := range j.stated {
		known.stated[name] = cmp.Or(known.stated[name], text)
	}
	known.asked, known.measured = known.asked.or(j.asked), known.measured.or(j.measured)
	known.inFlight = cmp.Or(known.inFlight, j.inFlight)
}

func (l lengths) or(other lengths) lengths {
	return lengths{cmp.Or(l.prompt, other.prompt), cmp.Or(l.reply, other.reply), cmp.Or(l.requests, other.requests)}
}

// distance is 0 for jobs that are the same, and +Inf for those that are clearly not.
func (s *sorter) distance(a, b *job) float64 {
	if s.wereAskedOtherwise(a, b) {
		return math.Inf(1)
	}
	distance := lengthDistance(a.asked.prompt, b.asked.prompt, a.measured.prompt, b.measured.prompt)
	distance += lengthDistance(a.asked.reply, b.asked.reply, a.measured.reply, b.measured.reply)
	if s.x != column.PromptCount && (s.partsByCount || countsSetTheLoad(a, b)) {
		distance += lengthDistance(a.asked.requests, b.asked.requests, a.measured.requests, b.measured.requests)
	}
	return distance
}

// countsSetTheLoad finds runs that were so short that more requests would have been more in flight.
// A run of a fixed time has as many as it got through, which is seldom a round number.
func countsSetTheLoad(a, b *job) bool {
	isChosen := func(j *job) bool { return j.asked.requests > 0 || math.Mod(j.measured.requests, 10) == 0 }
	isShort := func(j *job) bool { return j.inFlight > max(1.5, j.measured.requests/2) }
	return isChosen(a) && isChosen(b) && (isShort(a) || isShort(b)) && !a.isCapped && !b.isCapped
}

// wereAskedOtherwise goes by the settings, and with no stated load, by the requests in flight.
// At one load those are a result, and not the job.
func (s *sorter) wereAskedOtherwise(a, b *job) bool {
	hasLoad := slices.Contains([]string{column.Concurrency, column.RequestRate, column.PromptCount}, s.x) && !math.IsNaN(a.x)
	for name, text := range a.stated {
		other := b.stated[name]
		if other != "" && other != text {
			return true
		}
		isLoad := name == column.Concurrency || name == column.RequestRate && text != "inf"
		hasLoad = hasLoad || isLoad && other != ""
	}
	areOneBurst := a.isBurst() && b.isBurst() && !metrics.LengthsDiffer(a.measured.requests, b.measured.requests)
	return !hasLoad && !areOneBurst && metrics.LoadsDiffer(a.inFlight, b.inFlight)
}

// isBurst reports whether the requests may all have been sent at once.
func (j *job) isBurst() bool {
	return j.measured.requests > 0 && j.inFlight > max(1.5, j.measured.requests/10)
}

// Unlikeness says why two series of one panel may not be ranked, or gives "". How much each wrote
// is no reason, unless they were told to: that may be the model's doing.
func (l *Layout) Unlikeness(a, b *Series) string {
	own, other := l.lineOf[a.first()].workload, l.lineOf[b.first()].workload
	if own == other || own.isRun != other.isRun {
		return ""
	}
	x, y := own.first(), other.first()
	promptsDiffer := math.IsInf(lengthDistance(x.asked.prompt, y.asked.prompt, x.measured.prompt, y.measured.prompt), 1)
	repliesDiffer := math.IsInf(lengthDistance(x.asked.reply, y.asked.reply, 0, 0), 1)
	if !promptsDiffer && !repliesDiffer && !l.sorter.wereAskedOtherwise(x, y) {
		return ""
	}
	return "Their workloads differ: " + cmp.Or(other.label, "not stated") + ", against " + cmp.Or(own.label, "not stated") + "."
}

func lengthDistance(askedA, askedB, a, b float64) float64 {
	areAsked := askedA > 0 && askedB > 0
	switch {
	case areAsked && askedA != askedB, !areAsked && metrics.LengthsDiffer(a, b):
		return math.Inf(1)
	case areAsked || min(a, b) == 0:
		return 0
	}
	return math.Abs(math.Log(a / b))
}

// distanceTo goes by the middle one of the places that both have, since a length may follow from x.
func (s *sorter) distanceTo(own, other *workload) float64 {
	if own.isRun != other.isRun {
		return math.Inf(1)
	}
	var distances []float64
	for place, j := range own.jobs {
		if theirs := other.jobs[place]; theirs != nil {
			distances = append(distances, s.distance(j, theirs))
		}
	}
	if distances != nil {
		slices.Sort(distances)
		return distances[(len(distances)-1)/2]
	}
	first, otherFirst := own.first(), other.first()
	switch isOffAxis := func(j *job) bool { return math.IsNaN(j.x) || math.IsInf(j.x, 1) }; {
	case own.isRun && (isOffAxis(first) || isOffAxis(otherFirst)): // A burst is no step of a sweep.
		return math.Inf(1)
	case s.x == column.Context || LengthNamed(s.x) != "":
		return 0
	}
	return s.distance(first, otherFirst)
}

// first gives the job at the lowest x.
func (w *workload) first() *job { return w.jobs[slices.Min(slices.Collect(maps.Keys(w.jobs)))] }

// areOfSetPrompts reports whether most models have lines of requests that differ in their one prompt.
// It is then the prompts that the lines are named for, and the models that are compared.
func areOfSetPrompts(lines []*line) bool {
	promptOf := func(r *Row) float64 { return r.Measured.PromptTokens }
	models := Partition(lines, func(l *line) string { return l.rows[0].model() })
	prompted := Keeping(models, func(alike []*line) bool {
		var firsts []*Row
		for _, l := range alike {
			if l.rows[0].Kind == OfRequests && len(cutsIn(sortedLengths(l.rows, promptOf))) == 0 {
				firsts = append(firsts, l.rows[0])
			}
		}
		return len(cutsIn(sortedLengths(firsts, promptOf))) > 0
	})
	return len(prompted) > 1 && 2*len(prompted) > len(models)
}

// findWorkloads gives each line the nearest workload that is like its own, or else that one.
func (s *sorter) findWorkloads(lines []*line) (all []*workload) {
	const mostTried = 64 // of the longest, and of those with the same settings, which keeps this linear
	s.partsByPrompt = areOfSetPrompts(lines)
	lines = slices.Clone(lines)
	owns := make(map[*line]*workload, len(lines))
	for _, l := range lines {
		owns[l] = s.workloadOf(l)
	}
	slices.SortFunc(lines, func(a, b *line) int {
		return cmp.Or(len(owns[b].jobs)-len(owns[a].jobs), a.rows[0].index-b.rows[0].index)
	})
	byStated := map[string][]*workload{}
	for _, l := range lines {
		own := owns[l]
		key := own.first().spell()
		nearest := math.Inf(1)
		alike := byStated[key]
		for _, other := range slices.Concat(alike[:min(len(alike), mostTried)], all[:min(len(all), mostTried)]) {
			if distance := s.distanceTo(own, other); distance < nearest {
				l.workload, nearest = other, distance
			}
		}
		if l.workload == nil {
			l.workload = own
			all, byStated[key] = append(all, own), append(alike, own)
			continue
		}
		l.workload.rows = append(l.workload.rows, l.rows...)
		for place, j := range own.jobs {
			l.workload.add(place, j)
		}
	}
	return all
}

func (j *job) spell() string {
	text := Exactly(j.asked.prompt) + " " + Exactly(j.asked.reply)
	for _, name := range slices.Sorted(maps.Keys(j.stated)) {
		text += ";" + name + ":" + j.stated[name]
	}
	return text
}

// byLengths parts rows whose measured lengths clearly differ at one x, whatever they are called.
func (s *sorter) byLengths(rows []*Row) (parts [][]*Row) {
	if rows[0].IsPinned || !rows[0].isBenchmark() {
		return [][]*Row{rows}
	}
	for _, part := range s.byLength(rows, func(r *Row) float64 { return r.Measured.PromptTokens }) {
		parts = append(parts, s.byLength(part, func(r *Row) float64 { return measuredLengths(r).reply })...)
	}
	return parts
}

// bySize keeps a short trial from being averaged with a full run.
func (s *sorter) bySize(rows []*Row) [][]*Row {
	if rows[0].IsPinned || rows[0].Kind != OfRuns {
		return [][]*Row{rows}
	}
	parts := s.byLength(rows, func(r *Row) float64 { return r.Measured.Requests })
	s.partsByCount = s.partsByCount || len(parts) > 1
	return parts
}

func (s *sorter) byLength(rows []*Row, lengthOf func(*Row) float64) [][]*Row {
	isSpread := func(cell []*Row) bool { return len(cutsIn(sortedLengths(cell, lengthOf))) > 0 }
	if !slices.ContainsFunc(s.cells(rows), isSpread) {
		return [][]*Row{rows}
	}
	cuts := cutsIn(sortedLengths(rows, lengthOf))
	return s.partBy(rows, func(r *Row) string {
		class, _ := slices.BinarySearch(cuts, lengthOf(r))
		return strconv.Itoa(class)
	})
}

// sortedLengths leaves out the unknown.
func sortedLengths(rows []*Row, lengthOf func(*Row) float64) (all []float64) {
	for _, r := range rows {
		if length := lengthOf(r); length > 0 {
			all = append(all, length)
		}
	}
	slices.Sort(all)
	return all
}

// cutsIn parts sorted lengths at their widest gaps, until none of a class differ. It gives each class's last, but the highest.
func cutsIn(sorted []float64) []float64 {
	if len(sorted) < 2 || !metrics.LengthsDiffer(sorted[0], sorted[len(sorted)-1]) {
		return nil
	}
	widest := 1
	for at := 1; at < len(sorted); at++ {
		if sorted[at]/sorted[at-1] > sorted[widest]/sorted[widest-1] {
			widest = at
		}
	}
	// With no gap to speak of, halving keeps the work in bounds.
	if sorted[widest] < 1.02*sorted[widest-1] {
		widest = len(sorted) / 2
	}
	return slices.Concat(cutsIn(sorted[:widest]), sorted[widest-1:widest], cutsIn(sorted[widest:]))
}

// labelWorkloads words what each has that others do not, and gives what they all have.
func (s *sorter) labelWorkloads(all []*workload) (shared string) {
	phrases := map[*workload]map[string]string{}
	var aspects []string
	seen := map[string]bool{}
	for _, w := range all {
		phrases[w] = s.describe(w)
		for _, aspect := range slices.Sorted(maps.Keys(phrases[w])) {
			if !seen[aspect] {
				seen[aspect] = true
				aspects = append(aspects, aspect)
			}
		}
	}
	slices.SortStableFunc(aspects, func(a, b string) int { return aspectRank(a) - aspectRank(b) })

	// An aspect is worded only if it parts workloads that earlier ones did not.
	var common []string
	for _, aspect := range aspects[:min(len(aspects), 4*mostRounds)] {
		phraseOf := func(w *workload) string { return phrases[w][aspect] }
		isNeeded := slices.ContainsFunc(Partition(all, func(w *workload) string { return w.label }), func(alike []*workload) bool {
			return len(stated(alike, phraseOf)) > 1 || aspectRank(aspect) >= lateRank && differ(alike, phraseOf)
		})
		// Runs of other sizes draw other prompts, so their lengths may differ a little, and are not the reason.
		if isNeeded || aspect == column.PromptCount && s.partsByCount && differ(all, phraseOf) {
			for _, w := range all {
				w.label = join(", ", w.label, phraseOf(w))
			}
		} else if !differ(all, phraseOf) && slices.Contains(worthSaying, aspect) {
			common = append(common, phraseOf(all[0]))
		}
	}
	return join(", ", common...)
}

// The aspects of a workload that are no setting.
const (
	lengthsAspect  = " lengths"
	inFlightAspect = " in flight"
	offAxisAspect  = " off the axis"
)

var (
	worthSaying = []string{column.Dataset, lengthsAspect, column.Concurrency, column.RequestRate, column.Context}
	lateAspects = []string{offAxisAspect, inFlightAspect}
)

const lateRank = 10

func aspectRank(aspect string) int {
	if at := slices.Index(lateAspects, aspect); at >= 0 {
		return lateRank + at
	}
	switch aspect {
	case lengthsAspect:
		return 1
	case column.PromptCount:
		return 3
	case column.Concurrency, column.RequestRate, column.Context:
		return 2
	}
	return 0
}

// describe gives a phrase for each aspect that is the same at every x.
func (s *sorter) describe(w *workload) map[string]string {
	jobs := slices.Collect(maps.Values(w.jobs))
	first, phrases := w.first(), map[string]string{}
	for name := range first.stated {
		if text := agreed(jobs, func(j *job) string { return j.stated[name] }); text != "" {
			phrases[name] = loadPhrase(name, text)
		}
	}
	var sizes []string
	for i, direction := range []string{" in", " out"} {
		pick := func(l lengths) float64 { return []float64{l.prompt, l.reply}[i] }
		if length := usualLength(w.rows, pick); length > 0 {
			sizes = append(sizes, Exactly(length)+direction)
		}
	}
	phrases[lengthsAspect] = strings.Join(sizes, ", ")
	if count := usualLength(w.rows, func(l lengths) float64 { return l.requests }); count > 0 {
		phrases[column.PromptCount] = Exactly(count) + " requests"
	}
	switch {
	case !w.isRun:
		phrases[inFlightAspect] = "one request at a time"
	case first.inFlight > 0 && len(jobs) == 1:
		phrases[inFlightAspect] = "about " + Exactly(max(1, math.Round(first.inFlight))) + " in flight"
	}
	if math.IsInf(first.x, 1) {
		phrases[offAxisAspect] = "unlimited rate"
	} else if math.IsNaN(first.x) && s.x != Nothing {
		phrases[offAxisAspect] = "no " + strings.ReplaceAll(s.x, "_", " ")
	}
	return phrases
}

// usualLength is the one that was asked for, or the median. It is 0 if the length follows from x.
func usualLength(rows []*Row, pick func(lengths) float64) float64 {
	if asked := sortedLengths(rows, func(r *Row) float64 { return pick(r.asked) }); asked != nil {
		if asked[0] != asked[len(asked)-1] {
			return 0
		}
		return asked[0]
	}
	all := sortedLengths(rows, func(r *Row) float64 { return pick(measuredLengths(r)) })
	if all == nil || metrics.LengthsDiffer(all[len(all)/4], all[len(all)-1-len(all)/4]) {
		return 0
	}
	return math.Round(all[len(all)/2])
}

func loadPhrase(name, text string) string {
	switch {
	case name == column.Concurrency && text == "1":
		return "1 user"
	case name == column.Concurrency:
		return text + " users"
	case name == column.RequestRate && text == "inf", name == column.Context && text == "0":
		return map[string]string{"0": "empty context", "inf": "unlimited rate"}[text]
	case name == column.RequestRate:
		return text + " requests/s"
	case math.IsNaN(NumberIn(text)):
		return result.Plain(text)
	}
	return trait(name, text)
}
