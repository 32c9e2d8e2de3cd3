package factor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/result"
)

// An Origin is the words in which a row's path and headings differ from other rows'. It is
// what a link holds of them.
type Origin struct {
	// These may name the row's contender.
	Folder, File, Heading, Number string
	// Panel has the words that all of its panel have, and Repeat its dates and run numbers.
	Panel, Repeat string
	// Set tells apart rows that came at different times.
	Set string
	// Crashed has x, and then each load that its series was tried at to no result.
	Crashed string
}

func (o *Origin) fields() map[string]*string {
	return map[string]*string{
		"folder": &o.Folder, "file": &o.File, "heading": &o.Heading, "number": &o.Number,
		"panel": &o.Panel, "repeat": &o.Repeat, "set": &o.Set, "crashed": &o.Crashed,
	}
}

// String is as a link has it, and never empty.
func (o Origin) String() string {
	var settings result.Settings
	for name, text := range o.fields() {
		if *text != "" {
			settings = append(settings, result.Setting{Name: name, Text: strings.ReplaceAll(*text, ";", ",")})
		}
	}
	if settings == nil {
		return Nothing
	}
	slices.SortFunc(settings, func(a, b result.Setting) int { return strings.Compare(a.Name, b.Name) })
	return settings.Spell("")
}

// ParseOrigin reads what [Origin.String] writes.
func ParseOrigin(text string) *Origin {
	o, settings := &Origin{}, result.ParseSettings(result.Plain(text))
	for name, field := range o.fields() {
		*field = settings.Get(name)
	}
	return o
}

// Name is all the words that may name a contender.
func (o *Origin) Name() string { return join(" ", o.Folder, o.File, o.Heading, o.Number) }

func (o *Origin) words() string { return join("/", o.Name(), o.Panel) }

func (o *Origin) set() string {
	if o == nil {
		return ""
	}
	return o.Set
}

// OriginOf gives that of the row's whole line, which then comes together again out of a link.
// It leaves out the words that the user has typed a name over.
func (l *Layout) OriginOf(r *Row) Origin {
	o := l.origins[r]
	if line := l.lineOf[r]; line != nil {
		o = l.originOfLine(line)
		o.Repeat = l.origins[r].Repeat
	}
	if r.Label != "" {
		return Origin{Panel: o.Panel}
	}
	return o
}

func (l *Layout) originOfLine(line *line) Origin {
	if line.origin != nil {
		return *line.origin
	}
	o := l.origins[line.rows[0]]
	if differ(line.rows, func(r *Row) string { return compact(l.origins[r].Heading) }) {
		o.Heading = ""
	}
	if differ(line.rows, func(r *Row) string { return l.origins[r].Number }) {
		o.Number = ""
	}
	o.Number, o.Set, o.Crashed = join(" ", o.Number, line.suffix), "", ""
	if line.set > 0 {
		o.Set = strconv.Itoa(line.set)
	}
	line.origin = &o
	return o
}

// A spot is a word in one segment of the names.
type spot struct {
	segment, level int
	id             string
}

func (w word) spot(segment int) spot { return spot{segment, w.level, w.id} }

// A speller picks the words of the rows' names that are worth showing.
type speller struct {
	*arranger
	// isShared has the words of all rows. isOfPanel has those that follow from the panel.
	isShared, isOfPanel map[spot]bool
	// isOfModel has those among them that follow from its model.
	isOfModel map[spot]bool
}

func (a *arranger) findOrigins() {
	s := speller{arranger: a, isShared: map[spot]bool{}}
	all := a.survey.rows
	for at, count := range countSpots(all) {
		s.isShared[at] = count == len(all)
	}
	s.findPanelWords()
	for segment := range segments {
		for _, rivals := range a.rivalRows() {
			s.keepStems(segment, rivals)
		}
	}
	a.origins = make(map[*Row]Origin, len(all))
	for _, alike := range Partition(all, func(r *Row) [len(segments)]*name { return r.names }) {
		for _, alike := range Partition(alike, (*Row).model) {
			origin := s.originOf(alike[0])
			for _, r := range alike {
				a.origins[r] = origin
				if r.Origin != nil {
					a.origins[r] = *r.Origin
				}
			}
		}
	}
	s.spellOutLookalikes()
	s.shortenHeadings()
}

