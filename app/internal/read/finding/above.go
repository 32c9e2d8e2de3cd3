package finding

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// takeFromAbove gives each finding what stands above it: headings, assignments and commands.
// What a tool states itself wins over all of them.
func (l *List) takeFromAbove(all []*Finding) {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b *Finding) int { return a.Line - b.Line })
	spots := make([]text.Spot, len(all))
	for i, f := range all {
		spots[i] = text.Spot{Line: f.Line, FollowsReply: f.followsReply()}
	}
	preambles := l.Outline.Preambles(spots)

	takeWorkloads(all, preambles)
	assigned := newAssignments(preambles)
	var model commandedModel
	var launched launches
	for i, f := range all {
		f.head(preambles[i].Headings)
		assigned.follow(preambles[i], f)
		model.follow(preambles[i], f)
		if model.isNamedIn(preambles[i]) { // The later of the two holds.
			assigned.forget(column.Model)
		}
		assigned.giveTo(f)
		model.giveTo(f)
		launched.follow(preambles[i])
		launched.giveTo(f, preambles[i].Headings)
	}
}

func (f *Finding) followsReply() bool { return f.Mode == metrics.Single && !f.IsRowOfTests() }

// IsRowOfTests tells a benchmark's test of one sequence from a request, which has a reply.
func (f *Finding) IsRowOfTests() bool {
	return f.Tool == &tool.LlamaBench || f.Tool == &tool.LlamaBenchy || f.Tool == &tool.SweepBench
}

// head puts some headings before those that the finding's reader gave it. Headings travel in
// links, so one that is private or may be a model's is withheld, and a long one is shortened.
func (f *Finding) head(above []text.Heading) {
	headings := slices.Clip(above)
	for _, words := range f.Headings {
		headings = append(headings, text.Heading{Words: words})
	}
	f.Headings = nil
	var hidden, cut []string
	for _, h := range headings {
		words := plain(h.Words)
		switch {
		case words == "":
		case h.IsDoubtful || column.LooksPrivate(words):
			hidden = append(hidden, words)
		case len(words) > longestSetting:
			cut, f.Headings = append(cut, words), append(f.Headings, shorten(words))
		default:
			f.Headings = append(f.Headings, words)
		}
	}
	if hidden != nil {
		f.withhold("heading", strings.Join(hidden, "\n"))
	}
	if cut != nil {
		f.withholdPart("heading variant", strings.Join(cut, "\n"), strings.Join(f.Headings, "\n"))
	}
}
