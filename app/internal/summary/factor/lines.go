package factor

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/read/column"
	"tokenrate/metrics"
)

// A line is the rows that differ only in x, or are repeats. It is a series, unless the user says otherwise.
type line struct {
	rows []*Row
	// set numbers, from 1, the lines that differ only in when they were dropped or pasted.
	set int
	// suffix ends the name of a line that nothing could be named to tell from another.
	suffix   string
	workload *workload
	origin   *Origin
}

// A sorter parts rows into lines along one x.
type sorter struct {
	rows []*Row
	x    string
	// alongX has the ids of the words that follow from x.
	alongX map[string]bool
	keys   map[*name]string
	// sets numbers the arrivals that part rows.
	sets map[string]int
	// partsByCount says that the number of prompts alone parts some rows.
	partsByCount bool
	// partsByPrompt says that several models were each given the same few prompts.
	partsByPrompt bool
}

func newSorter(rows []*Row, x string) *sorter {
	s := &sorter{rows: rows, x: x, alongX: map[string]bool{}, keys: map[*name]string{}, sets: map[string]int{}}
	if x != Nothing {
		s.findSpellings()
	}
	if slices.Contains(loads, x) {
		s.findFollowers()
	}
	return s
}

// findSpellings finds the words that spell x, if it is a setting that the survey did not look for.
func (s *sorter) findSpellings() {
	for _, form := range sightings(s.rows) {
		if (amount{setting: s.x}).isSpeltBy(form) {
			for _, seen := range form {
				s.alongX[seen.word().id] = true
			}
		}
	}
}

// findFollowers finds words such as "low" and "high", which name the steps of a sweep: all of
// several rivals have one at some x, and none has it elsewhere. One step may go without.
func (s *sorter) findFollowers() {
	defer clear(s.keys)
	placed := Keeping(s.rows, func(r *Row) bool { return r.isBenchmark() && !math.IsNaN(r.At(s.x)) })
	places := Partition(placed, func(r *Row) uint64 { return r.place(s.x) })
	everywhere := wordCounts(placed)
	var followers []string
	namedSteps := 0
	for _, rows := range Keeping(places, func(rows []*Row) bool { return differ(rows, s.nameOf) }) {
		had := len(followers)
		for id, count := range wordCounts(rows) {
			if count == len(rows) && count == everywhere[id] && !s.isSpelling(rows[0], id) {
				followers = append(followers, id)
			}
		}
		if len(followers) > had {
			namedSteps++
		}
	}
	const shortestSweep = 3 // Two steps may as well be two machines, each with its own load.
	if namedSteps >= max(shortestSweep, len(places)-1) {
		for _, id := range followers {
			s.alongX[id] = true
		}
	}
}

func (s *sorter) isSpelling(r *Row, id string) bool {
	return !slices.ContainsFunc(r.names[:], func(n *name) bool {
		return slices.ContainsFunc(n.words, func(w word) bool { return w.id == id && s.isNaming(w) })
	})
}

func (s *sorter) isNaming(w word) bool { return w.use == naming && !s.alongX[w.id] }

func (s *sorter) isNumbering(w word) bool { return w.use == numbering && !s.alongX[w.id] }

func (s *sorter) keyOf(n *name) string {
	key, known := s.keys[n]
	if !known {
		key = joinWords(n, s.isNaming)
		s.keys[n] = key
	}
	return key
}

func joinWords(n *name, counts func(word) bool) string {
	var key strings.Builder
	for _, w := range n.words {
		if counts(w) {
			key.WriteString(strings.ToLower(w.text) + " ")
		}
	}
	return key.String()
}

// nameOf is the same for the rows that their author, or the user, has named alike.
func (s *sorter) nameOf(r *Row) string {
	switch {
	case r.Label != "":
		return "=" + r.Label
	case r.Origin != nil:
		return r.Origin.words()
	}
	return s.keyOf(r.names[inFolder]) + s.keyOf(r.names[inFile])
}

func (s *sorter) headingOf(r *Row) string {
	if r.Label != "" {
		return ""
	}
	return s.keyOf(r.names[inHeadings])
}

