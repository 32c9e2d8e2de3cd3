package factor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/result"
)

// dot stands between the parts of a name.
const dot = " · "

func join(between string, parts ...string) string {
	return strings.Join(Keeping(parts, func(part string) bool { return part != "" }), between)
}

// Shorten keeps both ends of a name, within what a link's label may hold.
func Shorten(name string) string {
	const longest = quantity.MaxLength - len(" (99)")
	runes := []rune(name)
	if len(runes) <= quantity.MaxLength {
		return name
	}
	return string(runes[:longest/2]) + "…" + string(runes[len(runes)-longest/2+1:])
}

func (s *Series) first() *Row { return s.Rows[0] }

func (s *Series) isOfPromptOnly() bool { return Every(s.Rows, (*Row).isOfPromptOnly) }

func without(all, some []*Series) []*Series {
	isGone := map[*Series]bool{}
	for _, s := range some {
		isGone[s] = true
	}
	return Keeping(all, func(s *Series) bool { return !isGone[s] })
}

func (s *Series) model() string { return agreed(s.Rows, (*Row).model) }

// namesakes groups some series that are in one panel, and have the same name so far.
func namesakes(all []*Series) [][]*Series {
	type identity struct {
		panel *Panel
		name  string
	}
	groups := Partition(all, func(s *Series) identity { return identity{s.Panel, s.Contender} })
	return Keeping(groups, func(alike []*Series) bool { return len(alike) > 1 })
}

func tellsApart(all []*Series, textOf func(*Series) string) bool {
	return slices.ContainsFunc(namesakes(all), func(alike []*Series) bool { return differ(alike, textOf) })
}

func extend(all []*Series, between string, textOf func(*Series) string) {
	for _, s := range all {
		s.Contender = join(between, s.Contender, textOf(s))
	}
}

// nameContenders takes each factor in turn, from the surest, and words it only if it parts series that those before it did not.
func (a *arranger) nameContenders() {
	if a.By == nil {
		a.nameByOrigin()
	} else {
		a.nameByKeys()
	}
	a.nameByTool()
	a.extendNamesakes(a.rivalModel, column.Model)
	if a.isMerged && a.By == nil {
		a.nameByWorkload()
	}
	a.nameBySettings()
	for _, s := range a.Series {
		if s.Contender == "" {
			s.Contender = a.lastResort(s)
		}
	}
	for _, p := range a.Panels {
		for i, name := range unique(p.Series, func(s *Series) string { return Shorten(a.withSet(s)) }) {
			s := p.Series[i]
			if suffix, isNumbered := strings.CutPrefix(name, Shorten(a.withSet(s))+" "); isNumbered && a.By == nil {
				line := a.lineOf[s.first()]
				line.suffix, line.origin = suffix, nil
			}
			s.Contender = name
		}
	}
}

func (a *arranger) nameByTool() {
	// In a link with no factors, series that differ in the tool are named by their first model too.
	firstModel := func(s *Series) string { return s.first().model() }
	ofModels := Keeping(namesakes(a.Series), func(alike []*Series) bool { return alike[0].first().IsPinned && differ(alike, firstModel) })
	a.extendNamesakes(func(s *Series) string { return s.first().Tool }, Tool)
	for _, alike := range ofModels {
		extend(alike, dot, firstModel)
	}
}

func (a *arranger) withSet(s *Series) string {
	if set := a.lineOf[s.first()].set; set > 0 && a.By == nil {
		return s.Contender + " " + strconv.Itoa(set)
	}
	return s.Contender
}

func (a *arranger) originText(text func(Origin) string) func(*Series) string {
	return func(s *Series) string { return text(a.originOfLine(a.lineOf[s.first()])) }
}

func (a *arranger) nameByOrigin() {
	// Words count even for a series that the user has renamed, so that the others keep their names.
	a.addWords(func(o Origin) string { return o.Folder })
	a.addWords(func(o Origin) string { return o.File })
	a.addWords(func(o Origin) string { return o.Heading })
	var unnamed []*Series
	for _, s := range a.Series {
		if label := s.first().Label; label != "" {
			s.Contender = label
		} else {
			unnamed = append(unnamed, s)
		}
	}
	if a.hidesModels(unnamed) {
		a.noteNoun(column.Model, unnamed)
		extend(unnamed, dot, a.rivalModel)
	}
	if textOf := a.originText(func(o Origin) string { return o.Number }); tellsApart(unnamed, textOf) {
		extend(unnamed, " ", textOf)
	}
	if textOf := a.originText(func(o Origin) string { return o.Panel }); tellsApart(unnamed, textOf) {
		extend(unnamed, " ", textOf)
	}
}

// addWords adds a part of their origins to all names, if it parts any. Where it only parts a few
// strays from contenders that have names already, it is added to those alone.
func (a *arranger) addWords(text func(Origin) string) {
	textOf := a.originText(text)
	parted := Keeping(namesakes(a.Series), func(alike []*Series) bool { return differ(alike, textOf) })
	needy := Partition(parted, func(alike []*Series) *Panel { return alike[0].Panel })
	contested := Keeping(a.Panels, func(p *Panel) bool { return len(p.Series) > 1 })
	areNamed := Every(parted, func(alike []*Series) bool { return alike[0].Contender != "" })
	if len(parted) > 0 && (!areNamed || 2*len(needy) >= len(contested)) {
		extend(a.Series, " ", textOf)
		return
	}
	for _, alike := range parted {
		extend(a.strays(alike), " ", textOf)
	}
}

