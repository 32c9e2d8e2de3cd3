//go:build !js

package cli_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")

// The manual's transcripts are replayed. "cat FILE" makes that file, and "…" stands for any lines.
func TestTheManualShowsWhatIsPrinted(t *testing.T) {
	for _, page := range []string{"README.md", "docs/command-line.md"} {
		text, err := os.ReadFile("../../../" + page)
		blocks := consoleBlock.FindAllStringSubmatch(string(text), -1)
		if err != nil || len(blocks) == 0 {
			t.Fatalf("%s has no transcript: %v", page, err)
		}
		for _, block := range blocks {
			replay(t, block[1])
		}
	}
}

func replay(t *testing.T, transcript string) {
	files := map[string]string{}
	for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(transcript, -1)[1:] {
		call, shown, _ := strings.Cut(step, "\n")
		if name, ok := strings.CutPrefix(call, "cat "); ok {
			files[name] = shown
			continue
		}
		call, input, _ := strings.Cut(call, " < ")
		printed, _, _ := run(t, files[input], strings.Fields(call)[1:]...)
		if !regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(shown), "…\n", ".*") + "$").MatchString(printed) {
			t.Errorf("%s printed:\n%s\nThe manual shows:\n%s", call, printed, shown)
		}
	}
}
