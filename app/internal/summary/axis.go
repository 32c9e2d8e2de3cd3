package summary

import (
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/quantity"
)

// An Axis is what the points of a series differ in: a setting's name, or one of these.
type Axis string

// The axes that have names of their own.
const (
	NoAxis      Axis = "none"
	Users       Axis = "concurrency"
	RequestRate Axis = "request_rate"
	Context     Axis = "context"
	Order       Axis = "order" // of single requests
	Time        Axis = "time"  // in an engine's log, in seconds
	// PerUserAxis is only the chart's. The points stay where the default puts them.
	PerUserAxis Axis = "decode_rate"
)

// IsLoad reports whether more of it is more work for a server.
func (a Axis) IsLoad() bool { return a == Users || a == RequestRate }

// of gives an item's place, or NaN.
func (a Axis) of(it *Item) float64 {
	if a == Context && it.kind == OfRequests {
		return it.Value(PromptTokens)
	}
	return numberIn(it.setting(string(a)))
}

func numberIn(text string) float64 {
	if text == "inf" {
		return math.Inf(1)
	}
	if number := quantity.Decimal(text); text != "" && number.Known() {
		return number.Float()
	}
	return math.NaN()
}

// neverSplit has the settings that differ between repeats, or follow from the load.
var neverSplit = strings.Fields("num_prompts num_requests request_count number run run_number run_id trial repeat rep iteration seed")

// notAmounts has those that may be numbers, but are names.
var notAmounts = strings.Fields("model build build_number version")

// varying lists the settings that have more than one text among some items.
// A setting that some lack counts if gaps do.
func varying(items []*Item, gapsCount bool) (names []string) {
	type seen struct {
		text   string
		count  int
		varies bool
	}
	all := map[string]*seen{}
	for _, it := range items {
		for _, s := range it.Result.Settings {
			first := all[s.Name]
			if first == nil {
				first = &seen{text: s.Text}
				all[s.Name], names = first, append(names, s.Name)
			}
			first.count, first.varies = first.count+1, first.varies || first.text != s.Text
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return slices.Contains(neverSplit, name) || !all[name].varies && (!gapsCount || all[name].count == len(items))
	})
}

func (s *Summary) chooseAxis(choice string) {
	usual := s.offerAxes()
	switch chosen := Axis(choice); {
	case chosen == PerUserAxis && slices.Contains(s.Axes, chosen):
		s.X, s.PerUser = usual, true
	case slices.Contains(s.Axes, chosen), chosen != "" && !math.IsNaN(numberIn(s.Settings.Get(choice))):
		s.X = chosen
	default:
		if s.X = usual; choice != "" {
			var offered []string
			for _, axis := range s.Axes {
				offered = append(offered, string(axis))
			}
			s.refuse(link.XKey, choice, offered)
		}
	}
}

// offerAxes lists the axes that these results have, and gives the default.
func (s *Summary) offerAxes() (usual Axis) {
	byKind := map[Kind][]*Item{}
	for _, it := range s.items {
		byKind[it.kind] = append(byKind[it.kind], it)
	}
	runs := slices.Concat(byKind[OfRuns], byKind[OfTests])
	var others []Axis
	for _, name := range varying(runs, false) {
		isText := func(it *Item) bool { return it.setting(name) != "" && math.IsNaN(Axis(name).of(it)) }
		if !slices.Contains(notAmounts, name) && !slices.ContainsFunc(runs, isText) {
			others = append(others, Axis(name))
		}
	}
	for _, axis := range []Axis{Users, RequestRate, Context} {
		if at := slices.Index(others, axis); at >= 0 {
			s.Axes, others = append(s.Axes, axis), slices.Delete(others, at, at+1)
		}
	}
	switch {
	case len(runs) > 0:
	case len(byKind[OfRequests]) == 0 && len(s.items) > 0:
		s.Axes = []Axis{Time}
	default:
		s.Axes = s.axesOfRequests(byKind[OfRequests])
	}

	if usual = NoAxis; len(s.Axes) > 0 {
		usual = s.Axes[0]
	} else if len(others) == 1 && s.variesWithinAName(others[0]) {
		usual = others[0]
	}
	s.Axes = append(s.Axes, others...)
	if slices.ContainsFunc(byKind[OfRuns], func(it *Item) bool { return it.has(DecodeRate) && it.has(Throughput) }) && len(runs) > 1 {
		s.Axes = append(s.Axes, PerUserAxis)
	}
	s.Axes = append(s.Axes, NoAxis)
	return usual
}

func (s *Summary) axesOfRequests(requests []*Item) []Axis {
	if at := slices.IndexFunc(requests, (*Item).IsStored); at >= 0 { // Its bins cannot be made again.
		return slices.DeleteFunc([]Axis{requests[at].stored.series.axis}, func(a Axis) bool { return a == NoAxis })
	}
	placed, sources := 0, map[*Source]bool{}
	for _, it := range requests {
		if sources[it.Source] = true; it.has(PromptTokens) {
			placed++
		}
	}
	switch {
	case len(sources) == len(requests) && len(s.arrange(NoAxis, nil)) == len(s.collection.Items):
		return nil // One request each is a comparison.
	case 2*placed >= len(requests):
		return []Axis{Context, Order}
	}
	return []Axis{Order}
}

// variesWithinAName reports whether results of one name differ in a setting. One that only
// tells "before" from "after" is no axis.
func (s *Summary) variesWithinAName(axis Axis) bool {
	names, first := nameItems(s.collection.Items, axis, false), map[string]float64{}
	for _, it := range s.items {
		if x, seen := first[names[it]]; seen && x != axis.of(it) && !math.IsNaN(x+axis.of(it)) {
			return true
		}
		first[names[it]] = axis.of(it)
	}
	return false
}
