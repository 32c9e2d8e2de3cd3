package read

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tokenrate/app/internal/result"
)

// readFilled reads a text in which TABLE, RUN and TIMINGS each stand for one result of their own.
func readFilled(t *testing.T, text string) []*result.Result {
	t.Helper()
	return mustRead(t, strings.NewReplacer(
		"TABLE", "| model | test | t/s |\n| --- | --- | --- |\n| small | tg64 | 45.00 ± 0.20 |",
		"RUN", strings.TrimSpace(sample(t, "vllm.txt")),
		"TIMINGS", "total duration: 3s\neval count: 101 token(s)\neval duration: 2s\neval rate: 50.50 tokens/s",
		"FENCE", "```",
	).Replace(text)+"\n")
}

func headingsOf(t *testing.T, text string) (headings []string) {
	t.Helper()
	for _, r := range readFilled(t, text) {
		headings = append(headings, strings.Join(r.Headings, " > "))
	}
	return headings
}

func TestFormsOfHeadings(t *testing.T) {
	for line, want := range map[string]string{
		"<details><summary><b>With flash attention</b></summary>": "With flash attention",
		"## Batch of `512`":                     "Batch of 512",
		"### [PR 12](https://example.com/12)":   "PR 12",
		"**CUDA, two cards:**":                  "CUDA, two cards",
		`??? info "Two cards"`:                  "Two cards",
		`???+ note "Benchmark results"`:         "",
		`=== "Two cards"`:                       "Two cards",
		":::tip[Two cards]":                     "Two cards",
		"## On me@box":                          "",
		"Before:":                               "Before",
		"after":                                 "after",
		"master":                                "master",
		"PR":                                    "PR",
		"Vulkan":                                "Vulkan",
		"=== run 3 ===":                         "run 3",
		"--- q4_0 ---":                          "q4_0",
		"# " + strings.Repeat("é", 60):          strings.Repeat("é", 19) + "…" + strings.Repeat("é", 19),
		"I ran it again on the other machine.":  "",
		"Results:":                              "",
		"$ llama-bench":                         "",
		"# ./llama-bench -m small.gguf":         "",
		"llama-bench -m small.gguf":             "",
		"ollama ps":                             "",
		"## /home/me/models/small.gguf":         "",
		"## On http://10.0.0.7:8000":            "",
		"2026-01-05 10:00:00 INFO Server ready": "",
		"srv  update_slots: all slots are idle": "",
		"-----------Warm-up phase------------":  "",
	} {
		for _, below := range []string{
			"\nTABLE", "\n\nRUN", "\nFENCE\nTIMINGS\nFENCE", "\nTraffic request rate: inf\nRUN",
			"\n\nFENCEsh\n$ ./llama-bench -p 0\nggml_cuda_init: found 1 CUDA devices:\n  Device 0: Card, compute capability 8.6\nTABLE\nFENCE",
		} {
			if got := headingsOf(t, line+below); !slices.Equal(got, []string{want}) {
				t.Errorf("%q gives %q, want %q", line+below, got, want)
			}
		}
	}
}

