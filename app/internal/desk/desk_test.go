package desk_test

import (
	"testing"

	"tokenrate/app/internal/desk"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

func expect(t *testing.T, d *desk.Desk, tokens string) {
	t.Helper()
	if got := link.Spell(d.Current())["tokens"]; got != tokens {
		t.Errorf("the tokens are %s, want %s", got, tokens)
	}
}

func TestModesKeepWhatWasTyped(t *testing.T) {
	d := desk.New()
	d.Edit("tokens", "7")
	d.SwitchMode(metrics.Run)
	expect(t, d, "1000")
	d.Edit("tokens", "bad")
	d.SwitchMode(metrics.Single)
	expect(t, d, "7")
	d.SwitchMode(metrics.Run)
	expect(t, d, "bad")
	d.Reset()
	expect(t, d, "1000")
	d.SwitchMode(metrics.Single)
	expect(t, d, "101")
	if commands := d.Outbox(); commands != nil {
		t.Errorf("with no summary, it sent %v", commands)
	}
}

func TestAnUnknownModeKeepsItsNumbersWhenOneIsPicked(t *testing.T) {
	d := desk.New()
	d.Open(link.Keys{"mode": "batch", "tokens": "5"}.Open(), 0)
	d.SwitchMode(metrics.Run)
	expect(t, d, "5")
}

func TestAResultLeavesItsNameWithTheSummary(t *testing.T) {
	d := desk.New()
	d.SetSummary(true)
	d.Open(link.Keys{"tokens": "5", "label": "old"}.Open(), 1)
	d.SetSummary(false)
	if l := link.To(link.Spell(d.Current())); l.IsSummary() || d.Editing() != 0 {
		t.Errorf("got %s", l)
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

func TestLimitsSurviveDroppingTheFileAgain(t *testing.T) {
	run := func() *result.Result {
		r := link.Keys{"mode": "run", "source": "table", "requests": "2", "elapsed": "4", "latency_count": "2"}.Open()
		r.Requests = []metrics.Request{{Latency: 1, Tokens: 5}, {Latency: 3, Tokens: 5}}
		return r
	}
	d := desk.New()
	d.Offer(run())
	d.Edit("slo_latency", "1500ms")
	d.Open(link.Spell(d.Current()).Open(), 0) // A reload loses the requests.
	d.Offer(run())
	if keys := link.Spell(d.Current()); keys["slo_latency"] != "1500ms" || keys["good"] != "1" {
		t.Errorf("got %v", keys)
	}
}
