// Package result is the one form that a measurement has between the readers and
// the views. A [Result] holds what was read, with the user's edits lying over it,
// and [Result.Evaluate] is the one way from there to numbers.
package result

import (
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// A Result is one request or one run. Its times are in seconds. Whoever reads it
// fills it in; after that it is only copied, so a pointer tells if it has changed.
type Result struct {
	// Tool is nil if everything was typed.
	Tool *tool.Tool
	Mode metrics.Mode
	// Title tells it from the other results of the same input: "tg128, ngl 99".
	// It may name a file, so it is in no link.
	Title string
	// Headings are those in force above it in the input, outermost first.
	Headings []string
	// Label is the user's name for it. New input goes beside a kept result, and
	// not over it.
	Label string
	Kept  bool

	Settings Settings
	// Private has what no link or export may hold, but may tell it from other results. See [TellApart].
	Private Secrets

	Values        []Value
	Printed       []Figure
	Distributions []Distribution
	// Warnings are those that only the reader could see. Notes are its remarks
	// that change no number.
	Warnings []Warning
	Notes    []string

	// Requests are a run's completed ones, if the input listed them. No link holds
	// them, or their Profile.
	Requests []metrics.Request
	Profile  *Profile
	// Course is an engine's log, in order and without its idle lines.
	Course []Moment
	// Overlapped marks a request that shared its server with another.
	Overlapped bool

	// Edits holds what was typed, by field. A blank one hides the value under it.
	Edits map[string]string
	// Unread is what a link held that is no field, and could not be read.
	Unread []Problem
}

// A Moment is what a server's engines logged together.
type Moment struct {
	// At is in seconds from the first moment, and NaN throughout if the log has no clock.
	At float64
	// Throughput is in tokens/s. Running counts the requests, and is NaN if the log does not.
	Throughput, Running float64
}

// A Value is an amount that was read, and how it is known.
type Value struct {
	ID     metrics.ID
	Amount quantity.Number
	Basis  metrics.Basis
}

// A Figure is a number that the tool printed, by its own definition.
type Figure struct {
	// Key is that of a [tool.Figure].
	Key    metrics.ID
	Amount quantity.Number
	// Spread is nil unless the figure is a mean of repeats.
	Spread *Spread
}

// A Spread is what a tool printed of its repeats: their deviation, each one, or both.
type Spread struct {
	SD      quantity.Number
	Samples []quantity.Number
}

// Settings say how a result was run, in the order of the input.
type Settings []Setting

// A Setting has no ";" in it, and no ":" in its name.
type Setting struct {
	Name, Text string
	// IsUnlisted keeps it out of links, as it is text under a name that tokenrate does not know.
	IsUnlisted bool
}

// ParseSettings reads "model: small; threads: 4".
func ParseSettings(text string) (settings Settings) {
	for part := range strings.SplitSeq(text, ";") {
		name, text, _ := strings.Cut(part, ":")
		if name = strings.TrimSpace(name); name != "" && !slices.ContainsFunc(settings, func(s Setting) bool { return s.Name == name }) {
			settings = append(settings, Setting{Name: name, Text: strings.TrimSpace(text)})
		}
	}
	return settings
}

// Spell writes what [ParseSettings] reads, with some space after each mark.
func (s Settings) Spell(space string) string {
	parts := make([]string, len(s))
	for i, setting := range s {
		parts[i] = setting.Name + ":" + space + setting.Text
	}
	return strings.Join(parts, ";"+space)
}

// Listed gives those that a link may hold.
func (s Settings) Listed() Settings {
	return slices.DeleteFunc(slices.Clone(s), func(setting Setting) bool { return setting.IsUnlisted })
}

// Get gives a setting's text, or "".
func (s Settings) Get(name string) string {
	if at := slices.IndexFunc(s, func(s Setting) bool { return s.Name == name }); at >= 0 {
		return s[at].Text
	}
	return ""
}

// Without gives the settings that others do not have too.
func (s Settings) Without(others Settings) Settings {
	return slices.DeleteFunc(slices.Clone(s), func(setting Setting) bool { return slices.Contains(others, setting) })
}

// Value gives what was read for a quantity. Its amount is unknown if nothing was.
func (r *Result) Value(id metrics.ID) Value { return *r.find(id) }

func (r *Result) find(id metrics.ID) *Value {
	for i := range r.Values {
		if r.Values[i].ID == id {
			return &r.Values[i]
		}
	}
	return &absent
}

var absent Value

// Amount is that of [Result.Value].
func (r *Result) Amount(id metrics.ID) quantity.Number { return r.find(id).Amount }

// Has reports whether all of the quantities were read.
func (r *Result) Has(ids ...metrics.ID) bool {
	for _, id := range ids {
		if !r.find(id).Amount.Known() {
			return false
		}
	}
	return true
}

// Set records a value in place of any other. An unknown amount changes nothing.
func (r *Result) Set(id metrics.ID, amount quantity.Number, basis metrics.Basis) {
	if amount.Known() {
		r.Unset(id)
		r.Values = append(r.Values, Value{id, amount, basis})
	}
}

// Unset takes values out.
func (r *Result) Unset(ids ...metrics.ID) {
	for i := len(r.Values) - 1; i >= 0; i-- {
		if slices.Contains(ids, r.Values[i].ID) {
			r.Values = append(r.Values[:i], r.Values[i+1:]...)
		}
	}
}

// Figure gives a printed figure. Its amount is unknown if there is none.
func (r *Result) Figure(key metrics.ID) Figure {
	if at := slices.IndexFunc(r.Printed, func(f Figure) bool { return f.Key == key }); at >= 0 {
		return r.Printed[at]
	}
	return Figure{}
}

// Modes lists the modes in the order that they are offered.
var Modes = []metrics.Mode{metrics.Single, metrics.Run, metrics.Estimate}

// TypedName is what to call a result that no tool gave.
func TypedName(mode metrics.Mode) string {
	switch mode {
	case metrics.Run:
		return "A whole run"
	case metrics.Estimate:
		return "Projection"
	}
	return "One request"
}

// Example is the worked example of a mode.
func Example(mode metrics.Mode) *Result {
	switch mode {
	case metrics.Run:
		return &Result{Mode: mode, Edits: map[string]string{"tokens": "1000", "elapsed": "5", "requests": "10"}}
	case metrics.Estimate:
		return &Result{Mode: mode, Edits: map[string]string{"tokens": "501", "ttft": "1", "decode_rate": "50"}}
	}
	return &Result{Mode: metrics.Single, Edits: map[string]string{"tokens": "101", "elapsed": "3", "ttft": "1"}}
}
