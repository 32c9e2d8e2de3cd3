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
	d.UndoReset()
	expect(t, d, "bad")
	d.Reset()
	d.SwitchMode(metrics.Single)
	expect(t, d, "7")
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

func TestAnEstimateStartsFromTheResultOnShow(t *testing.T) {
	d := desk.New()
	takes := func(seconds string) {
		t.Helper()
		if got := d.Current().Evaluate().Values[metrics.Elapsed]; !got.Known() || got.Amount.FloatString(2) != seconds {
			t.Errorf("%v takes %v, want %s s", link.Spell(d.Current()), got.Amount, seconds)
		}
	}
	d.SwitchMode(metrics.Estimate)
	takes("11.00")
	d.SwitchMode(metrics.Single)
	for key, text := range map[string]string{"tokens": "200", "elapsed": "10", "ttft": "2"} {
		d.Edit(key, text)
	}
	d.SwitchMode(metrics.Estimate)
	takes("10.00")
	d.Edit("tokens", "500")
	takes("22.06")

	d.SwitchMode(metrics.Single)
	d.Edit("ttft", "6") // 199 gaps in 4 s
	d.SwitchMode(metrics.Estimate)
	takes("16.03")

	d.Open(link.Keys{"decode_rate": "40"}.Open(), 0)
	d.SwitchMode(metrics.Estimate)
	if s := link.Spell(d.Current()); s["decode_rate"] != "40" || s["ttft"] != "" {
		t.Errorf("a lone rate was projected as %v", s)
	}
}

func TestAnEstimateKeepsTheWarningsUntilItsRateIsTypedOver(t *testing.T) {
	d := desk.New()
	d.Edit("tokens", "5")
	d.SwitchMode(metrics.Estimate)
	d.Edit("tokens", "900")
	reopened := link.Spell(d.Current()).Open()
	if warnings := reopened.Evaluate().Warnings; len(warnings) != 1 || warnings[0].Code != "few-tokens" {
		t.Errorf("the warnings are %v", warnings)
	}
	if warnings := reopened.Edit("decode_rate", "30").Evaluate().Warnings; warnings != nil {
		t.Errorf("with another rate, the warnings are %v", warnings)
	}
}

func TestParkedModesComeBack(t *testing.T) {
	d := desk.New()
	d.Edit("tokens", "7")
	d.SwitchMode(metrics.Run)
	reloaded := desk.New()
	reloaded.Open(d.Current(), 0)
	reloaded.Unpark(d.Parked())
	reloaded.SwitchMode(metrics.Single)
	expect(t, reloaded, "7")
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