func (s *sorter) numberOf(r *Row) (number string) {
	for _, n := range r.names {
		if r.Label == "" {
			number += joinWords(n, s.isNumbering)
		}
	}
	return number
}

// lines parts the rows by each factor in turn, from the surest. Names and what was tested always
// part them. Anything else does so only where two rows at one x differ in it, since it may follow from x.
func (s *sorter) lines() (lines []*line) {
	type identity struct {
		kind       Kind
		tool, name string
		apart      any
	}
	groups := Partition(s.rows, func(r *Row) identity { return identity{r.Kind, r.Tool, s.nameOf(r), r.Apart} })
	splits := []func([]*Row) [][]*Row{s.bySubject, s.byHeading, s.bySettings, s.byCount, s.byLengths, s.bySize, s.byNumber}
	for _, split := range splits {
		var finer [][]*Row
		for _, rows := range groups {
			if len(rows) == 1 {
				finer = append(finer, rows)
			} else {
				finer = append(finer, split(rows)...)
			}
		}
		groups = finer
	}
	for _, rows := range groups {
		lines = append(lines, s.byArrival(rows)...)
	}
	return lines
}

// bySubject parts rows that state different models, devices or datasets. One that states none is no other.
func (s *sorter) bySubject(rows []*Row) [][]*Row {
	subjects := Keeping(varying(rows), func(name string) bool {
		isSure := name == column.Model || !rows[0].IsPinned && s.isSubject(rows[0].Kind, name)
		return isSure && len(stated(rows, func(r *Row) string { return r.text(name) })) > 1
	})
	return Partition(rows, func(r *Row) string { return textsOf(r, subjects) })
}

func (s *sorter) isSubject(kind Kind, name string) bool {
	m := column.Read(name)
	switch {
	case name == s.x:
		return false
	case kind == OfRequests:
		return false
	case LengthNamed(name) != "":
		return s.x != column.Context && LengthNamed(s.x) == ""
	}
	// A sweep may take days, and its build change on the way.
	return m.Setting == column.Dataset || m.Setting == column.Backend || m.Setting == column.Device
}

func textsOf(r *Row, settings []string) (texts string) {
	for _, name := range settings {
		texts += r.text(name) + ";"
	}
	return texts
}

// byHeading lets the headings of one file part it, unless they head the steps of one sweep.
func (s *sorter) byHeading(rows []*Row) [][]*Row {
	const shortestSweep = 3
	isOfOneFile := !differ(rows, func(r *Row) string { return r.Path })
	if isOfOneFile && countPlaces(rows, s.x) < shortestSweep {
		return Partition(rows, s.headingOf)
	}
	return s.whereTheyMeet(rows, s.headingOf)
}

func (s *sorter) byNumber(rows []*Row) [][]*Row { return s.whereTheyMeet(rows, s.numberOf) }

// byCount lets the number of prompts part rows only if it does not follow from the load.
func (s *sorter) byCount(rows []*Row) [][]*Row {
	countOf := func(r *Row) string { return r.setting(column.PromptCount) }
	isStated := Every(rows, func(r *Row) bool { return countOf(r) != "" })
	if s.x == column.PromptCount || rows[0].IsPinned || !isStated || !s.meetWithOther(rows, countOf) {
		return [][]*Row{rows}
	}
	parts := Partition(rows, countOf)
	if s.breaksSweep(rows, parts) {
		return [][]*Row{rows}
	}
	s.partsByCount = true
	return parts
}

// byArrival parts pastes, and files of one name, that came at different times. They are repeats only if labelled alike.
func (s *sorter) byArrival(rows []*Row) (lines []*line) {
	arrivalOf := func(r *Row) string { return strconv.Itoa(r.Batch) + " " + r.Origin.set() }
	cameAgain := slices.ContainsFunc(Partition(rows, func(r *Row) string { return r.Path }), func(alike []*Row) bool {
		return differ(alike, arrivalOf)
	})
	switch first := rows[0]; {
	case first.Label != "":
		return []*line{{rows: rows}}
	case !cameAgain || first.Origin.set() == "" && !s.meetWithOther(rows, arrivalOf):
		return s.byTurn(rows)
	}
	isOfOneLink := !differ(rows, func(r *Row) string { return strconv.Itoa(r.Batch) })
	for _, part := range Partition(rows, arrivalOf) {
		arrival := arrivalOf(part[0])
		if isOfOneLink {
			s.sets[arrival], _ = strconv.Atoi(part[0].Origin.set())
		} else if s.sets[arrival] == 0 {
			s.sets[arrival] = len(s.sets) + 1
		}
		lines = append(lines, &line{rows: part, set: s.sets[arrival]})
	}
	return lines
}

