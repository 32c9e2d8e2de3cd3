//go:build !js

package cli_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// testdata/d118669.txt holds what that release answered, and is never edited.
// A paragraph names an input, and then has a line of words for each result.
// Later releases may say more, but must say each of those words.
func TestReleasedAnswersStillHold(t *testing.T) {
	for paragraph := range strings.SplitSeq(strings.TrimSpace(contents(t, "testdata/d118669.txt")), "\n\n") {
		input, answers, _ := strings.Cut(paragraph, "\n")
		stdin, args := callFor(t, input)
		if flags, ok := strings.CutPrefix(answers, "with "); ok {
			flags, answers, _ = strings.Cut(flags, "\n")
			args = append(args, strings.Fields(flags)...)
		}
		if input == nowSplit {
			args = append(args, "--by", "none")
		}
		stdout, stderr, _ := run(t, stdin, append(args, "--json")...)
		if strings.Contains(input, nowAsked) && strings.Contains(stderr, "--map completed=stop") {
			continue
		}
		got, want := answersIn(t, stdout), strings.Split(answers, "\n")
		if len(got) != len(want) {
			t.Errorf("%s\ngives %d results, want %d. %s", input, len(got), len(want), stderr)
			continue
		}
		for i, words := range want {
			lost := slices.DeleteFunc(strings.Fields(words), func(word string) bool { return slices.Contains(got[i], word) || isCorrected(input, got[i], word) })
			if len(lost) > 0 {
				t.Errorf("%s\nno longer gives %s, but %s", input, lost, got[i])
			}
		}
	}
}

// nowAsked was counted as a failed request, for a status that was not understood.
const nowAsked = `status\n5,1,stop`

// nowSplit has two models, whose pool describes neither. It is still given to those who ask for it.
const nowSplit = `text "model,tokens,latency\na,5,1\nb,5,2\n"`

// corrections lists the released answers that were wrong: a part of the input, the
// start of each word that has gone, and a word that stands in their place.
var corrections = []struct{ input, gone, instead string }{
	// These rates were worked out, and not printed.
	{"eval_count", "printed:eval_rate=", "source:ollama"},
	{"eval duration: 2s\\n\"", "printed:eval_rate=50.5", "source:ollama"},
	{"file ollama", "printed:eval_rate=", "source:ollama"},
	{"", "printed:completion_tokens_/_completion_time=", "source:groq"},
	{"", "printed:completion_tokens_/_completion_time=", "source:cerebras"},
	// Engine 1 was busy in only one of the two intervals: (150 + 140) / 2.
	{"", "output_throughput~170", "output_throughput~145"},
	// GuideLLM's duration holds the time of a request whose tokens are not counted.
	{"", "elapsed=5 output_throughput=> request_throughput=> concurrency=> goodput=>", "elapsed=>4.125"},
	{`incomplete\": 1`, "elapsed=5 request_throughput=>", "elapsed?"},
}

func isCorrected(input string, got []string, word string) bool {
	for _, c := range corrections {
		isGone := slices.ContainsFunc(strings.Fields(c.gone), func(start string) bool { return strings.HasPrefix(word, start) })
		if isGone && strings.Contains(input, c.input) && slices.Contains(got, c.instead) && !strings.HasPrefix(input, "link") {
			return true
		}
	}
	return false
}

func callFor(t *testing.T, input string) (stdin string, args []string) {
	switch kind, rest, _ := strings.Cut(input, " "); kind {
	case "link":
		return "", []string{"calc", rest}
	case "file":
		return contents(t, "../read/testdata/"+rest), []string{"read"}
	default:
		text, err := strconv.Unquote(rest)
		if err != nil {
			t.Fatal(rest, err)
		}
		return text, []string{"read"}
	}
}

func contents(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// A published is one of the results that --json prints.
type published struct {
	Mode, Source, Label, Title, Link string

	Values map[string]struct {
		Value *float64
		Basis string
	}
	Phases []struct {
		Phase   string
		Seconds float64
	}
	Distributions map[string]map[string]float64
	Printed       []struct {
		Label string
		Value float64
	}
	Warnings []struct{ Code, Message string }
	Errors   []struct{ Key string }
}

func resultsIn(t *testing.T, stdout string) []published {
	t.Helper()
	var report struct{ Results []published }
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatalf("%v in %s", err, stdout)
	}
	return report.Results
}

func answersIn(t *testing.T, stdout string) (answers [][]string) {
	for _, r := range resultsIn(t, stdout) {
		answers = append(answers, r.words())
	}
	return answers
}

func (r published) words() (words []string) {
	add := func(format string, args ...any) {
		words = append(words, strings.ReplaceAll(fmt.Sprintf(format, args...), " ", "_"))
	}
	for key, text := range map[string]string{"mode": r.Mode, "source": r.Source, "label": r.Label, "title": r.Title} {
		add("%s:%s", key, text)
	}
	for id, v := range r.Values {
		if v.Value == nil {
			add("%s?", id)
		} else {
			add("%s%s%.9g", id, map[string]string{"reported": "=", "derived": "=>", "estimated": "~"}[v.Basis], *v.Value)
		}
	}
	for _, p := range r.Phases {
		add("phase.%s=%.9g", p.Phase, p.Seconds)
	}
	for id, figures := range r.Distributions {
		for name, figure := range figures {
			add("%s.%s=%.9g", id, name, math.Round(figure*1e9)/1e9)
		}
	}
	for _, p := range r.Printed {
		add("printed:%s=%.9g", p.Label, p.Value)
	}
	for _, w := range r.Warnings {
		add("!%s", w.Code)
	}
	for _, e := range r.Errors {
		add("error:%s", e.Key)
	}
	slices.Sort(words)
	return words
}
