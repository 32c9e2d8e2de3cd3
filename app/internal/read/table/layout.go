package table

import (
	"cmp"
	"slices"
	"strings"

	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
)

// A Layout shows how a table is read, and what else could be said of it.
type Layout struct {
	Columns []Column
	// Menus are about the whole table.
	Menus []Menu
	// Answers are those that would settle a refusal. The user picks one.
	Answers []Answer
	// Offers are those that would settle a warning.
	Offers []Answer
	// Likely are guesses at the roles that are missing. They may all hold.
	Likely []Answer
	// Unsaid lists the roles that are needed, and for which there is no guess.
	Unsaid []string
}

// A Column has its first cells. Its Unit has no answers unless it is a time.
type Column struct {
	Header     string
	Cells      []string
	Role, Unit Menu
}

// A Menu is a choice of answers. Chosen is the Text of one.
type Menu struct {
	Label, Chosen string
	Answers       []Answer
}

// An Answer has its Text as [Plan.Add] takes it. An empty Text keeps what is assumed.
type Answer struct{ Label, Text string }

var (
	rowAnswers     = []Answer{{"A row is a request", rowsKey + "=" + requestRows}, {"A row is a run", rowsKey + "=" + runRows}}
	decimalAnswers = []Answer{{"1.5 is one and a half", decimalKey + "=point"}, {"1,5 is one and a half", decimalKey + "=comma"}}
	dateAnswers    = []Answer{{"The day comes first", datesKey + "=dmy"}, {"The month comes first", datesKey + "=mdy"}}
)

func wordAnswers(word string) []Answer {
	return []Answer{{"Completed", completedKey + "=" + word}, {"Failed", failedKey + "=" + word}}
}

func rateAnswers(header string) []Answer {
	return []Answer{
		{quote(header) + " is the output of all users together", "output_throughput=" + header},
		{quote(header) + " is one user's speed after the first token", "decode_rate=" + header},
	}
}

func (h heading) answerAs(r role) Answer {
	return Answer{quote(h.header) + " is the " + names[r].label, names[r].key + "=" + h.header}
}

func (h heading) unitAnswers(units ...string) []Answer {
	return unitAnswers(names[h.role].key, h.header, units...)
}

// unitAnswers offers the units that are named, in that order, or else all.
func unitAnswers(key, header string, units ...string) (answers []Answer) {
	for _, u := range timeUnits {
		if units == nil || slices.Contains(units, u.name) {
			answers = append(answers, Answer{sentence(u.label), key + "=" + header + ":" + u.name})
		}
	}
	place := func(a Answer) int { return slices.Index(units, a.Text[strings.LastIndexByte(a.Text, ':')+1:]) }
	slices.SortStableFunc(answers, func(a, b Answer) int { return place(a) - place(b) })
	return answers
}

func (u timeUnit) unitName() string {
	for _, known := range timeUnits {
		if known.timeUnit == u {
			return known.name
		}
	}
	return ""
}