// byTurn parts the results of one write-up if their speeds show that they are no repeats. What
// they differ in may stand in its prose.
func (s *sorter) byTurn(rows []*Row) (lines []*line) {
	areUnlike := func(cell []*Row) bool {
		speeds := sortedLengths(cell, func(r *Row) float64 { return r.Measured.Speed })
		isOfOneText := !differ(cell, func(r *Row) string { return r.Path + r.names[inHeadings].repeats() })
		return isOfOneText && len(speeds) > 1 && metrics.SpeedsDiffer(speeds[0], speeds[len(speeds)-1])
	}
	first := rows[0]
	if !first.isBenchmark() || first.IsListed || first.Origin != nil || !slices.ContainsFunc(s.cells(rows), areUnlike) {
		return []*line{{rows: rows}}
	}
	turn := map[*Row]int{}
	for _, cell := range s.cells(rows) {
		for i, r := range cell {
			turn[r] = max(turn[r], i)
		}
	}
	for i, part := range Partition(rows, func(r *Row) int { return turn[r] }) {
		lines = append(lines, &line{rows: part, set: i + 1})
	}
	return lines
}

// cells groups the rows that would be averaged. A benchmark's row for the prompt does not meet
// its row for generation, since they make one point.
func (s *sorter) cells(rows []*Row) (cells [][]*Row) {
	if rows[0].Kind == OfRequests {
		return [][]*Row{rows}
	}
	for _, alike := range Partition(rows, func(r *Row) uint64 { return r.place(s.x) }) {
		if rows[0].Kind != OfTests {
			cells = append(cells, alike)
			continue
		}
		cells = append(cells, Keeping(alike, func(r *Row) bool { return r.Measured.HasDecodeRate }))
		cells = append(cells, Keeping(alike, func(r *Row) bool { return r.Measured.HasPromptRate }))
	}
	return Keeping(cells, func(cell []*Row) bool { return len(cell) > 1 })
}

// meetWithOther reports whether two rows at one x differ in a text.
func (s *sorter) meetWithOther(rows []*Row, textOf func(*Row) string) bool {
	return slices.ContainsFunc(s.cells(rows), func(cell []*Row) bool { return differ(cell, textOf) })
}

func (s *sorter) whereTheyMeet(rows []*Row, textOf func(*Row) string) [][]*Row {
	if !s.meetWithOther(rows, textOf) {
		return [][]*Row{rows}
	}
	return s.partBy(rows, textOf)
}

// partBy keeps a sweep whole where each of its steps has a text of its own. The first text
// at each x then makes one line, and the second another.
func (s *sorter) partBy(rows []*Row, textOf func(*Row) string) [][]*Row {
	parts := Partition(rows, textOf)
	if !s.breaksSweep(rows, parts) {
		return parts
	}
	turn := map[*Row]int{}
	for _, alike := range Partition(rows, func(r *Row) uint64 { return r.place(s.x) }) {
		for i, part := range Partition(alike, textOf) {
			for _, r := range part {
				turn[r] = i
			}
		}
	}
	return Partition(rows, func(r *Row) int { return turn[r] })
}

// breaksSweep reports whether only single points would be left of a line that is mostly not in doubt.
func (s *sorter) breaksSweep(rows []*Row, parts [][]*Row) bool {
	const shortestSweep = 3
	places := countPlaces(rows, s.x)
	arePoints := Every(parts, func(part []*Row) bool { return countPlaces(part, s.x) < 2 })
	return places >= shortestSweep && arePoints && len(parts) < 2*places && !rows[0].IsPinned
}
