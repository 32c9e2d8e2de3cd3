package tally

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/result"
)

// Losses is what a run's input holds that gives no request.
type Losses struct {
	// CutOff says that the input ended inside a record.
	CutOff bool

	skipped int
	first   []skip
	// strays holds the first lines that are no records since the last that was one.
	strays             []int
	strayCount, pieces int
	records, line      int
	lastStray          int
}

type skip struct {
	at    Place
	fault string
}

const namedSkips = 5

// Damaged is the fault of a record whose text cannot be read.
const Damaged = "is damaged"

// Skip counts a record that cannot be used. The fault goes on from its place:
// "line 7" + " is damaged".
func (l *Losses) Skip(at Place, fault string) {
	l.skipped++
	if last := len(l.first) - 1; last < namedSkips-1 || at > 0 && at < l.first[last].at {
		l.first = append(l.first, skip{at, fault})
		slices.SortStableFunc(l.first, func(a, b skip) int { return cmp.Compare(max(a.at, -a.at), max(b.at, -b.at)) })
		l.first = l.first[:min(len(l.first), namedSkips)]
	}
}

// Stray notes a line that is no record. Among the records it may stand for a lost
// one. After the last it is a remark, unless it is a piece of one.
func (l *Losses) Stray(line int, isPiece bool) {
	if line == l.lastStray {
		return
	}
	if l.lastStray, l.strayCount = line, l.strayCount+1; isPiece {
		l.pieces = l.strayCount
	}
	if len(l.strays) < namedSkips {
		l.strays = append(l.strays, line)
	}
}

// Next gives the place of the next record, which begins on a line.
func (l *Losses) Next(line int) Place {
	l.loseStrays(l.strayCount)
	if l.records++; line == l.line {
		return Numbered(l.records - 1)
	}
	l.line = line
	return Place(line)
}

func (l *Losses) loseStrays(count int) {
	for _, line := range l.strays[:min(count, len(l.strays))] {
		l.Skip(Place(line), Damaged)
	}
	l.skipped += max(0, count-len(l.strays))
	l.strays, l.strayCount, l.pieces = l.strays[:0], 0, 0
}

// ForgetStrays is for lines that turned out to be another result.
func (l *Losses) ForgetStrays() { l.strays, l.strayCount, l.pieces = l.strays[:0], 0, 0 }

// End settles the last stray lines. It gives the first of a closing remark, or 0.
func (l *Losses) End() (remark int) {
	if l.pieces == 0 && l.strayCount > 0 {
		remark = l.strays[0]
	}
	l.loseStrays(l.pieces)
	return remark
}

// Clone is for a table that turns out to hold several runs. Any may be the loser.
func (l *Losses) Clone() Losses {
	clone := *l
	clone.first, clone.strays = slices.Clone(l.first), slices.Clone(l.strays)
	return clone
}

// Tell adds the losses to a result.
func (l *Losses) Tell(f *finding.Finding) {
	if remark := l.End(); remark > 0 {
		f.Remark = remark
	}
	if l.skipped > 0 {
		f.Warn(result.SkippedRows, l.describeSkipped())
	}
	if l.CutOff {
		f.Warn(result.CutOff, "")
	}
}

func (l *Losses) describeSkipped() string {
	var faults []string
	for _, s := range l.first {
		faults = append(faults, s.at.String()+" "+s.fault)
	}
	if more := l.skipped - len(faults); more > 0 {
		faults = append(faults, "and "+strconv.Itoa(more)+" more")
	}
	return "Could not use " + result.Plural(l.skipped, "row") + ": " + strings.Join(faults, "; ") + "."
}