// strays leaves out the series that has more points than any other, if there is one.
func (a *arranger) strays(all []*Series) []*Series {
	points := func(s *Series) int { return countPlaces(s.Rows, a.X) }
	most := points(slices.MaxFunc(all, func(x, y *Series) int { return points(x) - points(y) }))
	if strays := Keeping(all, func(s *Series) bool { return points(s) < most }); len(strays) == len(all)-1 {
		return strays
	}
	return all
}

// rivalModel is the part of a series' model that its panel does not have.
func (a *arranger) rivalModel(s *Series) string {
	if a.modelOf == nil {
		return s.model()
	}
	if a.modelOf(s.first()) == s.model() {
		return ""
	}
	_, quant := cutQuant(s.model())
	return quant
}

// hidesModels reports whether rivals are of different models, and their names do not say so.
func (a *arranger) hidesModels(all []*Series) bool {
	for _, rivals := range Partition(all, func(s *Series) *Panel { return s.Panel }) {
		if len(stated(rivals, func(s *Series) string { return modelKey(a.rivalModel(s)) })) < 2 {
			continue
		}
		if !Every(rivals, func(s *Series) bool { return mentions(s.Contender, s.model()) }) {
			return true
		}
	}
	return false
}

func mentions(name, model string) bool {
	const shortest = 2
	return slices.ContainsFunc(wordsIn(name), func(w word) bool {
		return len(w.text) >= shortest && strings.Contains(compact(model), compact(w.text))
	})
}

func (a *arranger) nameByKeys() {
	for _, s := range a.Series {
		var parts []string
		for _, key := range a.By {
			parts = append(parts, a.wordBy(s.first(), key))
		}
		s.Contender = join(dot, parts...)
	}
	a.ContenderNoun = nounOf(a.By)
	labelOf := func(s *Series) string { return s.first().Label }
	for _, p := range a.Panels {
		for _, alike := range Partition(p.Series, labelOf) {
			s := alike[0]
			isRenamed := labelOf(s) != "" && !s.first().IsPinned && !differ(s.Rows, func(r *Row) string { return r.Label })
			if isRenamed && len(alike) == 1 {
				s.Contender = labelOf(s)
			}
		}
	}
}

// extendNamesakes adds a text to the series that it tells apart. Where that is so in most
// panels, it is added in all, so that a contender stays one.
func (a *arranger) extendNamesakes(textOf func(*Series) string, noun string) {
	for _, alike := range Partition(a.Series, func(s *Series) string { return s.Contender }) {
		parted := slices.Concat(Keeping(namesakes(alike), func(rivals []*Series) bool { return differ(rivals, textOf) })...)
		// Beside a test of generation, one of the prompt is no rival, and alone needs the words.
		if ofPrompts := Keeping(parted, (*Series).isOfPromptOnly); len(namesakes(without(parted, ofPrompts))) == 0 && ofPrompts != nil {
			extend(ofPrompts, dot, textOf)
			continue
		}
		if 2*len(parted) > len(alike) {
			parted = alike
		}
		a.noteNoun(noun, parted)
		extend(parted, dot, textOf)
	}
}

// noteNoun says what the contenders are, if one factor alone names them all.
func (a *arranger) noteNoun(noun string, named []*Series) {
	if len(named) == 0 {
		return
	}
	a.ContenderNoun = ""
	if len(named) == len(a.Series) && Every(named, func(s *Series) bool { return s.Contender == "" }) {
		a.ContenderNoun = noun
	}
}

func (a *arranger) nameByWorkload() {
	labelOf := func(s *Series) string { return a.workloadOfRow(s.first()).label }
	for _, p := range a.Panels {
		if !differ(p.Series, labelOf) {
			continue
		}
		p.IsOfWorkloads = !differ(p.Series, func(s *Series) string { return s.Contender + strconv.Itoa(s.first().Batch) }) &&
			len(stated(p.Series, labelOf)) == len(p.Series)
		unnamed := Keeping(p.Series, func(s *Series) bool { return s.first().Label == "" && s.first().isBenchmark() })
		a.noteNoun(Workload, unnamed)
		extend(unnamed, dot, labelOf)
	}
	a.extendNamesakes(labelOf, Workload)
}

func (a *arranger) nameBySettings() {
	for round := 0; round <= mostRounds; round++ {
		var cells [][]*Row
		for _, alike := range namesakes(a.Series) {
			var cell []*Row
			for _, s := range alike {
				cell = append(cell, s.steadyRow())
			}
			cells = append(cells, cell)
		}
		names := parting(cells, a.X)
		if len(names) == 0 {
			return
		}
		if round == mostRounds {
			isNamed := setOf(names)
			a.extendNamesakes(func(s *Series) string { return join(dot, traitsOf(s.steadyRow(), isNamed)...) }, "")
			return
		}
		a.extendNamesakes(func(s *Series) string { return s.trait(names[0]) }, names[0])
	}
}

