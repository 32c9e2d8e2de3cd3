package read

import (
	"slices"
	"strings"
	"testing"
)

// headingsOf reads a text in which TABLE, RUN and TIMINGS each stand for one result of their own.
func headingsOf(t *testing.T, text string) (headings []string) {
	t.Helper()
	text = strings.NewReplacer(
		"TABLE", "| model | test | t/s |\n| --- | --- | --- |\n| small | tg64 | 45.00 ± 0.20 |",
		"RUN", strings.TrimSpace(sample(t, "vllm.txt")),
		"TIMINGS", "total duration: 3s\neval count: 101 token(s)\neval duration: 2s\neval rate: 50.50 tokens/s",
		"FENCE", "```",
	).Replace(text)
	for _, r := range mustRead(t, text+"\n") {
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
