package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/tally"
)

// A Plan is what the user has said of a table, over what its headers say. The flag
// --map and the page's panel both say it in answers such as "latency=took:ms".
type Plan struct {
	// SplitsAll asks for a run for each value of any setting that varies.
	SplitsAll bool
	// IsForMany says that the plan is for several files, of which some may lack its columns.
	IsForMany bool

	columns []choice
	// rows, decimal and dates hold one of their [options], or "".
	rows, decimal, dates string
	// outcomes has what the user said each status means. Its keys are in lower case.
	outcomes map[string]state
}

// A choice is what was said of one column.
type choice struct {
	header, role, unit string
	isSplit            bool
}

// The keys of the answers that name no role.
const (
	rowsKey      = "rows"
	decimalKey   = "decimal"
	datesKey     = "dates"
	completedKey = "completed"
	failedKey    = "failure"
	ignoreKey    = "ignore"
	settingKey   = "setting"
	// ByKey splits the table by a column.
	ByKey = "by"
)

const (
	requestRows = "request"
	runRows     = "run"
)

var options = map[string][]string{rowsKey: {requestRows, runRows}, decimalKey: {"point", "comma"}, datesKey: {"dmy", "mdy"}}

// A timeUnit is a power of ten, and for minutes and longer the seconds in one.
type timeUnit struct {
	unit    tally.Unit
	seconds int64
}

var timeUnits = []struct {
	name, label string
	timeUnit
}{
	{"s", "seconds", timeUnit{unit: tally.Seconds}},
	{"ms", "milliseconds", timeUnit{unit: tally.Milliseconds}},
	{"us", "microseconds", timeUnit{unit: tally.Microseconds}},
	{"ns", "nanoseconds", timeUnit{unit: tally.Nanoseconds}},
	{"min", "minutes", timeUnit{tally.Seconds, 60}},
	{"h", "hours", timeUnit{tally.Seconds, 3600}},
	{"d", "days", timeUnit{tally.Seconds, 86400}},
}

func timeUnitNamed(name string) (_ timeUnit, ok bool) {
	for _, u := range timeUnits {
		if u.name == name {
			return u.timeUnit, true
		}
	}
	unit, ok := unitOf(name)
	return timeUnit{unit: unit}, ok
}

// commonSettings may be given to a column of any name.
var commonSettings = []string{finding.Model, finding.Concurrency, finding.RequestRate, finding.Context}

// Add takes an answer. It overrules those before it.
func (p *Plan) Add(answer string) error {
	key, value, _ := strings.Cut(answer, "=")
	switch key = strings.ToLower(strings.TrimSpace(key)); {
	case value == "":
		return errors.New("write it as ROLE=COLUMN or ROLE=COLUMN:UNIT, such as latency=took:ms")
	case options[key] != nil && !slices.Contains(options[key], value):
		return errors.New(key + " is " + strings.Join(options[key], " or "))
	case key == rowsKey:
		p.rows = value
	case key == decimalKey:
		p.decimal = value
	case key == datesKey:
		p.dates = value
	case key == completedKey:
		p.settle(value, completed)
	case key == failedKey:
		p.settle(value, failed)
	case key == ByKey:
		p.choiceOf(value).isSplit = true
	default:
		return p.assign(key, value)
	}
	return nil
}

func (p *Plan) settle(status string, outcome state) {
	if p.outcomes == nil {
		p.outcomes = map[string]state{}
	}
	p.outcomes[strings.ToLower(strings.TrimSpace(status))] = outcome
}

func (p *Plan) assign(key, header string) error {
	r, figure := roleKeyed(key), figureKeyed(key)
	if r == noRole && figure == (runFigure{}) && key != ignoreKey && key != settingKey && !slices.Contains(commonSettings, key) {
		return errors.New(strconv.Quote(key) + " is no role. The usual ones are output_tokens, start, ttft, first_token, latency, end, " +
			"error and prompt_tokens; and for a row for each run, wall_time and requests")
	}
	unit := ""
	if at := strings.LastIndexByte(header, ':'); at > 0 {
		if _, isUnit := timeUnitNamed(header[at+1:]); isUnit {
			header, unit = header[:at], header[at+1:]
		}
	}
	if unit != "" && !r.isTime() && !figure.isTime() {
		return errors.New(key + " is no time, so it takes no unit")
	}
	for i := range p.columns { // A number has one column.
		if c := &p.columns[i]; c.role == key && key != settingKey && (r == noRole || r.isNumber()) {
			c.role = ignoreKey
		}
	}
	c := p.choiceOf(header)
	if c.role, c.isSplit = key, false; unit != "" {
		c.unit = unit
	}
	return nil
}

