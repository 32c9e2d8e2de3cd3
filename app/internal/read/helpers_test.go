package read

import (
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
)

func contents(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func mustRead(t testing.TB, text string) []*result.Result {
	t.Helper()
	results, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v, from\n%.300s", err, text)
	}
	return results
}

// links spells out all that some text's results hold, or its error. It leaves out which lines they name.
func links(text string) string {
	results, err := Read(strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, r := range results {
		all = append(all, link.To(link.Spell(r)).String())
	}
	return lineNumbers.ReplaceAllString(strings.Join(all, "\n"), "line+N")
}

var lineNumbers = regexp.MustCompile(`line\+\d+`)

func warningCodes(o *result.Outcome) []string {
	var codes []string
	for _, warning := range o.Warnings {
		codes = append(codes, warning.Code)
	}
	slices.Sort(codes)
	return codes
}

func evaluate(results []*result.Result) []*result.Outcome {
	var outcomes []*result.Outcome
	for _, r := range results {
		outcomes = append(outcomes, r.Evaluate())
	}
	return outcomes
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*want }

// remarks is all that a result says in words.
func remarks(r *result.Result) string {
	said := slices.Clone(r.Notes)
	for _, warning := range r.Evaluate().Warnings {
		said = append(said, warning.Message)
	}
	return strings.Join(said, " ")
}
