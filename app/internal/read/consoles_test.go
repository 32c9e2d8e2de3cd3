package read

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tokenrate/metrics"
)

func TestAConsoleInAJSONString(t *testing.T) {
	console := strconv.Quote(sample(t, "vllm.txt"))
	results := mustRead(t, `{"ok": true, "stdout": `+console+`}`)
	if got, want := links(`{"ok": true, "stdout": `+console+`}`), links(sample(t, "vllm.txt")); len(results) != 1 || got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	checkSettings(t,
		gives(`[{"tp": 1, "date": "2026-01-05", "log": `+console+`}, {"tp": 2, "log": `+console+`}]`, "tp: 1", "tp: 2"),
		gives(runWith(1, `"backend": "x", "log": `+console), "backend: x"),
	)
	keyed := `{"old": {"log": ` + console + `}, "new": {"log": ` + console + `}}`
	if got := headingsOf(t, keyed); !slices.Equal(got, []string{"old > log", "new > log"}) {
		t.Errorf("got the headings %q", got)
	}
	for _, text := range []string{`{"content": ` + console + `}`, `{"stdout": ` + strconv.Quote(sample(t, "ollama.txt")) + `}`} {
		if results, _ := Read(strings.NewReader(text)); results != nil {
			t.Errorf("%s was read", text)
		}
	}
}

func inJSON(t *testing.T, value any) string {
	t.Helper()
	written, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(written)
}

type object = map[string]any

func TestAConsoleInAListOfLines(t *testing.T) {
	console := sample(t, "vllm.txt")
	for _, lines := range [][]string{strings.Split(console, "\n"), strings.SplitAfter(console, "\n")} {
		if got, want := links(inJSON(t, object{"stdout": lines})), links(console); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if results, _ := Read(strings.NewReader(inJSON(t, object{"response": lines}))); results != nil {
			t.Error("a reply was read")
		}
		checkSettings(t, gives(runWith(1, `"backend": "x", "log": `+inJSON(t, lines)), "backend: x"))
	}
}

func TestANotebookIsReadAsOnePage(t *testing.T) {
	const header = "| model | test | t/s |\n| --- | --- | --- |\n"
	code := func(source string, printed ...string) object {
		outputs := []object{}
		for _, part := range printed {
			lines := slices.Collect(strings.Lines(part))
			outputs = append(outputs, object{"name": "stdout", "output_type": "stream", "text": lines})
		}
		return object{"cell_type": "code", "outputs": outputs, "source": slices.Collect(strings.Lines(source))}
	}
	heading := func(source string) object { return object{"cell_type": "markdown", "source": source} }
	results := mustRead(t, inJSON(t, object{"nbformat": 4, "cells": []object{
		code("!ollama run small --verbose", sample(t, "ollama.txt")),
		heading("## Near"),
		code("# Go\n!./llama-bench \\\n --numa isolate", header, "| small | tg 512 | 40.00 ± 0.10 |\n"),
		heading("## Far"),
		code("%%bash\n./llama-bench --numa distribute", header+"| small | tg 512 | 25.00 ± 0.10 |\n"),
		code("expected = '''\n" + header + "| small | tg 512 | 99.00 ± 0.10 |\n'''"),
	}}))
	var got []string
	for _, r := range results {
		rate := strconv.FormatFloat(r.Amount(metrics.DecodeRate).Float(), 'f', -1, 64)
		got = append(got, strings.Join(append(r.Headings, r.Settings.Get("test"), r.Settings.Get("numa"), rate), " "))
	}
	if want := []string{"Near tg512 isolate 40", "Far tg512 distribute 25"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAConsoleThatIsTooLongIsNamed(t *testing.T) {
	console := sample(t, "vllm.txt")
	long := strings.Repeat("The server is starting.\n", 200_000) + console
	cell := func(printed string) object {
		return object{"cell_type": "code", "outputs": []object{{"output_type": "stream", "text": printed}}}
	}
	for _, value := range []any{
		[]object{{"log": console}, {"log": long}},
		object{"cells": []object{cell(console), cell(long)}},
	} {
		results := mustRead(t, inJSON(t, value))
		if said := remarks(results[0]); len(results) != 1 || !strings.Contains(said, "too long to be read inside a string") {
			t.Errorf("got %d results, and %q", len(results), said)
		}
	}
}
