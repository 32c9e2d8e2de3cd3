package ui

import (
	"math/big"
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
)

// This file has what stands in a field, where that is not just its text: a tool's value is
// shortened, and a unit that was picked from the menu stays out of the box.

// unitPrefix and a field's key name the menu of its unit. A phone's keypad has no letters to type one.
const unitPrefix = "unit-"

var timeUnits = []string{"ms", "s", "min"}

// textOf is what stands in the control of a name.
func (c *Calculator) textOf(name string) string {
	shown := c.outcome.Shown
	if field, isInput := result.Input(shown.Mode, name); isInput {
		return c.textIn(shown, field)
	} else if field, isInput := result.Input(shown.Mode, strings.TrimPrefix(name, unitPrefix)); isInput {
		return c.unitOf(shown, field)
	}
	if typed, isTyped := shown.Edits[name]; isTyped || name != result.SettingsKey {
		return typed
	}
	return shown.Settings.Spell(" ")
}

func (c *Calculator) textIn(r *result.Result, f result.Field) string {
	picked, read := c.units[f.Key], r.Amount(f.ID).Rat()
	if typed, isTyped := r.Edits[f.Key]; isTyped || read == nil {
		if number, unit := cutUnit(typed); unit == picked {
			return number
		}
		return typed
	}
	if picked != "" {
		return quantity.Readable(quantity.Seconds, new(big.Rat).Quo(read, quantity.TimeUnitNamed(picked).Seconds()))
	}
	return quantity.Readable(f.Kind, read)
}

// unitOf is the one that a field's number is in. It is "" for text such as "1m30s".
func (c *Calculator) unitOf(r *result.Result, f result.Field) string {
	number, unit := cutUnit(r.Edits[f.Key])
	switch {
	case !f.Kind.IsTime():
		return f.Kind.Unit
	case hasUnit(number):
		return ""
	case unit != "":
		return unit
	case number == "" && c.units[f.Key] != "":
		return c.units[f.Key]
	}
	return f.Kind.Unit
}

// cutUnit splits "850 ms". It leaves any other spelling whole.
func cutUnit(text string) (number, unit string) {
	if at := strings.LastIndexByte(text, ' '); at >= 0 && slices.Contains(timeUnits, text[at+1:]) && !hasUnit(text[:at]) {
		return text[:at], text[at+1:]
	}
	return text, ""
}

func hasUnit(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r == ':' || r > '@' && r != 'e' && r != '\u202f' })
}

// typeIn takes the text of a field, or the choice of its unit.
func (c *Calculator) typeIn(name, text string) {
	r := c.desk.Current()
	field, isInput := result.Input(r.Mode, strings.TrimPrefix(name, unitPrefix))
	switch {
	case !isInput:
		c.desk.Edit(name, text)
	case name == field.Key:
		c.desk.Edit(name, c.spell(r, field, text))
	default:
		number, _ := cutUnit(r.Edits[field.Key])
		if c.units == nil {
			c.units = map[string]string{}
		}
		if c.units[field.Key] = text; text == field.Kind.Unit {
			delete(c.units, field.Key)
		}
		if number != "" { // What was typed now means something else. What was read only shows otherwise.
			c.desk.Edit(field.Key, c.spell(r, field, number))
		}
	}
}

// spell undoes [Calculator.textIn]. A tool's value, typed as it was shown, is exact again.
func (c *Calculator) spell(r *result.Result, f result.Field, text string) string {
	asRead := &result.Result{Mode: r.Mode, Values: r.Values}
	switch picked := c.units[f.Key]; {
	case r.Has(f.ID) && text == c.textIn(asRead, f):
		return asRead.Text(f)
	case picked != "" && strings.TrimSpace(text) != "" && !hasUnit(text):
		return text + " " + picked
	}
	return text
}
