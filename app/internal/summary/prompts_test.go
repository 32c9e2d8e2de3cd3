package summary_test

import (
	"fmt"
	"testing"

	"tokenrate/app/internal/summary"
)

func TestBuildsThatDecodeAlikeAreRankedByTheirPrompts(t *testing.T) {
	build := func(name string, promptRate, decodeRate float64) *summary.Source {
		return file(name+".md", test(t, "model:m", fmt.Sprintf("prompt_tokens=512&prompt_rate=%v&decode_rate=%v", promptRate, decodeRate)))
	}
	level := collect(build("a", 1000, 60), build("b", 1500, 60.2), build("c", 300, 60.9)).Summarise()
	says(t, level, "b has the highest prompt rate, at 1500 tokens/s: 50.0% ahead of a; all decode within 2% of each other.")
	apart := collect(build("a", 1000, 60), build("b", 1500, 50), build("c", 300, 90)).Summarise()
	says(t, apart, "c is fastest, at 90.0 tokens/s")
}