// shortenHeadings leaves long headings only their last level, if that is enough to tell them apart.
func (s *speller) shortenHeadings() {
	const longest = 40
	rows := Keeping(s.survey.rows, func(r *Row) bool { return r.Origin == nil })
	whole := func(r *Row) string { return s.origins[r].Heading }
	if Every(rows, func(r *Row) bool { return len(whole(r)) <= longest }) {
		return
	}
	short := map[*Row]string{}
	for _, r := range rows {
		n := r.names[inHeadings]
		own := Keeping(n.words, func(w word) bool { return s.isOwn(inHeadings, w) })
		short[r] = s.pick(n, inHeadings, map[string]bool{}, func(w word) bool {
			return s.isOwn(inHeadings, w) && w.level == own[len(own)-1].level
		})
	}
	if len(stated(rows, func(r *Row) string { return short[r] })) < len(stated(rows, whole)) {
		return
	}
	for _, r := range rows {
		o := s.origins[r]
		o.Heading = short[r]
		s.origins[r] = o
	}
}

// rivalRows has those of each panel. With only one, those that are left out count too.
func (a *arranger) rivalRows() (all [][]*Row) {
	if len(a.Panels) < 2 {
		return [][]*Row{a.survey.rows}
	}
	for _, p := range a.Panels {
		all = append(all, p.rows)
	}
	return all
}

// countSpots counts the rows that have each word.
func countSpots(rows []*Row) map[spot]int {
	counts := map[spot]int{}
	for segment := range segments {
		for _, alike := range Partition(rows, func(r *Row) *name { return r.names[segment] }) {
			words := alike[0].names[segment].words
			for at, w := range words {
				if !slices.ContainsFunc(words[:at], func(earlier word) bool { return earlier.spot(segment) == w.spot(segment) }) {
					counts[w.spot(segment)] += len(alike)
				}
			}
		}
	}
	return counts
}

// findPanelWords finds those that all rivals of some panels have, and that tell no rivals apart.
func (s *speller) findPanelWords() {
	var panels [][]*Row
	for _, p := range s.Panels {
		if len(Partition(p.rows, func(r *Row) *line { return s.lineOf[r] })) > 1 {
			panels = append(panels, p.rows)
		}
	}
	s.isOfPanel = steadyWords(panels)
	for at, count := range countSpots(s.rows) {
		s.isOfPanel[at] = s.isOfPanel[at] && count < len(s.rows)
	}
	if s.modelOf != nil {
		s.isOfModel = steadyWords(Partition(s.rows, s.modelOf))
	}
}

// steadyWords finds those that each group has in all of its rows or in none.
func steadyWords(groups [][]*Row) map[spot]bool {
	isSteady := map[spot]bool{}
	for _, rows := range groups {
		for at, count := range countSpots(rows) {
			wasSteady, isKnown := isSteady[at]
			isSteady[at] = count == len(rows) && (wasSteady || !isKnown)
		}
	}
	return isSteady
}

func (s *speller) isOwn(segment int, w word) bool {
	at := w.spot(segment)
	return s.isNaming(w) && !s.isShared[at] && !s.isOfPanel[at]
}

// keepStems leaves "rocm-7" its name beside "rocm-7-patched", and so both keep that much.
func (s *speller) keepStems(segment int, rivals []*Row) {
	isOwn := func(w word) bool { return s.isOwn(segment, w) }
	var named []word
	isAnyBare, areOfModels := false, len(stated(rivals, (*Row).model)) > 1
	for _, r := range rivals {
		words := r.names[segment].words
		if !slices.ContainsFunc(words, isOwn) {
			isNamedElsewhere := s.isNamedAbove(r, segment) || s.modelOf == nil && areOfModels
			isAnyBare = isAnyBare || slices.ContainsFunc(words, s.isNaming) && !isNamedElsewhere
		} else if named == nil {
			named = words
		}
	}
	if named == nil || !isAnyBare {
		return
	}
	first := slices.IndexFunc(named, isOwn)
	if column.IsNegation(named[first].id) && first+1 < len(named) {
		const longestNegated = 2
		for _, w := range named[first+1 : min(len(named), first+1+longestNegated)] {
			s.isShared[w.spot(segment)], s.isOfPanel[w.spot(segment)] = false, false
		}
		return
	}
	stem := slices.Clone(named[:first])
	slices.Reverse(stem)
	for _, w := range append(stem, named[first+1:]...) {
		if at := w.spot(segment); s.isShared[at] && s.isNaming(w) {
			s.isShared[at] = false
			if !w.isBare() {
				return
			}
		}
	}
}

