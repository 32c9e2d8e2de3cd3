package link

import (
	"strconv"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// Spell gives the keys of what is on show. Where edits have changed a key, what
// was read stands beside it, so that they can still be undone.
func Spell(r *result.Result) Keys {
	shown := r.Edited()
	k := spell(shown)
	if r.Tool == nil && shown == r {
		return k
	}
	for _, field := range result.Inputs(r.Mode) {
		if r.IsTyped(field) {
			k.list(typedKey, field.Key)
		}
	}
	if shown == r {
		return k
	}
	unedited := *r
	unedited.Edits = nil
	read := spell(&unedited)
	for key, text := range read {
		if k[key] != text {
			k[readPrefix+key] = text
		}
	}
	if k.has(estimatedKey) && !read.has(estimatedKey) {
		k[readPrefix+estimatedKey] = ""
	}
	return k
}

func spell(r *result.Result) Keys {
	k := Keys{ModeKey: string(r.Mode)}
	for key, text := range r.Edits { // Those that the mode does not take are passed on too.
		k.put(key, text)
	}
	for _, field := range result.Inputs(r.Mode) {
		k.put(field.Key, r.Text(field))
		switch r.Value(field.ID).Basis {
		case metrics.Estimated:
			k.list(estimatedKey, field.Key)
		case metrics.Derived:
			k.list(derivedKey, field.Key)
		case metrics.Reported:
		}
	}
	if r.Tool != nil {
		k[SourceKey] = r.Tool.Source
		k.put(FormatKey, r.Tool.Format)
	}
	if r.Kept {
		k[result.LabelKey] = r.Label
	}
	delete(k, result.SettingsKey)
	k.put(result.SettingsKey, r.Settings.Listed().Spell(""))
	k.put(notesKey, strings.Join(r.Notes, "\n"))
	for _, warning := range r.Warnings {
		k.list(warnKey, string(warning.Code))
		k.put(detailKey(warning.Code), warning.Detail)
	}
	for _, figure := range r.Printed {
		k.spellFigure(figure)
	}
	for _, d := range r.Distributions {
		if d.Count > 0 {
			k[statisticKey(d.ID, countName)] = strconv.Itoa(d.Count)
		}
		for i, name := range result.StatisticNames {
			k.put(statisticKey(d.ID, name), d.Figures[i].Write(quantity.Kind{Unit: d.ID.Unit()}))
		}
	}
	return k
}

func (k Keys) spellFigure(figure result.Figure) {
	name, kind := string(figure.Key), result.FigureKind(figure.Key)
	k[printedPrefix+name] = figure.Amount.Write(kind)
	if figure.Spread == nil {
		return
	}
	k.put(sdPrefix+name, figure.Spread.SD.Write(kind))
	for _, sample := range figure.Spread.Samples {
		k.list(samplesPrefix+name, sample.Write(kind))
	}
}
