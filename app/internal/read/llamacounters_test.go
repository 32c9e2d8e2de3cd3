package read

import (
	"strings"
	"testing"
)

// These are no ordinary samples: with the lines above it left out, such a perf
// block cannot be told from a reply's.
func TestPerfBlocksOfOtherProgramsAreNoResults(t *testing.T) {
	reply := sample(t, "llama-cpp-cli.txt")
	for name, want := range map[string][]string{
		"speculative.txt":   {"llama-cpp tokens=101 decode_rate~50"},
		"batched-bench.txt": {"llama-batched-bench tokens=100", "llama-batched-bench tokens=400"},
	} {
		t.Run(name, func(t *testing.T) {
			text := sample(t, "counters/"+name)
			checkResults(t, text, want...)
			checkResults(t, text+reply, append(want, "llama-cpp tokens~201")...)
			checkNoise(t, text, "quote", "compose, time", "unknown prefix", "colour", "double spacing", "CRLF")
		})
	}
}

func TestAPerfBlockOfOtherProgramsAloneIsRefused(t *testing.T) {
	for _, above := range []string{"draft:\n\n", "target:\n", "Cache misses:      0\n\n"} {
		results, err := Read(strings.NewReader(above + sample(t, "llama-cpp-cli.txt")))
		if err == nil || !strings.Contains(err.Error(), "not those of a reply") {
			t.Errorf("under %q it gives %v, %v", above, results, err)
		}
	}
}