func sentence(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

// HasRead reports whether a table of requests was read, or refused for what is in it.
func (f *Finder) HasRead() bool { return f.first != nil }

// IsSlight reports whether the sample is hardly a table, in an input of so many lines.
func (s *Sample) IsSlight(lines int) bool {
	const few = 3
	if s.delimiter == 0 {
		return len(s.rows) == 1
	}
	return len(s.rows) < few && lines > len(s.rows)+2*few
}

// AsSummary gives a line for each number, if the table may be of one result: it has one row, or one for each metric.
func (s *Sample) AsSummary() (lines []string) {
	isOfMetric := func(row sampleRow) bool {
		return mentions(plainWords(row.cell(0)), strings.Fields("token tokens tok time latency ttft tpot duration throughput requests"))
	}
	if len(s.rows) > 1 && (len(s.rows) > 2*enoughRows || !slices.ContainsFunc(s.rows, isOfMetric)) {
		return nil
	}
	for _, row := range s.rows {
		for i, header := range s.headers {
			if len(s.rows) == 1 {
				lines = append(lines, header+": "+row.cell(i))
			} else if i > 0 {
				lines = append(lines, row.cell(0)+", "+header+": "+row.cell(i))
			}
		}
	}
	return lines
}

// Lack says why a sample was not read.
func (f *Finder) Lack(s *Sample) string {
	if f.runTable(s).isOfRuns() {
		return withHeaders("This table seems to have a row for each run, but no columns are known to hold its output tokens and wall time.", s.headers)
	}
	return explainMissing(f.rolesOf(s.headers), s.headers)
}

// Layout describes a sample.
func (f *Finder) Layout(s *Sample) *Layout {
	const shownRows = 4
	runs := f.runTable(s)
	isOfRuns := f.first == nil && runs.isOfRuns()
	l := &Layout{Answers: f.answers, Offers: f.offers, Menus: f.menus(s, isOfRuns)}
	for i, header := range s.headers {
		c := Column{Header: header, Cells: s.firstCells(i, shownRows)}
		for j, cell := range c.Cells {
			c.Cells[j] = result.Plain(strings.ToValidUTF8(text.Unescape(cell), ""))
		}
		if isOfRuns {
			c.describe(runs.keyOf(i), runs.columns[i].heading, runs.columns[i].isTime(), runAnswers(header))
		} else {
			h := f.heading(header)
			c.describe(f.keyOf(h, s), h, h.role.isTime(), requestAnswers(header))
		}
		l.Columns = append(l.Columns, c)
	}
	if f.first == nil && !runs.suffices() {
		l.guess(isOfRuns)
	}
	return l
}

func (f *Finder) menus(s *Sample, isOfRuns bool) []Menu {
	rows := Menu{"A row is", rowsKey + "=" + requestRows, []Answer{{"one request", rowAnswers[0].Text}, {"a whole run", rowAnswers[1].Text}}}
	if isOfRuns {
		rows.Chosen = rowAnswers[1].Text
	}
	menus := []Menu{rows}
	offer := func(label, key, chosen string, answers []Answer, matters func(cell string) bool) {
		hasCell := func(row sampleRow) bool { return slices.ContainsFunc(row.cells, matters) }
		if chosen != "" {
			menus = append(menus, Menu{label, key + "=" + chosen, answers})
		} else if slices.Equal(f.answers, answers) || slices.ContainsFunc(s.rows[:min(len(s.rows), enoughRows)], hasCell) {
			menus = append(menus, Menu{label, "", append([]Answer{{Label: "As the cells show"}}, answers...)})
		}
	}
	offer("Numbers", decimalKey, f.Plan.decimal, decimalAnswers, func(cell string) bool {
		return s.delimiter != 0 && mayBeThousands(cell)
	})
	offer("Dates", datesKey, f.Plan.dates, dateAnswers, func(cell string) bool {
		date, _, isDate := cutDate(cell)
		return isDate && strings.IndexAny(date, "-./") < len("2026")
	})
	if f.first == nil {
		return menus
	}
	for _, c := range f.first.columns {
		for _, word := range c.words {
			if _, isSettled := f.Plan.outcomes[strings.ToLower(word)]; isSettled || !f.Plan.isUnderstood(c.role, word) {
				answers := wordAnswers(word)
				menus = append(menus, Menu{quote(word) + " means", answers[f.Plan.outcome(c.role, word)].Text, answers})
			}
		}
	}
	return menus
}

// keyOf gives the role that a column has in a table of requests, or "".
func (f *Finder) keyOf(h heading, s *Sample) string {
	if f.first != nil && f.first.byName[h.header] != nil {
		c := f.first.byName[h.header]
		if h = c.heading; h.role.isNumber() && f.first.chosen[h.role] != c && !h.isSplit {
			return ""
		}
	}
	if h.isSplit || h.role.isSetting() {
		return h.settingKey()
	}
	if h.role.isNumber() && f.first == nil && h.rank < f.rolesOf(s.headers).ranks[h.role] {
		return ""
	}
	return names[h.role].key
}

func (t *runTable) keyOf(column int) string {
	h := t.columns[column]
	if !t.isChosen(column) {
		return h.settingKey()
	}
	if h.id == sentRequests && !t.has("requests", "") {
		return "requests"
	}
	if at := slices.IndexFunc(runRoles, func(r runRole) bool { return r.runFigure == h.runFigure }); at >= 0 {
		return runRoles[at].key
	}
	return ""
}

func (h heading) settingKey() string {
	switch {
	case h.isSplit:
		return ByKey
	case !h.role.isSetting():
		return ""
	case slices.Contains(commonSettings, h.settingName()):
		return h.settingName()
	}
	return settingKey
}

func (c *Column) describe(key string, h heading, isTime bool, answers []Answer) {
	c.Role = Menu{"Role of " + c.Header, cmp.Or(key, ignoreKey) + "=" + c.Header, answers}
	if !isTime || key == "" || key == ByKey {
		return
	}
	c.Unit = Menu{"Unit of " + c.Header, key + "=" + c.Header + ":" + h.unitName(), unitAnswers(key, c.Header)}
	if !h.hasUnit {
		assumed := "Seconds, assumed"
		if slices.ContainsFunc(c.Cells, showsUnit) {
			assumed = "As the cells show"
		}
		c.Unit.Chosen, c.Unit.Answers = "", append([]Answer{{Label: assumed}}, c.Unit.Answers...)
	}
}

func requestAnswers(header string) []Answer {
	answers := []Answer{{"Not used", ignoreKey + "=" + header}}
	for _, known := range names {
		if known.key != "" {
			answers = append(answers, Answer{sentence(known.label), known.key + "=" + header})
		}
	}
	return append(append(answers, settingAnswers(header)...), Answer{"Split by this", ByKey + "=" + header})
}

func runAnswers(header string) []Answer {
	answers := []Answer{{"Not used", ignoreKey + "=" + header}}
	for _, known := range runRoles {
		answers = append(answers, Answer{sentence(known.label), known.key + "=" + header})
	}
	return append(answers, settingAnswers(header)...)
}

func settingAnswers(header string) (answers []Answer) {
	for _, name := range commonSettings {
		answers = append(answers, Answer{sentence(strings.ReplaceAll(name, "_", " ")), name + "=" + header})
	}
	return append(answers, Answer{"Another setting", settingKey + "=" + header})
}
