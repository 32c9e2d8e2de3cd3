package text

import (
	"math"
	"slices"
)

// A Spot is where a result starts.
type Spot struct {
	Line int
	// FollowsReply says that a model's reply may stand above it.
	FollowsReply bool
}

// A Preamble is what the author of an input wrote above a result.
type Preamble struct {
	// Headings are all that are in force, outermost first.
	Headings []Heading
	// Commands and Assignments are those since the result before.
	Commands    []Command
	Assignments []Assignment
	// IsLost says that the input has too many lines to tell what holds from here on.
	IsLost bool
}

// Ends reports whether a command further up holds no longer, as its section is over.
func (p Preamble) Ends(c Command) bool {
	isItsSection := func(h Heading) bool { return h.Line == c.Under }
	return p.IsLost || c.Under > 0 && !slices.ContainsFunc(p.Headings, isItsSection)
}

// A Heading is plain text, of any length. It may be private.
type Heading struct {
	Words string
	Line  int
	// IsDoubtful marks one that may be a model's.
	IsDoubtful bool
}

// Preambles gives one for each spot. The spots are in order.
func (o *Outline) Preambles(spots []Spot) []Preamble {
	gaps, above := make([]gap, 0, len(spots)+1), 0
	for _, spot := range spots {
		gaps, above = append(gaps, o.between(above, spot.Line)), spot.Line
	}
	trailers := trailersIn(append(gaps, o.between(above, math.MaxInt)))

	preambles := make([]Preamble, len(spots))
	var inForce levels
	var headings []Heading
	for i, spot := range spots {
		if own := gaps[i].authors(spot); len(own) > 0 {
			own = slices.DeleteFunc(own, func(m mark) bool { return trailers[m.name()] })
			inForce.take(own)
			preambles[i] = preambleOf(own, inForce.open)
			headings = preambles[i].Headings
		}
		preambles[i].Headings, inForce.lastResult = headings, spot.Line
	}
	return preambles
}

func (g gap) authors(spot Spot) []mark {
	if spot.FollowsReply {
		return g.aboveReply()
	}
	return g.aboveTable()
}

func preambleOf(own, inForce []mark) (p Preamble) {
	for _, m := range inForce {
		if m.words != "" {
			p.Headings = append(p.Headings, Heading{Words: m.words, Line: m.line, IsDoubtful: m.isDoubtful})
		}
	}
	for i, m := range own {
		switch {
		case m.kind == lost:
			return Preamble{IsLost: true}
		case m.kind == assignment:
			p.Assignments = append(p.Assignments, assignmentsIn(m.words, m.isDoubtful)...)
		case m.kind == command && m.words != "":
			isListed := i > 0 && m.isListedUnder(own[i-1])
			p.Commands = append(p.Commands, Command{
				Words: wordsOfCommand(m.words), Line: m.line, Under: sectionOf(m, inForce), WasRun: m.isTyped && !isListed,
			})
		}
	}
	return p
}

// isListedUnder finds a command right under one that starts alike. In a transcript, that one's output would stand between.
func (m mark) isListedUnder(above mark) bool {
	return above.kind == command && above.index+1 == m.index && startOfCommand(above.words) == startOfCommand(m.words)
}

// sectionOf is the line of the innermost heading above a mark, or 0. What stands under "Before" is meant for "After" too.
func sectionOf(m mark, inForce []mark) int {
	for _, heading := range slices.Backward(inForce) {
		if heading.line < m.line && heading.words != "" && !isComparing(heading.words) {
			return heading.line
		}
	}
	return 0
}