// trait leaves out the setting's name where its text is a name already, as an engine's is.
func (s *Series) trait(name string) string {
	text := s.steadyRow().text(name)
	isOfSubject := column.Read(name).Of == column.Subject && !column.IsVersion(name) || name == "tag"
	isName := len(text) > 2 && unicode.IsLetter(rune(text[0])) && column.Says(text) == column.SaysOther
	if isOfSubject && isName && !s.first().IsPinned {
		return text
	}
	return trait(name, text)
}

// steadyRow has the settings that are the same wherever the series states them.
func (s *Series) steadyRow() *Row {
	if s.steady != nil {
		return s.steady
	}
	s.steady = &Row{}
	texts, varies := map[string]string{}, map[string]bool{}
	for _, r := range s.Rows {
		for _, setting := range r.Settings {
			text := r.text(setting.Name)
			first, isKnown := texts[setting.Name]
			varies[setting.Name] = varies[setting.Name] || isKnown && first != text
			if !isKnown {
				texts[setting.Name] = text
				s.steady.Settings = append(s.steady.Settings, result.Setting{Name: setting.Name, Text: text})
			}
		}
	}
	s.steady.Settings = Keeping(s.steady.Settings, func(setting result.Setting) bool { return !varies[setting.Name] })
	return s.steady
}

// lastResort names a series that has no rival to be told from.
func (a *arranger) lastResort(s *Series) string {
	first := s.first()
	if a.By != nil {
		if differ(s.Rows, (*Row).model) || a.modelOf != nil {
			return first.Tool
		}
		return cmp.Or(first.model(), first.Tool)
	}
	origin := a.originText(func(o Origin) string { return o.Name() })(s)
	if a.lineOf[first].set > 0 {
		return cmp.Or(origin, first.Tool)
	}
	return cmp.Or(origin, a.rivalModel(s), first.Tool)
}

// unique numbers the names that come again.
func unique[T any](all []T, nameOf func(T) string) []string {
	names, taken := make([]string, len(all)), map[string]int{}
	for i, one := range all {
		plain := result.Plain(nameOf(one))
		names[i] = plain
		for taken[names[i]] > 0 {
			taken[plain]++
			names[i] = plain + " (" + strconv.Itoa(taken[plain]) + ")"
		}
		taken[names[i]]++
	}
	return names
}

func (a *arranger) namePanels() {
	a.PanelNoun = a.panelNoun()
	if len(a.Panels) < 2 {
		return
	}
	const longestWords = 20 // More are likelier a model's name than a workload's, and stand only where they must.
	nameOf := func(p *Panel) string { return a.panelName(p, longestWords) }
	if len(stated(a.Panels, nameOf)) < len(a.Panels) {
		nameOf = func(p *Panel) string { return a.panelName(p, quantity.MaxLength) }
	}
	for i, name := range unique(a.Panels, nameOf) {
		a.Panels[i].Name = name
	}
}

func (a *arranger) panelName(p *Panel, longestWords int) string {
	first := p.rows[0]
	var parts []string
	for _, key := range a.Panel {
		parts = append(parts, a.wordBy(first, key))
	}
	if a.Panel != nil {
		return cmp.Or(join(dot, parts...), "The rest")
	}
	if a.modelOf != nil {
		parts = append(parts, cmp.Or(withoutOwner(a.modelOf(first)), "no model"))
	}
	words, label := agreed(p.rows, func(r *Row) string { return a.origins[r].Panel }), a.workloadOfRow(first).label
	isTelling := len(words) > 2 || longestWords == quantity.MaxLength
	if len(words) <= longestWords && isTelling && !HasWords(label, words) {
		parts = append(parts, words)
	}
	return cmp.Or(join(dot, append(parts, label)...), "The rest")
}

func (a *arranger) panelNoun() string {
	if a.Panel != nil {
		return cmp.Or(nounOf(a.Panel), "panel")
	}
	if a.isBySetUp {
		return "set-up"
	}
	if a.modelOf != nil && len(Partition(a.rows, func(r *Row) string { return modelKey(a.modelOf(r)) })) == len(a.Panels) {
		return column.Model
	}
	return Workload
}

// nounOf gives a lone key if it can be counted, as in "3 builds".
func nounOf(keys []string) string {
	nouns := []string{column.Model, column.Build, column.Backend, column.Device, column.Dataset, Tool, Folder, Workload}
	if len(keys) == 1 && slices.Contains(nouns, keys[0]) {
		return keys[0]
	}
	return ""
}

func (a *arranger) nameSeries() {
	a.ContenderNoun = nounOf([]string{a.ContenderNoun})
	nameOf := func(s *Series) string {
		if s.first().IsPinned && s.first().Label != "" && a.By == nil {
			return s.Contender
		}
		return join(dot, s.Contender, s.Panel.Name)
	}
	for i, name := range unique(a.Series, nameOf) {
		a.Series[i].Name = name
	}
}
