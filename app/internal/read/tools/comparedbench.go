package tools

import (
	"cmp"
	"slices"
	"strings"

	"tokenrate/app/internal/read/comparison"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
)

// isOwnBenchTable finds llama-bench's and llama-benchy's. It also finds those whose
// "pp512+tg128" names a workload, with a column for each of its phases.
func isOwnBenchTable(table *text.Table) bool {
	hasTests := slices.ContainsFunc(table.Header.Cells, func(cell string) bool { return benchDialect(comparison.ReadLabel(cell)).Key != "" })
	return !hasTests && slices.ContainsFunc(table.Header.Cells, func(cell string) bool {
		return text.SameName(cell, "t/s") || text.SameName(cell, "t/s (req)") || text.SameName(cell, "peak t/s") || cell == "t_s_mean" ||
			comparison.ReadLabel(cell).HasWord("pp tg prefill prompt decode gen generation ttft tpot e2e")
	})
}

// benchDialect reads a test's name with the words around it: "Vulkan TG128 @ d4096 (t/s)".
func benchDialect(label comparison.Label) comparison.Measure {
	test, rest := cutTestName(label.Text)
	if test == "" {
		return comparison.Measure{}
	}
	words := slices.DeleteFunc(strings.Fields(comparison.WithoutUnit(rest)), func(word string) bool {
		return isAmong([]string{"", "prefill", "prompt", "processing", "decode", "generation", "gen", "text", "token", "speed", "avg", "mean"}, word)
	})
	variant := comparison.WithoutUnit(strings.Join(words, " "))
	others := comparison.ReadLabel(variant)
	another, _ := cutTestName(variant)
	isOfSeveral := slices.ContainsFunc(others.Words, func(word string) bool { // llama-benchy's "(c4)"
		return word[0] == 'c' && text.ParseCount(word[1:]).Exceeds(one)
	})
	if another != "" || isOfSeveral || others.IsDerived() || others.IsOtherMeasure() || strings.Contains(variant, "/") {
		return comparison.Measure{}
	}
	return comparison.Measure{Key: test, Unit: comparison.TokenRate, Variant: variant}
}

// cutTestName gives the first in a label as llama-bench would write it. A depth may be "16k".
func cutTestName(label string) (test, rest string) {
	for at := range len(label) {
		if at > 0 && text.IsName(label[at-1]) && label[at-1] != '_' {
			continue
		}
		test, rest = cutTest(label[at:], "tg")
		if prompt, after := cutTest(label[at:], "pp"); prompt != "" {
			test, rest = prompt, after
			if generated, after := cutTest(strings.TrimLeft(after, " +"), "tg"); generated != "" && strings.HasPrefix(strings.TrimSpace(rest), "+") {
				test, rest = prompt+"+"+generated, after
			}
		}
		if test == "" {
			continue
		}
		if depth, isDeep := strings.CutPrefix(strings.TrimSpace(rest), "@"); isDeep {
			depth = strings.TrimLeft(depth, " d=")
			if count := text.Leading(depth, text.IsName); text.StartsWith(count, text.IsDigit) && text.Numeral(depth) == strings.TrimRight(count, "kK") {
				test, rest = test+"@d"+count, depth[len(count):]
			}
		}
		return test, label[:at] + " " + rest
	}
	return "", label
}

func cutTest(label, kind string) (test, rest string) {
	if !strings.EqualFold(text.Clip(label, len(kind)), kind) {
		return "", label
	}
	rest = strings.TrimPrefix(label[len(kind):], " ")
	count := text.Leading(rest, text.IsDigit)
	if rest = rest[len(count):]; count == "" || text.StartsWith(rest, text.IsLetter) && rest[0] != '_' {
		return "", label
	}
	return kind + count, rest
}

func readComparedBench(run *comparison.Run) (found []*finding.Finding) {
	if users := run.Name(finding.Concurrency); users != "" && users != "1" { // The rate may be each user's, or that of all.
		return nil
	}
	var variants []string
	tests := map[string][]benchTest{}
	for _, v := range run.Values {
		if v.Variant != "" && !v.IsProven && !comparison.ReadLabel(v.Variant).HasWord(knownVariants) {
			run.Unread = run.Line
			continue
		}
		if tests[v.Variant] == nil {
			variants = append(variants, v.Variant)
		}
		test, depth, _ := strings.Cut(v.Key, "@d")
		name, _ := readTestName(test)
		name.depth = cmp.Or(depth, run.Name(finding.Context))
		rate := strings.TrimSuffix(v.Mean+" ± "+v.SD, " ± ")
		tests[v.Variant] = append(tests[v.Variant], newBenchTest(name.addTo(&text.Block{At: v.At, Line: run.Line, Closed: true}, rate)))
	}
	for _, variant := range variants {
		for _, f := range readBenchTests(tests[variant]) {
			f.Setting(comparison.Config, strings.Trim(run.Name(comparison.Config)+", "+variant, ", "))
			f.Entitle("", variant)
			found = append(found, f)
		}
	}
	return found
}

// knownVariants show that "tg128 before" is a rate, with no unit or ± to prove it.
const knownVariants = "before after master main pr baseline old new stock patched upstream fa cpu gpu cuda vulkan rocm hip metal sycl"
