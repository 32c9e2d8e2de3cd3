package text

import (
	"slices"
	"strings"
)

// An Outline notes the lines that may be headings, and what stands between them
// and the results. Only once those are known can it tell which are.
type Outline struct {
	Known Vocabulary

	marks             []mark
	inFence, wasProse bool
}

// A mark is a line that is not a tool's own output.
type mark struct {
	line int
	kind kind
	// words is "" for a heading that is fit only to end the one before.
	words        string
	followsProse bool
}

type kind uint8

const (
	output kind = iota // of a tool, which gets no mark
	figure             // "Position 0: 36.59", which gets one only under a plain heading
	sentence
	opensFence
	closesFence
	command
	prompt // or a command that gives one, so that a reply follows

	bare    // after
	labeled // Before:
	titled  // ## Before, or in bold
	framed  // === run 3 ===, or a <summary>
)

// isPlain reports whether it could as well head a part of a tool's own report.
func (m mark) isPlain() bool { return (m.kind == bare || m.kind == labeled) && !isComparing(m.words) }

// mostSentences may stand between a titled or a framed heading and its results.
const mostSentences = 3

// Feed takes a line of prose, or one that has only a prefix.
func (o *Outline) Feed(line *Line) {
	const mostMarks = 200_000
	m := mark{line: line.Number, followsProse: o.wasProse}
	switch {
	case line.Resumes || len(o.marks) > mostMarks:
		return
	case line.Shape.isOutput && !line.IsBold:
	case line.Text != "":
		m.kind, m.words = kindOf(line, o.Known)
		line.Shape.isOutput = m.kind == output
	case strings.Contains(line.Whole, "~~~"):
		o.inFence = !o.inFence || !strings.HasSuffix(strings.TrimSpace(line.Whole), "~") // Only the first names a language.
		if m.kind = closesFence; o.inFence {
			m.kind = opensFence
		}
	default:
		return
	}
	if m.kind == output && len(o.marks) > 0 && isFigure(line.Text) && o.marks[len(o.marks)-1].isPlain() {
		m.kind = figure
	}
	if o.wasProse = m.kind == sentence; m.kind != output {
		m.words = strings.Clone(m.words)
		o.marks = append(o.marks, m)
	}
	if len(o.marks) > mostMarks { // No later heading is seen, so the last must not hold.
		o.marks = append(o.marks, mark{line: line.Number, kind: framed})
	}
}

// Heading finds the one that stands between two results' lines. If there is none,
// that of the first holds. afterReply says that a model's reply may stand there too.
func (o *Outline) Heading(above, line int, afterReply bool) (words string, found bool) {
	from := func(line int) int {
		at, _ := slices.BinarySearchFunc(o.marks, line, func(m mark, line int) int { return m.line - line })
		return at
	}
	between := o.marks[min(from(above+1), from(line)):from(line)]
	if asked := slices.IndexFunc(between, func(m mark) bool { return m.kind == prompt }); asked >= 0 && afterReply {
		return lastAboveReply(between[:asked], true)
	}
	if afterReply {
		return lastAboveReply(between, false)
	}
	return lastAboveTable(between)
}

func lastAboveTable(marks []mark) (words string, found bool) {
	sentences := 0
	for i, m := range slices.Backward(marks) {
		switch {
		case i+1 < len(marks) && marks[i+1].kind == figure:
		case m.kind >= bare && sentences == 0 && m.words != "", m.kind >= titled && sentences <= mostSentences:
			return m.words, true
		case m.kind >= titled:
			return "", true
		case m.kind == sentence || m.kind >= bare:
			found = found || m.kind == labeled && sentences == 0
			sentences++
		}
	}
	return "", found
}

// lastAboveReply needs a sign that the model did not write the heading: a fence or
// a command that sets it off from the output, or a form that replies do not end in.
func lastAboveReply(marks []mark, isSetOff bool) (words string, found bool) {
	isNear, isSettled := true, isSetOff
	for _, m := range slices.Backward(marks) {
		switch {
		case m.kind == opensFence, m.kind == closesFence, m.kind == command:
			isSetOff, isSettled = isSetOff || !isSettled && m.kind != closesFence, true
			continue
		case m.kind == sentence, m.kind == figure:
		case m.kind == framed && !m.followsProse,
			isNear && m.words != "" && (isSetOff || isComparing(m.words) || m.kind > bare && isVariant(m.words)):
			return m.words, true
		case m.kind > bare && isSetOff:
			found = true
		}
		isNear = false
	}
	return "", found
}
