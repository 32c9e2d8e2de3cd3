package link

import (
	"maps"
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// Open gives the result that the keys spell. Whatever the rules for edits come to
// be, each of its fields holds the text that the link has.
func (k Keys) Open() *result.Result {
	o := opener{Keys: k.asRead(), r: &result.Result{Mode: k.Mode(), Edits: map[string]string{}}}
	r := o.r
	delete(o.Keys, ModeKey)
	delete(o.Keys, FactorsKey)
	r.Label, r.Kept = o.take(result.LabelKey), k.has(result.LabelKey)
	r.Settings = result.ParseSettings(o.take(result.SettingsKey))
	r.Notes = strings.FieldsFunc(o.take(notesKey), func(r rune) bool { return r == '\n' })
	if source := o.take(SourceKey); source != "" {
		r.Tool = tool.Find(source, o.take(FormatKey))
	}
	for _, code := range o.takeWords(warnKey) {
		r.Warn(result.Code(code), o.take(detailKey(result.Code(code))))
	}
	o.takeValues()
	o.takePrinted()
	o.takeDistributions()
	maps.Copy(r.Edits, o.Keys)

	for _, key := range k.words(typedKey) {
		if _, isInput := result.Input(r.Mode, key); isInput {
			r.Edits[key] = k[key]
		}
	}
	shown := r.Edited()
	for _, field := range result.Inputs(r.Mode) {
		if shown.Text(field) != k[field.Key] {
			r.Edits[field.Key] = k[field.Key]
		}
	}
	return r
}

// asRead gives the keys as they were before any edit.
func (k Keys) asRead() Keys {
	read := maps.Clone(k)
	for _, key := range append(k.words(typedKey), typedKey) {
		if _, isInput := result.Input(k.Mode(), key); isInput || key == typedKey {
			delete(read, key)
		}
	}
	for key, text := range k {
		if name, ok := strings.CutPrefix(key, readPrefix); ok {
			delete(read, key)
			delete(read, name)
			read.put(name, text)
		}
	}
	return read
}

// An opener takes keys out as it reads them. Those that are left stay as text.
type opener struct {
	Keys
	r *result.Result
}

func (o opener) take(key string) string {
	defer delete(o.Keys, key)
	return o.Keys[key]
}

func (o opener) takeWords(key string) []string {
	defer delete(o.Keys, key)
	return o.words(key)
}

func (o opener) takeValues() {
	if !slices.Contains(result.Modes, o.r.Mode) {
		return
	}
	estimated, derived := o.takeWords(estimatedKey), o.takeWords(derivedKey)
	for _, field := range result.Inputs(o.r.Mode) {
		amount, _ := quantity.Parse(field.Kind, o.take(field.Key)) // Text that is no number becomes an edit.
		switch {
		case slices.Contains(estimated, field.Key):
			o.r.Set(field.ID, quantity.FromRat(amount), metrics.Estimated)
		case slices.Contains(derived, field.Key):
			o.r.Set(field.ID, quantity.FromRat(amount), metrics.Derived)
		case o.r.Tool != nil || field.Hint == "": // With no tool, the form holds only what was typed.
			o.r.Set(field.ID, quantity.FromRat(amount), metrics.Reported)
		}
	}
}

// takeNumber leaves text that is no number where it is, and reports it.
func (o opener) takeNumber(key, label string, kind quantity.Kind) quantity.Number {
	amount, err := quantity.Parse(kind, o.Keys[key])
	if err != nil {
		o.r.Unread = append(o.r.Unread, result.Problem{Key: key, Message: label + " " + err.Message})
	} else {
		delete(o.Keys, key)
	}
	return quantity.FromRat(amount).Written()
}

func (o opener) takePrinted() {
	for _, key := range o.Ordered() {
		name, isPrinted := strings.CutPrefix(key, printedPrefix)
		if !isPrinted {
			continue
		}
		id := metrics.ID(name)
		kind, label := result.FigureKind(id), "The printed "+o.r.Describe(id).Label
		figure := result.Figure{Key: id, Amount: o.takeNumber(key, label, kind)}
		if !figure.Amount.Known() {
			continue
		}
		spread := result.Spread{SD: o.takeNumber(sdPrefix+name, label+"'s deviation", kind)}
		for _, text := range o.takeWords(samplesPrefix + name) {
			if sample, _ := quantity.Parse(kind, text); sample != nil {
				spread.Samples = append(spread.Samples, quantity.FromRat(sample).Written())
			}
		}
		if spread.SD.Known() || spread.Samples != nil {
			figure.Spread = &spread
		}
		o.r.Printed = append(o.r.Printed, figure)
	}
}

func (o opener) takeDistributions() {
	if o.r.Mode != metrics.Run {
		return
	}
	for _, id := range result.Distributed {
		take := func(name string, kind quantity.Kind) quantity.Number {
			return o.takeNumber(statisticKey(id, name), result.StatisticLabel(id)+" "+name, kind)
		}
		d := result.Distribution{ID: id, Count: int(take(countName, quantity.Kind{Whole: true}).Float())}
		for i, name := range result.StatisticNames {
			d.Figures[i] = take(name, quantity.Kind{Unit: id.Unit()})
		}
		if d != (result.Distribution{ID: id}) {
			o.r.SetDistribution(d)
		}
	}
}
