package factor

import (
	"cmp"
	"slices"
	"strings"

	"tokenrate/app/internal/read/column"
)

// An arranger holds what is known so far of one layout.
type arranger struct {
	*Layout
	*sorter
	// modelOf gives the part of a row's model that the panels go by. It is nil if they go by none.
	modelOf func(*Row) string
	// isMerged says that the workloads share a panel, and so are told apart by name.
	isMerged bool
	// isBySetUp says that each of several set-ups has its own panel, for its before and its after.
	isBySetUp bool
}

// Arrange gives each factor its role.
func (s *Survey) Arrange(c Choices) *Layout {
	l := &Layout{survey: s, lineOf: map[*Row]*line{}}
	rows := Keeping(s.rows, func(r *Row) bool { return !r.IsLeftOut })
	l.chooseAxis(rows, c)
	l.chooseKeys(rows, c)
	l.sorter = newSorter(rows, l.X)
	a := &arranger{Layout: l, sorter: l.sorter}

	lines := a.lines()
	l.Shared = a.labelWorkloads(a.findWorkloads(lines))
	for _, line := range lines {
		for _, r := range line.rows {
			l.lineOf[r] = line
		}
	}
	a.findPanels(withMetric(lines, c.IsOfPrompts))
	a.findOrigins()
	a.findSeries()
	a.nameContenders()
	a.namePanels()
	a.nameSeries()
	l.keepOnly(c.Only)
	return l
}

// withMetric leaves out the tests of the phase that is not compared. They are nobody's rivals.
func withMetric(lines []*line, isOfPrompts bool) []*line {
	compared := Keeping(lines, func(l *line) bool {
		return slices.ContainsFunc(l.rows, func(r *Row) bool {
			return r.Kind != OfTests || isOfPrompts && r.Measured.HasPromptRate || !isOfPrompts && r.Measured.HasDecodeRate
		})
	})
	if compared == nil {
		return lines
	}
	return compared
}

func (a *arranger) workloadOfRow(r *Row) *workload { return a.lineOf[r].workload }

// findPanels makes one of each workload, and of each model if something else is compared.
func (a *arranger) findPanels(lines []*line) {
	var parts [][]*Row
	if a.Panel == nil {
		parts = a.usualPanels(lines)
	} else {
		a.findOrigins() // Names may be among the keys.
		a.isMerged = !slices.Contains(a.Panel, Workload)
		if slices.Contains(a.Panel, column.Model) {
			a.modelOf = (*Row).model
		}
		parts = Partition(a.rows, func(r *Row) string { return a.textsBy(r, a.Panel) })
	}
	for _, rows := range parts {
		p := &Panel{rows: rows}
		if a.modelOf != nil {
			p.Model = modelKey(a.modelOf(rows[0]))
		}
		a.Panels = append(a.Panels, p)
	}
}

func (a *arranger) usualPanels(lines []*line) [][]*Row {
	type identity struct {
		*workload
		model string
	}
	a.modelOf = a.modelOfPanels(lines)
	parts := Partition(a.rows, func(r *Row) identity {
		if a.modelOf == nil {
			return identity{workload: a.workloadOfRow(r)}
		}
		return identity{a.workloadOfRow(r), modelKey(a.modelOf(r))}
	})
	if a.By == nil {
		parts = a.bySetUp(parts)
	}
	// With no rivals anywhere, panels would hold one line each.
	isCompared := map[*line]bool{}
	for _, l := range lines {
		isCompared[l] = true
	}
	hasRivals := func(rows []*Row) bool {
		return len(Partition(Keeping(rows, func(r *Row) bool { return isCompared[a.lineOf[r]] }), func(r *Row) *line { return a.lineOf[r] })) > 1
	}
	if a.By == nil && len(parts) > 1 && !slices.ContainsFunc(parts, hasRivals) {
		a.isMerged, a.modelOf = true, nil
		return [][]*Row{a.rows}
	}
	return parts
}

// bySetUp parts a panel that has a before and an after of several set-ups. Only each one's change is of interest.
func (a *arranger) bySetUp(panels [][]*Row) (parts [][]*Row) {
	for _, rows := range panels {
		setUps := Partition(rows, func(r *Row) string { return a.nameWithout(r, isSide) })
		hasSides := func(alike []*Row) bool { return differ(alike, a.nameOf) }
		if len(setUps) > 1 && 2*len(Keeping(setUps, hasSides)) > len(setUps) {
			a.isBySetUp = true
			parts = append(parts, setUps...)
		} else {
			parts = append(parts, rows)
		}
	}
	return parts
}

