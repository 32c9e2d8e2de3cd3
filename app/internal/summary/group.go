package summary

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
)

// The keys that series can go by, besides the settings.
const (
	ByName    = "name"
	ByFile    = "file"  // a name that keeps its dates and run numbers
	ByLabel   = "label" // the names alone, whatever else differs
	ByTool    = "tool"
	ByNothing = "none"
	model     = "model"
)

// A group is a series in the making.
type group struct {
	items []*Item
	name  string
	// traits are the settings that it was split by.
	traits []string
	// set numbers, from 1, the groups that differ only in when they were dropped or pasted.
	set int
}

func (s *Summary) group(by string) {
	s.Keys = []string{ByName}
	if slices.ContainsFunc(s.items, func(it *Item) bool { return it.Source.Path != s.items[0].Source.Path }) {
		s.Keys = append(s.Keys, ByFile)
	}
	if slices.ContainsFunc(s.items, func(it *Item) bool { return it.ToolName() != s.items[0].ToolName() }) {
		s.Keys = append(s.Keys, ByTool)
	}
	s.Keys = append(append(s.Keys, varying(s.items, true)...), ByNothing)
	for key := range strings.SplitSeq(by, ",") {
		switch key = strings.TrimSpace(key); {
		case slices.Contains(s.Keys, key), key == ByFile, key == ByLabel, key == ByTool, s.Settings.Get(key) != "":
			s.By = append(s.By, key)
		case key != "":
			s.refuse(link.ByKey, key, s.Keys)
		}
	}
	if slices.Equal(s.By, []string{ByName}) {
		s.By = nil
	}

	groups := s.arrange(s.X, s.By)
	if s.labels = s.names; s.By != nil {
		s.names = maps.Clone(s.names)
	}
	for i, name := range nameGroups(groups) {
		for _, it := range groups[i].items {
			s.names[it] = name
		}
		if items := slices.DeleteFunc(groups[i].items, func(it *Item) bool { return it.LeftOut }); len(items) > 0 {
			s.Series = append(s.Series, &Series{Name: name, Kind: items[0].kind, Items: items, Settings: sharedSettings(items)})
		}
	}
}

// arrange puts the items into groups: by some keys, or by the usual rules if there are none.
// Those that are left out take part, so that leaving one out renames nothing.
func (s *Summary) arrange(x Axis, by []string) (groups []*group) {
	s.names = nameItems(s.collection.Items, x, slices.Contains(by, ByFile))
	type identity struct {
		name, tool, model string
		kind              Kind
		apart             bool
		// alone is set for what cannot be pooled with anything.
		alone any
	}
	for _, items := range partition(s.collection.Items, func(it *Item) identity {
		id := identity{name: s.nameBy(it, by), kind: it.kind, apart: it.apart}
		if by == nil {
			id.tool, id.model = it.ToolName(), it.setting(model)
		}
		if it.kind == OfLog {
			id.alone = it
		} else if it.IsStored() && it.kind == OfRequests {
			id.alone = it.stored.series
		}
		return id
	}) {
		g := &group{items: items, name: s.nameBy(items[0], by)}
		if by != nil {
			groups = append(groups, g)
		} else {
			groups = append(groups, g.split(x)...)
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return a.items[0].ID - b.items[0].ID })
	return groups
}

func (s *Summary) nameBy(it *Item, by []string) string {
	if by == nil {
		return s.names[it]
	}
	var parts []string
	for _, key := range by {
		switch key {
		case ByName, ByFile, ByLabel:
			parts = append(parts, s.names[it])
		case ByTool:
			parts = append(parts, it.ToolName())
		case ByNothing:
		default:
			parts = append(parts, trait(key, it.setting(key)))
		}
	}
	return joinName(parts...)
}

// partition keeps the order of the items, and of each key's first.
func partition[T any, K comparable](items []T, keyOf func(T) K) (parts [][]T) {
	index := map[K]int{}
	for _, it := range items {
		key := keyOf(it)
		at, seen := index[key]
		if !seen {
			at, index[key], parts = len(parts), len(parts), append(parts, nil)
		}
		parts[at] = append(parts[at], it)
	}
	return parts
}