func TestWhatAHeadingHoldsFor(t *testing.T) {
	for text, want := range map[string][]string{
		"TABLE\nBefore:\nTABLE\n\nTABLE\nAfter:\nTABLE":                                                                          {"", "Before", "Before", "After"},
		"# Report\n## One card\nIt ran warm today.\nTABLE":                                                                       {"Report > One card"},
		"## One card\nTABLE\n## Notes\n" + strings.Repeat("So it is.\n", 4) + "TABLE":                                            {"One card", "Notes"},
		"Before:\nTABLE\nAnd with the patch applied I get this:\nTABLE":                                                          {"Before", ""},
		"Thanks\nI have tried it once more.\nTABLE":                                                                              {""},
		"Tuned\nRUN\nAcceptance by position:\n  Position 0: 36.59\nTABLE":                                                        {"Tuned", "Tuned"},
		"Before:\nTIMINGS\nq4_0:\nTIMINGS":                                                                                       {"Before", "q4_0"},
		"=== run 1 ===\nIt is blue.\n## Why\nLight scatters.\nTIMINGS":                                                           {"run 1"},
		"## Small\nFENCE\n>>> Why?\n## Light\nAfter\nTIMINGS\n>>> And?\nNew\nTIMINGS\n>>> /bye\nFENCE\n## Large\nFENCE\nTIMINGS": {"Small", "Small", "Large"},
	} {
		if got := headingsOf(t, text); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestHeadingsHoldUntilTheNextOfTheirLevel(t *testing.T) {
	fourWays := []string{"Fast > short", "Fast > long", "Slow > short", "Slow > long"}
	for _, forms := range [][2]string{
		{"## %s", "### %s"}, {"# %s", "%s:"}, {"**%s**", "%s"}, {"%s:", "--- %s ---"}, {"=== %s ===", "--- %s ---"},
		{"=== %s ===", "## %s"}, {"%s", "%s"}, {"%s:", "%s"}, {"<details><summary>%s</summary>", "#### %s"},
	} {
		for _, output := range []string{"RUN", "TABLE", "FENCE\nTIMINGS\nFENCE"} {
			section := forms[0] + "\n\n" + fmt.Sprintf(forms[1]+"\n%s\n\n"+forms[1]+"\n%s\n\n", "short", output, "long", output)
			text := fmt.Sprintf(section+section, "Fast", "Slow")
			if got := headingsOf(t, text); !slices.Equal(got, fourWays) {
				t.Errorf("%q gives %q", text, got)
			}
		}
	}
	for _, c := range []struct {
		text string
		want []string
	}{
		{"Fast\nFENCE\n# short\nRUN\n# long\nRUN\nFENCE\nSlow\nFENCE\n# short\nRUN\n# long\nRUN\nFENCE", fourWays},
		{"## A\n### x\nRUN\n## B\nRUN\n# C\nRUN", []string{"A > x", "B", "C"}},
		{"## Empty\n\n## Full\nRUN", []string{"Full"}},
		{"# Card A\n# 4 users\nRUN\n# Card B\n# 4 users\nRUN", []string{"Card A > 4 users", "Card B > 4 users"}},
		{"Setup:\n## A\nRUN\nTuned:\nRUN\n## B\nRUN", []string{"A", "A > Tuned", "B"}},
		{"master\nRUN\n**PR**\nRUN", []string{"master", "PR"}},
		{"Before\n=== run 1 ===\nRUN\nAfter:\n=== run 1 ===\nRUN", []string{"Before > run 1", "After > run 1"}},
		{"Fast\n$ python go.py\nWarming up\nThe warm-up is over.\n\nIt starts now.\nRUN", []string{"Fast"}},
		{"# 2 users\n" + strings.Repeat("The adapter was loaded.\n", 9) + "RUN", []string{"2 users"}},
		{"## Mac\nIt has a fan.\n$ ollama run small\n# Light\nIt scatters.\nTIMINGS", []string{"Mac"}},
		{"## Setup\nFENCE\n$ ollama run a\n## Hi\nFENCE\n## Mac\nFENCE\n$ ollama run a\nTIMINGS\nFENCE", []string{"Mac"}},
		{`{"fast": {"short": [REQUESTS]}, "slow": {"short": [REQUESTS]}}`, []string{"fast > short", "slow > short"}},
	} {
		text := strings.ReplaceAll(c.text, "REQUESTS", `{"output_tokens": 10, "latency_s": 1}, {"output_tokens": 20, "latency_s": 2}`)
		if got := headingsOf(t, text); !slices.Equal(got, c.want) {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestAToolsOutputIsKnownByItsPlace(t *testing.T) {
	report := strings.Replace(sample(t, "vllm.txt"), "Mean ITL", "------------ Share of each node ------------\nBusy nodes\n\nMean ITL", 1)
	for _, text := range []string{
		report + report,
		"RUN\n  File \"x.py\", line 3, in go\n    await reply\nOSError: gone\nRUN",
		"RUN\n    wait(reply)\n    ~~~~^^^^^^^\n  File \"x.py\", line 3, in go\nRUN",
		"RUN\n=== all done ===\nRUN\n=== all done ===",
	} {
		if got := headingsOf(t, text); !slices.Equal(got, []string{"", ""}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestAHeadingThatIsNotShownStillTellsResultsApart(t *testing.T) {
	a, z := strings.Repeat("a", 50), strings.Repeat("z", 50)
	for text, want := range map[string][]string{
		"## On hidden-a.example.com\nRUN\nRUN\n## On hidden-b.example.com\nRUN": {"heading: heading 1", "heading: heading 1", "heading: heading 2"},
		"RUN\n## In /home/hidden\nRUN":                                          {"", "heading: heading 1"},
		"## " + a + "hidden 1" + z + "\nRUN\n## " + a + "hidden 2" + z + "\nRUN": {
			"heading variant: heading variant 1", "heading variant: heading variant 2",
		},
		"## A hidden\nIt is so.\nFENCE\nTIMINGS\nFENCE\n## B hidden\nIt is so.\nFENCE\nTIMINGS\nFENCE": {"heading: heading 1", "heading: heading 2"},
	} {
		got, headings := settingsOf(readFilled(t, text)), headingsOf(t, text)
		if !slices.Equal(got, want) || strings.Contains(strings.Join(headings, ""), "hidden") {
			t.Errorf("%q gives %q under %q, want %q", text, got, headings, want)
		}
	}
}

func TestNoPromptOrReplyIsAHeading(t *testing.T) {
	for _, above := range []string{
		"Paris", "**Paris**", "## Summary\nThe sky is blue.", "It goes like this.\n### The end", ">>> hello", "> hello", ">>> Which came first?\nBefore",
		"$ ollama run small --verbose hi\n=== Greeting ===", "Here is a poem.\n--- Night ---\nThe moon is up.", "## Install\nFENCEsh\n$ make\nFENCE",
		"FENCEpython\n# add them up\nFENCE",
	} {
		if got := headingsOf(t, above+"\n\nTIMINGS"); got[0] != "" {
			t.Errorf("%q gives the heading %q", above, got[0])
		}
	}
}

func TestNoToolsOwnLineIsAHeading(t *testing.T) {
	eachSample(t, func(t *testing.T, _, text string) {
		if got := headingsOf(t, text+"\nTABLE"); strings.Join(got, "") != "" {
			t.Errorf("got the headings %q", got)
		}
	})
}

func TestTheBoxesOfAManual(t *testing.T) {
	box := func(title, content string) string {
		return "??? info \"" + title + "\"\n    FENCE\n    " + strings.ReplaceAll(content, "\n", "\n    ") + "\n    FENCE\n\n"
	}
	run := strings.TrimSpace(sample(t, "vllm.txt"))
	text := "## Engines\n\nvLLM\n" + box("Script", "vllm serve a") + box("Result", run) +
		"Broken\n" + box("Script", "vllm serve b") + box("Result", "# ValueError: no such layer") +
		"Other\n" + box("Script", "trtllm-serve c") + box("Result", "# OSError: retrying\n"+run) +
		"## Loads\n\n" + box("Stock", "# short\n"+run+"\n# long\n"+run) + box("Tuned", "# short\n"+run)
	want := []string{
		"Engines > vLLM", "Engines > Other", "Loads > Stock > short", "Loads > Stock > long", "Loads > Tuned > short",
	}
	if got := headingsOf(t, text); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	checkSettings(t, gives(text, "model: a; server: vllm", "model: c; server: trtllm-serve", "", "", ""))
}
