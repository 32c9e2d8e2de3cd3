package report

import (
	"encoding/json"
	"math/big"
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// Programs depend on these keys: add to them, but change none.
type (
	jsonComparison struct {
		Results    []jsonResult `json:"results"`
		Comparison []jsonRatio  `json:"comparison"`
		Link       string       `json:"link"`
	}
	jsonResult struct {
		Label         string                            `json:"label,omitempty"`
		Title         string                            `json:"title,omitempty"`
		Source        string                            `json:"source,omitempty"`
		Mode          string                            `json:"mode"`
		Settings      map[string]string                 `json:"settings,omitempty"`
		Values        map[metrics.ID]jsonValue          `json:"values"`
		Phases        []jsonPhase                       `json:"phases,omitempty"`
		Distributions map[metrics.ID]map[string]float64 `json:"distributions,omitempty"`
		Printed       []jsonPrinted                     `json:"printed"`
		Warnings      []metrics.Warning                 `json:"warnings"`
		Errors        []result.Problem                  `json:"errors"`
		Notes         []string                          `json:"notes,omitempty"`
		Link          string                            `json:"link"`
	}
	jsonValue struct {
		Value *float64      `json:"value"`
		Unit  string        `json:"unit,omitempty"`
		Basis metrics.Basis `json:"basis,omitempty"`
		Note  string        `json:"note,omitempty"`
		jsonSpread
	}
	jsonSpread struct {
		SD      *float64  `json:"sd,omitempty"`
		Samples []float64 `json:"samples,omitempty"`
	}
	jsonPhase struct {
		Phase   metrics.ID `json:"phase"`
		Seconds *float64   `json:"seconds"`
	}
	jsonPrinted struct {
		Label  string     `json:"label"`
		Value  *float64   `json:"value"`
		Unit   string     `json:"unit"`
		Metric metrics.ID `json:"metric,omitempty"`
		Note   string     `json:"note"`
		jsonSpread
	}
	jsonRatio struct {
		Index        int        `json:"index"`
		Metric       metrics.ID `json:"metric"`
		Ratio        *float64   `json:"ratio"`
		PrintedRatio *float64   `json:"printed_ratio,omitempty"`
		Better       string     `json:"better"`
		Estimated    bool       `json:"estimated"`
	}
)

// comparisonJSON puts the baseline first.
func (r Report) comparisonJSON() jsonComparison {
	out := jsonComparison{Comparison: []jsonRatio{}, Link: r.fragment()}
	for i, entry := range slices.Concat(r.Entries[r.Baseline:r.Baseline+1], r.Entries[:r.Baseline], r.Entries[r.Baseline+1:]) {
		out.Results = append(out.Results, entry.toJSON())
		for _, ratio := range entry.Against.Ratios {
			out.Comparison = append(out.Comparison,
				jsonRatio{i, ratio.Metric, float(ratio.Amount), float(ratio.Printed), string(ratio.Metric.Direction()), ratio.Estimated})
		}
	}
	return out
}

// JSON is the entry as it stands among a report's results.
func (e Entry) JSON() string { return encode(e.toJSON(), "") }

func (e Entry) toJSON() jsonResult {
	out := jsonResult{
		Label: result.Plain(e.Read.Label), Title: e.Title, Source: result.Plain(e.Tool.Source), Mode: result.Plain(string(e.Mode)),
		Settings: map[string]string{}, Values: map[metrics.ID]jsonValue{}, Distributions: map[metrics.ID]map[string]float64{},
		Printed: []jsonPrinted{}, Warnings: e.AllWarnings(), Errors: append([]result.Problem{}, e.Problems...),
		Notes: e.readersRemarks(), Link: e.fragment(),
	}
	for _, warning := range e.Shown.Warnings { // Programs look for these among the notes.
		if warning.Detail != "" {
			out.Notes = append(out.Notes, result.Plain(warning.Detail))
		}
	}
	for _, setting := range e.Shown.Settings {
		out.Settings[result.Plain(setting.Name)] = result.Plain(setting.Text)
	}
	for _, id := range e.Listed() {
		value := e.Values[id]
		out.Values[id] = jsonValue{Note: value.Note}
		if value.Known() {
			out.Values[id] = jsonValue{float(result.InUnit(id, value.Amount)), id.Unit(), value.Basis, value.Note, spreadOf(id, e.Spread(id))}
		}
	}
	for _, phase := range e.Phases {
		out.Phases = append(out.Phases, jsonPhase{phase.ID, float(phase.Seconds)})
	}
	for _, d := range e.Shown.Distributions {
		figures := map[string]float64{}
		if d.Count > 0 {
			figures["count"] = float64(d.Count)
		}
		for i, name := range result.StatisticNames {
			if d.Figures[i].Known() {
				figures[name] = *inUnit(d.ID, d.Figures[i])
			}
		}
		out.Distributions[d.ID] = figures
	}
	for _, p := range e.Figures {
		id := p.Measure()
		out.Printed = append(out.Printed, jsonPrinted{p.Label, float(result.InUnit(id, p.Amount)), id.Unit(), p.Metric(), p.Note, spreadOf(id, p.Spread)})
	}
	return out
}

func spreadOf(id metrics.ID, spread *result.Spread) (out jsonSpread) {
	if spread != nil {
		out.SD = inUnit(id, spread.SD)
		for _, sample := range spread.Samples {
			out.Samples = append(out.Samples, *inUnit(id, sample))
		}
	}
	return out
}

func inUnit(id metrics.ID, n quantity.Number) *float64 {
	if !n.Known() {
		return nil
	}
	return float(result.InUnit(id, n.Rat()))
}

func float(amount *big.Rat) *float64 {
	if amount == nil {
		return nil
	}
	return new(quantity.Float(amount))
}

func encode(value any, indent string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, "  ")
	if err := encoder.Encode(value); err != nil {
		panic(err) // The limits on input keep every amount finite.
	}
	return strings.TrimSuffix(out.String(), "\n")
}
