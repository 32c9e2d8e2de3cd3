package read

import (
	"strings"
	"testing"
)

func TestAnUnreadInputShowsWhetherItHasSpeeds(t *testing.T) {
	for input, want := range map[string]bool{
		"BenchmarkWarm/small-16  3  264.3 gen_tok/s\n":       true,
		"machine,tok/s\nsmall,12.5\nlarge,40.1\nhuge,77.0\n": true,
		"speed = 0.0\nprint(f\"{speed:.2f} tok/s\")\n":       false,
		"second,watts\n1,250.5\n2,251.5\n3,249.0\n4,252.1\n": false,
	} {
		if reading, err := (Options{}).Read(strings.NewReader(input)); err == nil || reading.ShowsSpeed != want {
			t.Errorf("%q: %v, %v", input, reading.ShowsSpeed, err)
		}
	}
}
