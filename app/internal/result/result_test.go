package result_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"strings"
	"testing"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

func open(t *testing.T, fragment string) *result.Result {
	t.Helper()
	l, err := link.Parse(fragment)
	if err != nil {
		t.Fatal(err)
	}
	return l.Open()[0]
}

func TestSharedCases(t *testing.T) {
	content, err := os.ReadFile("../../../../shared/cases/calculator.json")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("there is no ../shared")
	}
	var file struct {
		Cases []struct {
			Name, Error string
			Input       link.Keys
			Shows       map[metrics.ID]string
		}
	}
	if err := json.Unmarshal(content, &file); err != nil || len(file.Cases) == 0 {
		t.Fatal("no cases:", err)
	}
	for _, c := range file.Cases {
		o := c.Input.Open().Evaluate()
		for id, want := range c.Shows {
			got := ""
			if value := o.Values[id]; value.Known() {
				got = quantity.Round(result.InUnit(id, value.Amount))
			}
			if got != want {
				t.Errorf("%s: %s shows %q, want %q", c.Name, id, got, want)
			}
		}
		if len(o.Problems) != min(len(c.Error), 1) || c.Error != "" && o.Problem(c.Error) == nil {
			t.Errorf("%s: errors %v, want one on %q", c.Name, o.Problems, c.Error)
		}
	}
}

func TestErrorsStandAtTheLinksKeys(t *testing.T) {
	o := open(t, "mode=run&elapsed=5&mean_latency=5001&gpus=two").Evaluate()
	if len(o.Problems) != 2 || o.Problem("mean_latency") == nil || !strings.HasPrefix(o.Problem("gpus").Message, "GPUs must be a whole number") {
		t.Errorf("problems: %v", o.Problems)
	}
}

func TestFormulaHoldsUnroundedInputs(t *testing.T) {
	words, numbers := open(t, "tokens=190&elapsed=4409.816ms&ttft=0.65827").Evaluate().Formula(metrics.DecodeRate)
	if words != "(output tokens − 1) / (elapsed time − TTFT)" || numbers != "(190 − 1) / (4.409816 s − 0.65827 s)" {
		t.Errorf("%s = %s", words, numbers)
	}
}

func TestAWarningAboutAReportedRateEndsOnceItIsComputed(t *testing.T) {
	s := open(t, "mode=run&source=x&output_throughput=29&warn=logging-window")
	s = s.Edit("tokens", "100")
	if len(s.Evaluate().Warnings) != 1 {
		t.Error("the reported rate still stands, and so must its warning")
	}
	s = s.Edit("elapsed", "2")
	if o := s.Evaluate(); len(o.Warnings) != 0 || o.Values[metrics.OutputThroughput].Amount.RatString() != "50" {
		t.Errorf("got %v with %v", o.Values[metrics.OutputThroughput].Amount, o.Warnings)
	}
}

func TestGoodput(t *testing.T) {
	nan := math.NaN()
	requests := []metrics.Request{{Start: 0, TTFT: nan, Latency: 1, Tokens: 5}, {Start: 1, TTFT: nan, Latency: 3, Tokens: 5}}
	goodput := func(key, text string) (metrics.Value, *result.Problem) {
		run := open(t, "mode=run&source=table&tokens=10&requests=2&elapsed=4&latency_count=2")
		run.Requests = requests
		o := run.Edit(key, text).Evaluate()
		return o.Values[metrics.Goodput], o.Problem(key)
	}
	if value, _ := goodput("slo_latency", "1000ms"); !value.Known() || value.Amount.RatString() != "1/4" {
		t.Errorf("one good request in 4 s gave %+v", value)
	}
	for key, text := range map[string]string{"slo_latency": "soon", "slo_ttft": "1"} {
		if value, problem := goodput(key, text); value.Known() || problem == nil {
			t.Errorf("%s=%s cannot be checked, but gave %+v and %v", key, text, value, problem)
		}
	}
}

func TestAPrintedFigureDiffersBeyondItsRounding(t *testing.T) {
	for printed, want := range map[string]bool{"49.8": false, "49.75": false, "49.76": true, "50": true} {
		o := link.Keys{"source": "ollama", "tokens": "2000", "elapsed": "40.2", "printed_output_throughput": printed}.Open().Evaluate()
		if got := o.Differs(o.Figures[0]); got != want {
			t.Errorf("%s beside 49.751 differs: got %v", printed, got)
		}
	}
}
