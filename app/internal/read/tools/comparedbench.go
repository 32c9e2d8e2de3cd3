package tools

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/table"
	"tokenrate/metrics"
)

// benchDialect is llama-bench's test names, as the labels of someone's own table.
var benchDialect = &table.Dialect{
	Meaning: benchMeaning,
	Speaks: func(labels []string) bool {
		return slices.ContainsFunc(labels, func(label string) bool { return benchMeaning(label).Of != "" })
	},
	Restate: restateBenchRun,
}

// testInLabel has the whole name, and then its parts: the prompt with any reply, a reply alone, and the depth.
var testInLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[^a-z\d])((?:pp ?(\d+)(?: *\+ *tg ?(\d+))?|tg ?(\d+))(?: *@ *d?[ =]*(\d+k?))?)(?:$|[^a-z\d])`)
})

// cutTest takes the first test out of a label. ok is false if there is none.
func cutTest(label string) (name testName, rest string, ok bool) {
	if !strings.ContainsAny(label, "0123456789") {
		return name, label, false
	}
	parts := testInLabel().FindStringSubmatch(label)
	if parts == nil {
		return name, label, false
	}
	name = testName{prompt: parts[2], generated: parts[3] + parts[4], depth: parts[5]}
	return name, strings.Replace(label, parts[1], " ", 1), true
}

// benchMeaning reads a test's name with the words around it: "Vulkan TG128 @ d4096 (t/s)".
func benchMeaning(label string) column.Meaning {
	name, rest, isTest := cutTest(label)
	if whole, isWhole := readTestName(label); !isTest || isWhole && whole.users != "" { // The latter is llama-benchy's.
		return column.Meaning{}
	}
	rate := column.Unit{Kind: column.OfTokenRate, Time: quantity.Second}
	m := column.ReadIn(rest, rate)
	_, _, hasAnother := cutTest(rest)
	load, users := column.ReadNumbered(m.Rest)
	isOfSeveral := load.Setting == column.Concurrency && users != "1" // The rate may be each user's, or that of all.
	if !m.IsTokenRate() || m.Stat != "" && m.Stat != column.Mean || hasAnother || isOfSeveral {
		return column.Meaning{}
	}
	of := column.SomeRate
	switch {
	case name.prompt == "":
		of = metrics.DecodeRate
	case name.generated == "":
		of = metrics.PromptRate
	}
	return column.Meaning{Of: of, Unit: rate, Rank: column.Clear, Rest: m.Rest, Test: name.prompt + "+" + name.generated + "@" + name.depth}
}

func restateBenchRun(run *table.Run) []*finding.Finding {
	if users := run.Setting(column.Concurrency); users != "" && users != "1" {
		return nil
	}
	var tests []benchTest
	for _, figure := range run.Figures {
		if name, _, isTest := cutTest(figure.Label); isTest {
			name.depth = cmp.Or(name.depth, run.Setting(column.Context))
			rate := strings.TrimSuffix(figure.Mean.Write(quantity.Kind{})+" ± "+figure.SD.Write(quantity.Kind{}), " ± ")
			tests = append(tests, newBenchTest(name.addTo(new(run.Start), rate)))
		}
	}
	found := readBenchTests(tests)
	for _, f := range found {
		f.At = run.Start.At
	}
	return found
}
