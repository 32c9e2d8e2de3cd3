package handoff

import "tokenrate/metrics"

// A View is the summary as the page shows it: all text, with nothing left to work out.
type View struct {
	Answer   string
	Menus    []Control
	Limits   []Control
	Settings []Control
	// Chart is SVG, or empty.
	Chart                   string
	Points, Spread, Results Table
	// ResultsTitle counts the results. HasRequests says that they are worth showing unasked.
	ResultsTitle string
	HasRequests  bool
	Warnings     []metrics.Warning
	Notes        []string
	PassedOver   []string
	HasLeftOut   bool
	// Undo names the last change that can be taken back, if any.
	Undo string
	// Editing names the result in the calculator, if it is one of these.
	Editing string
	// IsExample says that new input will take the summary's place.
	IsExample bool

	// Link is a fragment, and empty if the points do not fit. LinkNote says what it holds.
	Link, LinkNote string
	Markdown       string
}

// A Control is a menu, if it has options, or else a field.
type Control struct {
	Name, Label, Text string
	Unit, Error       string
	IsLong            bool
	Options           []Option
}

// An Option is a choice in a menu.
type Option struct{ Value, Label string }

// A Table has a group of rows for each series. More counts the rows that it leaves off.
type Table struct {
	Columns []Column
	Groups  []Group
	More    int
}

// A Column has the Sort of aria-sort, if the table can be sorted.
type Column struct{ Title, Unit, Sort string }

// A Group has no Item if its name cannot be changed here, and no Name if it needs no heading.
type Group struct {
	Name, Glyph string
	Color, Item int
	Rows        []Row
}

// A Row has an Item if it can be left out, with the verb for that. Its Name tells it from all others.
type Row struct {
	Name, Origin string
	Cells        []string
	Item         int
	Leave        Verb
	CanOpen      bool
	// State is "out", a verdict, or empty.
	State string
}
