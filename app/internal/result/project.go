package result

import (
	"math/big"

	"tokenrate/app/internal/quantity"
	"tokenrate/metrics"
)

// Project starts an estimate from a measurement's wait, rates and warnings. What the
// measurement does not tell stays blank, but for the length, which is only a question.
func (o *Outcome) Project() *Result {
	r := &Result{Mode: metrics.Estimate, Edits: map[string]string{"tokens": "500"}}
	if tokens := o.Values[metrics.Tokens].Amount; o.Mode == metrics.Single && tokens != nil && tokens.Cmp(big.NewRat(1, 1)) > 0 && !o.Values[metrics.HiddenTokens].Known() {
		r.Edits["tokens"] = tokens.RatString()
	}
	for _, warning := range o.Warnings {
		if o.Values[metrics.DecodeRate].Known() && warning.Code != string(LoggingWindow) || warning.Code == "ttft-equals-elapsed" {
			r.Warn(Code(warning.Code), warning.Message)
		}
	}
	for _, id := range []metrics.ID{metrics.TTFT, metrics.DecodeRate, metrics.PromptRate} {
		value, kind := o.Values[id], KindOf(id, r.Mode)
		switch amount := quantity.FromRat(value.Amount).Written(); {
		case !amount.Known():
		case value.Basis == metrics.Estimated:
			r.Set(id, amount, metrics.Estimated)
		case r.Warnings != nil || amount.Write(kind) != quantity.Readable(kind, amount.Rat()): // An edit must be told from these.
			r.Set(id, amount, metrics.Derived)
		default:
			r.Edits[string(id)] = amount.Write(kind)
		}
	}
	return r
}

// addCarriedWarnings shows an estimate's warnings, which are those of its measurement, word for word.
func (o *Outcome) addCarriedWarnings() {
	for _, warning := range o.Shown.Warnings {
		if warning.Detail != "" {
			o.Warnings = append(o.Warnings, metrics.Warning{Code: Plain(string(warning.Code)), Message: "In the measurement: " + Plain(warning.Detail)})
		}
	}
}
