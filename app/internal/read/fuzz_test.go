package read

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"tokenrate/app/internal/link"
)

// Any input gives a refusal, or results that come back whole from their links.
func FuzzRead(f *testing.F) {
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		results, err := Read(strings.NewReader(text))
		if (err == nil) != (len(results) > 0) {
			t.Fatalf("got %d results and %v", len(results), err)
		}
		for _, r := range results {
			r.Evaluate()
			address := link.To(link.Spell(r)).String()
			reopened, err := link.Parse(address)
			if err != nil {
				t.Fatal(err)
			}
			if again := link.To(link.Spell(reopened.Open()[0])).String(); again != address {
				t.Fatalf("%s reopens as\n%s", address, again)
			}
		}
	})
}