func isSide(w word) bool { return column.MarksBaseline(w.stem) || column.MarksSuccessor(w.stem) }

func (a *arranger) nameWithout(r *Row, goes func(word) bool) string {
	switch {
	case r.IsPinned:
		return r.Label
	case r.Origin != nil: // The words of its set-up are its panel's by now.
		return joinWords(&name{wordsIn(r.Origin.words())}, func(w word) bool { return !goes(w) })
	}
	stays := func(w word) bool { return a.isNaming(w) && !goes(w) }
	return joinWords(r.names[inFolder], stays) + joinWords(r.names[inFile], stays)
}

// modelKey is the same for "Qwen/Qwen3-8B" and "qwen3:8b".
func modelKey(model string) string { return compact(withoutOwner(model)) }

func withoutOwner(model string) string { return model[strings.LastIndexByte(model, '/')+1:] }

// modelOfPanels tries the whole model, and then the model without its quantisation. Panels go
// by it if half of the models have rivals within one workload, or for quantisations, most do.
func (a *arranger) modelOfPanels(lines []*line) func(*Row) string {
	wholeOf := map[*line]string{}
	for _, alike := range Partition(a.rows, func(r *Row) *line { return a.lineOf[r] }) {
		wholeOf[a.lineOf[alike[0]]] = agreed(alike, (*Row).model)
	}
	whole := func(r *Row) string { return cmp.Or(wholeOf[a.lineOf[r]], r.model()) }
	baseOf := map[string]string{}
	for _, model := range wholeOf {
		baseOf[model], _ = cutQuant(model)
	}
	base := func(r *Row) string { return cmp.Or(baseOf[whole(r)], whole(r)) }

	countModels := func(modelOf func(*Row) string) int {
		return len(stated(lines, func(l *line) string { return modelKey(modelOf(l.rows[0])) }))
	}
	switch wouldPool := a.By != nil && !a.isByNames(); {
	case countModels(whole) < 2 || slices.Contains(a.By, column.Model):
		return nil
	case wouldPool || shareWithRivals(lines, whole) >= 0.5:
		return whole
	case countModels(base) > 1 && shareWithRivals(lines, base) > 0.5:
		return base
	}
	return nil
}

// shareWithRivals is that of the models, or of the lines if that is less, which have a rival in some workload.
func shareWithRivals(lines []*line, modelOf func(*Row) string) float64 {
	models := Partition(lines, func(l *line) string { return modelKey(modelOf(l.rows[0])) })
	contested, rivals := 0, 0
	for _, alike := range models {
		groups := Keeping(Partition(alike, func(l *line) *workload { return l.workload }), func(group []*line) bool { return len(group) > 1 })
		contested += min(1, len(groups))
		rivals += len(slices.Concat(groups...))
	}
	// Lines count double, since one side experiment adds many that have no rival.
	return min(float64(contested)/float64(len(models)), 2*float64(rivals)/float64(len(lines)))
}

func (a *arranger) isByNames() bool {
	return slices.ContainsFunc(a.By, func(key string) bool { return key == Name || key == File || key == Label || key == Nothing })
}

// findSeries parts each panel into its lines, or by the user's keys.
func (a *arranger) findSeries() {
	type identity struct {
		panel *Panel
		line  *line
		kind  Kind
		texts string
		apart any
	}
	panelOf := map[*Row]*Panel{}
	for _, p := range a.Panels {
		for _, r := range p.rows {
			panelOf[r] = p
		}
	}
	for _, rows := range Partition(a.rows, func(r *Row) identity {
		if a.By == nil {
			return identity{panel: panelOf[r], line: a.lineOf[r]}
		}
		return identity{panel: panelOf[r], kind: r.Kind, texts: a.textsBy(r, a.By), apart: r.Apart}
	}) {
		series := &Series{Panel: panelOf[rows[0]], Rows: rows}
		series.Panel.Series = append(series.Panel.Series, series)
		a.Series = append(a.Series, series)
	}
}
