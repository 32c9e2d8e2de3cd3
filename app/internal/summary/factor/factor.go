// Package factor decides how the results of a summary stand to one another: what is x, which
// share a panel, which are rivals there, and which are repeats.
//
// Each result is a [Row] of factors: its settings, the words of its path and headings, and its
// measured lengths. [NewSurvey] reads those once. [Survey.Arrange] then gives each its role, and
// lists its steps in order; start there.
package factor

import (
	"math"
	"slices"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
)

// A Kind says how results of one series are put together. Links hold its text.
type Kind string

// The kinds.
const (
	OfRuns     Kind = "runs"     // many requests each; repeats are averaged
	OfTests    Kind = "tests"    // a benchmark's rows for one sequence; repeats are averaged
	OfRequests Kind = "requests" // each as it happened; they have distributions
	OfLog      Kind = "log"      // an engine's course over time
)

// A Row is one result, or some single requests that nothing tells apart.
type Row struct {
	Kind Kind
	Tool string
	// IsListed says that it is a line of a table, whose author has said all that it differs in.
	IsListed bool
	// Settings gains those that the row's names spell.
	Settings result.Settings

	// Path has "/" between its folders, and is empty for a paste.
	Path     string
	Headings []string
	// Batch is the same for the results that came together.
	Batch int
	// Origin stands in the place of the path and the headings, if the row came out of a link.
	Origin *Origin
	// Label is the user's name for the row's contender. If it IsPinned, it names the whole series.
	Label    string
	IsPinned bool
	// Apart keeps rows out of one series unless they have the same. It must be comparable.
	Apart any

	Measured Measured
	// IsLeftOut keeps the row out of the layout. Its words still count, so that no name changes.
	IsLeftOut bool

	// index is its place among the survey's.
	index int
	names [len(segments)]*name
	// tags has the settings whose text is a name of the user's making.
	tags map[string]*name
	// asked has the lengths that the benchmark was told to use, if the measured ones bear them out.
	asked lengths
}

// Measured is what a result's figures say of its workload. What is unknown is 0.
type Measured struct {
	PromptTokens, ReplyTokens float64
	// Requests counts those that were sent, and InFlight those at one time.
	Requests, InFlight, RequestsPerSecond float64
	// Speed is the throughput, or else the decode rate.
	Speed                        float64
	HasDecodeRate, HasPromptRate bool
	// IsPromptApart says that the prompt is that of another test, which only shares the row.
	IsPromptApart bool
}

// lengths are those of a run's prompts and replies, and of the run itself.
type lengths struct{ prompt, reply, requests float64 }

// Choices are the user's. What is empty has its default.
type Choices struct {
	X         string
	By, Panel []string
	Only      []Condition
	// IsOfPrompts says that the prompt rate is what is compared.
	IsOfPrompts bool
}

// The keys that series and panels can go by, besides the settings.
const (
	Name     = "name"  // the words of the path and the headings
	File     = "file"  // the same, with their dates and run numbers
	Label    = "label" // the names alone, whatever else differs
	Folder   = "folder"
	Heading  = "heading"
	Tool     = "tool"
	Workload = "workload"
	Nothing  = "none"
)

// A Layout is the rows with their roles.
type Layout struct {
	// X is a setting's name, or [Nothing]. Axes lists what it could be.
	X    string
	Axes []string
	// By and Panel are the keys that were chosen, as the rows spell them.
	By, Panel []string
	// Refused lists the choices that the rows do not offer. Their defaults stand instead.
	Refused []Refusal

	Panels []*Panel
	// Series are in the order of their first rows.
	Series []*Series
	// PanelNoun says what the panels differ in, and ContenderNoun the same for the series of one.
	PanelNoun, ContenderNoun string
	// Shared words the workload that all panels have, or is empty.
	Shared string

	survey  *Survey
	origins map[*Row]Origin
	lineOf  map[*Row]*line
	sorter  *sorter
}

// A Panel is the series that were measured alike.
type Panel struct {
	Name   string
	Series []*Series
	// IsOfWorkloads says that the series differ in nothing else, and so are no rivals.
	IsOfWorkloads bool
	// Model is empty unless the panels go by it.
	Model string

	rows []*Row
}

// A Series is one contender in one panel.
type Series struct {
	Name, Contender string
	Panel           *Panel
	Rows            []*Row
	// Crashes are the loads that it was tried at, to no result.
	Crashes []float64

	steady *Row
}

// A Refusal is a choice that cannot be followed. Key is that of a link.
type Refusal struct {
	Key, Text string
	Offered   []string
}

func (r *Row) setting(name string) string { return r.Settings.Get(name) }

// isBenchmark reports whether the row has a place on x, and repeats.
func (r *Row) isBenchmark() bool { return r.Kind == OfRuns || r.Kind == OfTests }

// NumberIn gives the amount that a setting's text is, or NaN.
func NumberIn(text string) float64 {
	if text == "inf" {
		return math.Inf(1)
	}
	if text == "" {
		return math.NaN()
	}
	if number := quantity.Decimal(text); number.Known() {
		return number.Float()
	}
	return math.NaN()
}

// Partition keeps the order of the items, and of each key's first.
func Partition[T any, K comparable](items []T, keyOf func(T) K) (parts [][]T) {
	index := map[K]int{}
	for _, it := range items {
		key := keyOf(it)
		at, seen := index[key]
		if !seen {
			at = len(parts)
			index[key] = at
			parts = append(parts, nil)
		}
		parts[at] = append(parts[at], it)
	}
	return parts
}

// Keeping gives the items that something holds of, in a new list.
func Keeping[T any](items []T, holds func(T) bool) (kept []T) {
	for _, it := range items {
		if holds(it) {
			kept = append(kept, it)
		}
	}
	return kept
}

// Every reports whether something holds of all items.
func Every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(it T) bool { return !holds(it) })
}

// differ reports whether some items have more than one text.
func differ[T any](items []T, textOf func(T) string) bool {
	if len(items) == 0 {
		return false
	}
	first := textOf(items[0])
	return slices.ContainsFunc(items[1:], func(it T) bool { return textOf(it) != first })
}

// stated lists the texts that some items have, each once. An empty one is none.
func stated[T any](items []T, textOf func(T) string) (texts []string) {
	seen := map[string]bool{"": true}
	for _, it := range items {
		if text := textOf(it); !seen[text] {
			seen[text] = true
			texts = append(texts, text)
		}
	}
	return texts
}

// agreed gives the one text that some items state, or "".
func agreed[T any](items []T, textOf func(T) string) string {
	if texts := stated(items, textOf); len(texts) == 1 {
		return texts[0]
	}
	return ""
}