func (s *speller) isNamedAbove(r *Row, segment int) bool {
	for above := range segment {
		if slices.ContainsFunc(r.names[above].words, func(w word) bool { return s.isOwn(above, w) }) {
			return true
		}
	}
	return false
}

func (s *speller) originOf(r *Row) Origin {
	var own [len(segments)]string
	var o Origin
	said := map[string]bool{}
	for segment, n := range r.names {
		isModels := func(w word) bool { return s.modelOf != nil && s.isInModel(r, w, s.isOfModel[w.spot(segment)]) }
		own[segment] = s.pick(n, segment, said, func(w word) bool { return s.isOwn(segment, w) && !isModels(w) })
		o.Number = join(" ", o.Number, s.pick(n, segment, said, s.isNumbering))
		o.Panel = cmp.Or(o.Panel, s.pick(n, segment, map[string]bool{}, func(w word) bool {
			at := w.spot(segment)
			return s.isNaming(w) && s.isOfPanel[at] && !s.isOfModel[at]
		}))
		isRepeat := func(at int) bool { return n.words[at].use == repeating }
		if slices.ContainsFunc(n.words, func(w word) bool { return w.use == repeating && !s.isShared[w.spot(segment)] }) {
			o.Repeat = join(" ", o.Repeat, spell(n.words, isRepeat))
		}
	}
	o.Folder, o.File, o.Heading = own[inFolder], own[inFile], own[inHeadings]
	return o
}

// isInModel finds a word of the panel's model. A part of one will do if it follows from the model.
func (s *speller) isInModel(r *Row, w word, follows bool) bool {
	model := s.modelOf(r)
	if !strings.Contains(compact(model), compact(w.text)) {
		return false
	}
	return follows || !w.isBare() && HasWords(model, w.text)
}

// pick spells the wanted words of a name, each once, with the shared ones that they cannot do without.
func (s *speller) pick(n *name, segment int, said map[string]bool, isWanted func(word) bool) string {
	isKept := make([]bool, len(n.words))
	for at, w := range n.words {
		isKept[at] = isWanted(w) && !said[w.id]
		said[w.id] = said[w.id] || isKept[at]
	}
	isSpare := func(at int) bool {
		return !isKept[at] && s.isNaming(n.words[at]) && s.isShared[n.words[at].spot(segment)]
	}
	isGlued := func(w word) bool { return w.joint == "" || segment == inHeadings && !strings.Contains(w.joint, " ") }
	for at := len(n.words) - 1; at > 0; at-- {
		w := n.words[at]
		// "4" and "A" say nothing by themselves.
		isSlight := w.stem == "" || len(w.text) == 1
		needsLead := isGlued(w) || isSlight && !strings.Contains(w.joint, "/")
		if isKept[at] && needsLead && isSpare(at-1) {
			isKept[at-1] = true
		}
	}
	for at := 1; at < len(n.words); at++ {
		if isKept[at-1] && isGlued(n.words[at]) && isSpare(at) {
			isKept[at] = true
		}
	}
	return spell(n.words, func(at int) bool { return isKept[at] })
}

// spellOutLookalikes gives all their words to names that have the same ones in another order.
func (s *speller) spellOutLookalikes() {
	for _, p := range s.Panels {
		rows := Keeping(p.rows, func(r *Row) bool { return r.Origin == nil && r.Label == "" })
		for _, alike := range Partition(rows, func(r *Row) string { return s.origins[r].Folder + "/" + s.origins[r].File }) {
			if !differ(alike, s.nameOf) {
				continue
			}
			for _, r := range alike {
				o := s.origins[r]
				o.Folder, o.File = s.spellOut(r.names[inFolder]), s.spellOut(r.names[inFile])
				s.origins[r] = o
			}
		}
	}
}

func (s *speller) spellOut(n *name) string {
	return spell(n.words, func(at int) bool { return s.isNaming(n.words[at]) })
}
