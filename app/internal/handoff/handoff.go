// Package handoff is what the page and its worker say to each other. The worker
// reads the input and holds the summary, so that the page's program needs neither.
package handoff

import (
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A Result goes as its link spells it, with what no link holds.
type Result struct {
	Keys     link.Keys
	Title    string
	Profile  *result.Profile
	Requests []metrics.Request
}

// Spell gives a result for the other side to [Result.Open].
func Spell(r *result.Result) *Result { return &Result{link.Spell(r), r.Title, r.Profile, r.Requests} }

// Open undoes [Spell].
func (s *Result) Open() *result.Result {
	r := s.Keys.Open()
	r.Title, r.Profile, r.Requests = s.Title, s.Profile, s.Requests
	return r
}

// A Command is something that the user did to the summary.
type Command struct {
	Do Verb
	// Item is a result's number. The page numbers its own from −1 down.
	Item       int
	Name, Text string
	Result     *Result
	// Editing is the Item that typing in the calculator now changes, or 0.
	Editing int
	// IsHasty asks for only what is on show, as more keys may follow.
	IsHasty bool
}

// A Verb is what a command does. The summary's buttons have them as their actions.
type Verb string

// The verbs, and what they take.
const (
	Follow        Verb = "follow"          // the link in Text
	Add           Verb = "add"             // Result, as Item
	Edit          Verb = "edit"            // Item's field Name to Text
	Restore       Verb = "restore"         // Item, to what was read
	Type          Verb = "type"            // Text in the control of a Name
	Commit        Verb = "commit"          // the same, once the control is left
	Open          Verb = "open"            // Item in the calculator
	Toggle        Verb = "toggle"          // whether Item is left out
	OutPoint      Verb = "out-point"       // leaves out all at Item's point
	OutSeries     Verb = "out-series"      // leaves out all of Item's series
	BringBack     Verb = "bring-back"      // all that are left out
	Discard       Verb = "discard"         // all that are left out
	TakeBack      Verb = "take-back"       // the last change that View.Undo names
	ToggleKeepAll Verb = "toggle-keep-all" // whether files that have results may be set aside
	Ask           Verb = "ask"             // the question about a side file
	Sort          Verb = "sort"            // the results by the column at Item
	More          Verb = "more"            // rows in the tables
	Export        Verb = "export"          // the file of the extension in Text
	Look          Verb = "look"            // changes nothing but Editing
)

// A Reply is the worker's answer to an input, or to some commands.
type Reply struct {
	// Message says what came of an input. With IsRefusal nothing did.
	Message   string
	IsRefusal bool
	// View is nil if there is no summary.
	View *View
	// Open is for the calculator to show. It is the summary's Item, unless that is 0.
	Open *Result
	Item int
	// Question replaces the one on show, unless it is nil. An empty one takes that away.
	Question *Question
	// Link is a fragment that was pasted, for the page to open, or [Taken].
	Link string
	// Lost is the item that the calculator was editing, if it has left the summary.
	Lost int
	// Place says where the summary moves to.
	Place Place
	// IsFollowed marks the answer to a link, which stays in the address as it was spelt.
	IsFollowed bool
	File       *File
}

// TakesCalculator reports whether showing the reply would replace or hide what is in the fields.
func (r Reply) TakesCalculator() bool {
	return r.Open != nil || r.Place == Alone || r.Link != "" && r.Link != Taken
}

// Taken stands for a link whose results have joined the summary.
const Taken = "taken"

// A Place is where the summary stands.
type Place int

// The places.
const (
	AsItWas Place = iota
	Alone         // in place of the calculator
	Above
	Below
)

// A File is to be downloaded. A PNG comes as its SVG.
type File struct{ Name, Text string }