// split parts a group by each setting that two of its results at one x differ in.
func (g *group) split(x Axis) []*group {
	groups := []*group{g}
	if g.items[0].kind != OfRequests {
		for _, name := range varying(g.items, true) {
			groups = splitAll(groups, x, func(it *Item) string { return it.setting(name) }, func(part *group, _ int) {
				part.traits = append(slices.Clip(part.traits), trait(name, part.items[0].setting(name)))
			})
		}
	}
	// Pastes, and files of one name, that came at different times are not repeats unless they are named alike.
	paths := partition(g.items, func(it *Item) string { return it.Source.Path })
	cameAgain := slices.ContainsFunc(paths, func(alike []*Item) bool { return alike[0].Source.batch != alike[len(alike)-1].Source.batch })
	if g.items[0].kind == OfRequests {
		x = NoAxis
	}
	if !cameAgain || g.items[0].Result.Label != "" {
		return groups
	}
	return splitAll(groups, x, func(it *Item) string { return strconv.Itoa(it.Source.batch) }, func(part *group, i int) { part.set = i + 1 })
}

func splitAll(groups []*group, x Axis, textOf func(*Item) string, mark func(part *group, index int)) (split []*group) {
	for _, g := range groups {
		if !clash(g.items, x, textOf) {
			split = append(split, g)
			continue
		}
		for i, items := range partition(g.items, textOf) {
			part := *g
			part.items = items
			mark(&part, i)
			split = append(split, &part)
		}
	}
	return split
}

// clash reports whether two results at one x differ in a text. A benchmark's rows
// for the prompt and for generation do not meet, since they make one point.
func clash(items []*Item, x Axis, textOf func(*Item) string) bool {
	type spot struct {
		x       uint64
		measure Measure
	}
	seen := map[spot]string{}
	for _, it := range items {
		for _, m := range []Measure{Throughput, DecodeRate, PromptRate} {
			if it.kind == OfTests && !it.has(m) {
				continue
			}
			at := spot{math.Float64bits(x.of(it)), m}
			if text, met := seen[at]; met && text != textOf(it) {
				return true
			}
			seen[at] = textOf(it)
		}
	}
	return false
}

// trait words a setting for a name. A bare number or switch needs the setting's name.
func trait(name, text string) string {
	switch {
	case text == "":
		return "no " + name
	case name == model, name == "model_file", name == "test", name == "dataset", name == "backend", name == "device", name == "config":
		return text
	}
	return name + " " + text
}

func joinName(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// nameGroups adds to each name as much as it takes to tell the groups apart.
func nameGroups(groups []*group) []string {
	names := make(map[*group]string, len(groups))
	for _, alike := range partition(groups, func(g *group) string { return g.name }) {
		differ := func(textOf func(*Item) string) bool {
			return slices.ContainsFunc(alike, func(g *group) bool { return textOf(g.items[0]) != textOf(alike[0].items[0]) })
		}
		modelOf := func(it *Item) string { return strings.TrimSuffix(it.setting(model), ".gguf") }
		toolsDiffer, modelsDiffer := differ((*Item).ToolName), differ(modelOf)
		for _, g := range alike {
			first, parts := g.items[0], []string{g.name}
			if toolsDiffer {
				parts = append(parts, first.ToolName())
			}
			if modelsDiffer {
				parts = append(parts, modelOf(first))
			}
			name := joinName(append(parts, g.traits...)...)
			if name == "" && g.set == 0 {
				name = cmp.Or(strings.TrimSuffix(sharedSettings(g.items).Get(model), ".gguf"), first.ToolName())
			}
			if g.set > 0 {
				name = cmp.Or(name, first.ToolName()) + " " + strconv.Itoa(g.set)
			}
			names[g] = shorten(result.Plain(name))
		}
	}
	unique, taken := make([]string, len(groups)), map[string]int{}
	for i, g := range groups {
		for unique[i] = names[g]; taken[unique[i]] > 0; {
			taken[names[g]]++
			unique[i] = names[g] + " (" + strconv.Itoa(taken[names[g]]) + ")"
		}
		taken[unique[i]]++
	}
	return unique
}

// shorten keeps both ends of a name, within what a link's label may hold.
func shorten(name string) string {
	const longest = quantity.MaxLength - len(" (99)")
	if runes := []rune(name); len(runes) > quantity.MaxLength {
		return string(runes[:longest/2]) + "…" + string(runes[len(runes)-longest/2+1:])
	}
	return name
}