func roleKeyed(key string) role {
	for r, known := range names {
		if known.key == key && key != "" {
			return role(r)
		}
	}
	return noRole
}

func (p *Plan) choiceOf(header string) *choice {
	at := slices.IndexFunc(p.columns, func(c choice) bool { return c.header == header })
	if at < 0 {
		at, p.columns = len(p.columns), append(p.columns, choice{header: header})
	}
	return &p.columns[at]
}

// about gives what was said of a header, which may have been spelt in another case.
func (p *Plan) about(header string) (found choice) {
	for _, c := range p.columns {
		if c.header == header {
			return c
		} else if strings.EqualFold(c.header, header) {
			found = c
		}
	}
	return found
}

// IsEmpty reports whether the plan says nothing of any column.
func (p *Plan) IsEmpty() bool { return len(p.columns) == 0 }

// IsOfRuns reports whether the plan says that a row is a run.
func (p *Plan) IsOfRuns() bool { return p.rowKind() == runRows }

// NamesColumns reports whether the plan gives any column a role.
func (p *Plan) NamesColumns() bool {
	return slices.ContainsFunc(p.columns, func(c choice) bool { return c.role != "" })
}

func (p *Plan) gives(keys ...string) bool {
	return slices.ContainsFunc(p.columns, func(c choice) bool { return slices.Contains(keys, c.role) })
}

// rowKind says what a row is, or gives "" to leave that to the headers.
func (p *Plan) rowKind() string {
	isOfRunsOnly := func(c choice) bool { return roleKeyed(c.role) == noRole && figureKeyed(c.role) != runFigure{} }
	switch {
	case p.rows != "":
		return p.rows
	case slices.ContainsFunc(p.columns, isOfRunsOnly):
		return runRows
	case p.gives(names[startRole].key, names[endRole].key), p.gives(names[tokensRole].key) && p.gives(names[latencyRole].key):
		return requestRows
	}
	return ""
}

func (p *Plan) marks() quantity.Marks {
	return map[string]quantity.Marks{"point": quantity.Point, "comma": quantity.Comma}[p.decimal]
}

// reaches reports whether the plan names a value inside the object under a key.
func (p *Plan) reaches(key string) bool {
	return slices.ContainsFunc(p.columns, func(c choice) bool {
		return len(c.header) > len(key) && c.header[len(key)] == '.' && strings.HasPrefix(c.header, key)
	})
}

// overrule gives a heading what the plan says of it.
func (p *Plan) overrule(h heading) heading {
	c := p.about(h.header)
	switch r := roleKeyed(c.role); {
	case slices.Contains(commonSettings, c.role):
		h.alias, h.setting = alias{settingNamed(c.role).role, chosenRank}, c.role
	case c.role == settingKey:
		h.alias = alias{settingRole, chosenRank}
	case c.role != "":
		if h.alias = (alias{r, chosenRank}); !h.hasUnit && !h.hasOddUnit {
			h.unit, h.hasUnit = unitAtEnd(h.header)
		}
	case h.role == summaryRole && p.rowKind() == requestRows:
		h.alias = alias{}
	}
	if c.unit != "" {
		h.timeUnit, h.hasUnit = timeUnitNamed(c.unit)
		h.hasOddUnit = false
	}
	h.isSplit = c.isSplit || h.role.isSetting() && p.about(h.settingName()).isSplit
	return h
}

// unitAtEnd reads the unit of "took_ms", whatever the name before it.
func unitAtEnd(header string) (_ tally.Unit, ok bool) {
	words := plainWords(header)
	if len(words) == 0 || len(words) > 1 && words[len(words)-2] == "per" {
		return tally.Seconds, false
	}
	return unitOf(words[len(words)-1])
}

// Unmatched names the columns that the plan has and a sample lacks, or is "".
func (f *Finder) Unmatched(s *Sample) string {
	headers := s.headers
	if f.first != nil { // A row of JSON may bring a new one at any time.
		headers = slices.Concat(headers, f.first.headers())
	}
	var missing []string
	for _, c := range f.Plan.columns {
		isThere := func(header string) bool {
			return strings.EqualFold(header, c.header) || c.role == "" && readHeading(header).settingName() == c.header
		}
		// A summary is also split by what is no column.
		if !slices.ContainsFunc(headers, isThere) && c.role != ignoreKey && (c.role != "" || !f.Plan.SplitsAll) {
			missing = append(missing, quote(c.header))
		}
	}
	if missing == nil {
		return ""
	}
	return withHeaders("The table has no column "+strings.Join(missing, " or ")+".", s.headers)
}
