package desk_test

import (
	"strconv"
	"strings"
	"testing"

	"tokenrate/app/internal/desk"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// expect checks each result's tokens. [ ] marks the open one, * the baseline.
func expect(t *testing.T, d *desk.Desk, want string) {
	t.Helper()
	l, err := link.Parse(d.Link().String())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for i, s := range l.Results {
		text := s["tokens"]
		if i == l.Opened {
			text = "[" + text + "]"
		}
		if i == l.Baseline && i > 0 {
			text += "*"
		}
		got = append(got, text)
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the desk holds %v, want %s", got, want)
	}
}

func pasted(tokens ...int) (results []*result.Result) {
	for _, count := range tokens {
		results = append(results, link.Keys{"tokens": strconv.Itoa(count), "elapsed": "2", "source": "x"}.Open())
	}
	return results
}

func TestModesKeepWhatWasTyped(t *testing.T) {
	d := desk.New()
	d.Edit("tokens", "7")
	d.SwitchMode(metrics.Run)
	expect(t, d, "[1000]")
	d.Edit("tokens", "bad")
	d.SwitchMode(metrics.Single)
	expect(t, d, "[7]")
	d.SwitchMode(metrics.Run)
	expect(t, d, "[bad]")
	d.Reset()
	expect(t, d, "[1000]")
	d.SwitchMode(metrics.Single)
	expect(t, d, "[101]")
}

func TestAnUnknownModeKeepsItsNumbersWhenOneIsPicked(t *testing.T) {
	d := desk.New()
	d.Follow(link.To(link.Keys{"mode": "batch", "tokens": "5"}))
	d.SwitchMode(metrics.Run)
	expect(t, d, "[5]")
}

func TestNewInputGoesBesideAKeptResult(t *testing.T) {
	d := desk.New()
	d.Keep()
	d.Edit("tokens", "2")
	d.Edit("tokens", "20")
	expect(t, d, "101 [20]")
	d.Offer(pasted(30))
	expect(t, d, "101 [30]")
	d.Revise(0)
	d.Edit("tokens", "10")
	expect(t, d, "[10] 30")
	d.Offer(pasted(40))
	d.SetBaseline(1)
	expect(t, d, "10 30* [40]")
	d.Remove(0)
	expect(t, d, "30 [40]")
	d.EndComparison()
	expect(t, d, "[40]")
	if d.IsComparing() {
		t.Error("the comparison has not ended")
	}
}

func TestAFullComparisonLosesNothing(t *testing.T) {
	d := desk.New()
	d.Offer(pasted(1, 2, 3, 4, 5, 6, 7, 8, 9, 10))
	d.KeepOffered()
	expect(t, d, "1 2 3 4 5 6 7 [8]")
	d.Edit("tokens", "9")
	d.Keep()
	d.Offer(pasted(10))
	expect(t, d, "1 2 3 4 5 6 7 8 [10]")
	if compared := len(d.Report().Entries); compared != 8 {
		t.Errorf("%d results are compared", compared)
	}
	d.Remove(2)
	expect(t, d, "1 2 4 5 6 7 8 [10]")
}

func TestRatiosFollowEveryChange(t *testing.T) {
	d := desk.New()
	d.Keep()
	ratio := func(index int) string {
		if ratios := d.Report().Entries[index].Against.Ratios; len(ratios) > 0 {
			return ratios[0].Amount.RatString()
		}
		return "none"
	}
	var got []string
	for _, change := range []func(){
		func() { d.Edit("elapsed", "6") },
		func() { d.Edit("elapsed", "9") },
		func() { d.Revise(0); d.Edit("elapsed", "18") },
		func() { d.SetBaseline(1) },
	} {
		change()
		got = append(got, ratio(0)+" "+ratio(1))
	}
	if want := "none 1/2, none 1/3, none 2, 1/2 none"; strings.Join(got, ", ") != want {
		t.Errorf("throughput ratios: %v, want %s", got, want)
	}
}

func TestProjectGivesBackTheMeasuredTime(t *testing.T) {
	d := desk.New()
	d.Project(d.Current().Evaluate())
	if o := d.Current().Evaluate(); o.Mode != metrics.Estimate || o.Values[metrics.Elapsed].Amount.RatString() != "3" {
		t.Errorf("projected %v", link.Spell(o.Read))
	}
	d.Project(link.Keys{"decode_rate": "40"}.Open().Evaluate())
	if s := link.Spell(d.Current()); s["decode_rate"] != "40" || s["ttft"] != "" {
		t.Errorf("a lone rate was projected as %v", s)
	}
}

func TestEditsSurviveChoosingAndComparing(t *testing.T) {
	d := desk.New()
	d.Offer(pasted(1, 2, 3))
	d.Edit("tokens", "10")
	d.Choose(1)
	d.Edit("tokens", "20")
	d.Choose(0)
	expect(t, d, "[10]")
	d.KeepOffered()
	expect(t, d, "10 20 [3]")
	d.Revise(1)
	d.Undo()
	expect(t, d, "10 [2] 3")
}

func TestLimitsSurviveDroppingTheFileAgain(t *testing.T) {
	run := func() []*result.Result {
		r := link.Keys{"mode": "run", "source": "table", "requests": "2", "elapsed": "4", "latency_count": "2"}.Open()
		r.Requests = []metrics.Request{{Latency: 1, Tokens: 5}, {Latency: 3, Tokens: 5}}
		return []*result.Result{r}
	}
	d := desk.New()
	d.Offer(run())
	d.Edit("slo_latency", "1500ms")
	d.Follow(d.Link()) // A reload loses the requests.
	d.Offer(run())
	if keys := link.Spell(d.Current()); keys["slo_latency"] != "1500ms" || keys["good"] != "1" {
		t.Errorf("got %v", keys)
	}
}
