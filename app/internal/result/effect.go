package result

import (
	"strconv"
	"strings"
)

// EditsEffect says what the edits have done to what was read, or is "".
func (o *Outcome) EditsEffect() string {
	if o.Shown == o.Read || o.Read.Tool == nil {
		return ""
	}
	var edited, reworked, gone []string
	for _, field := range Inputs(o.Mode) {
		name := strings.ToLower(field.Label)
		switch read := o.Read.Amount(field.ID); {
		case IsLimit(field.Key) && o.Read.IsTyped(field):
			edited = append(edited, name)
		case !read.Known():
		case o.Read.IsTyped(field):
			edited = append(edited, name+" (was "+Show(field.ID, read.Rat())+")")
		case o.isReworked(field.ID):
			reworked = append(reworked, name)
		case !o.Shown.Has(field.ID):
			gone = append(gone, name)
		}
	}
	lose := func(count int, noun, more string) {
		if count > 0 {
			gone = append(gone, Plural(count, noun)+more)
		}
	}
	lose(len(o.Read.Printed)-len(o.Shown.Printed), "printed figure", "")
	lose(len(o.Read.Distributions)-len(o.Shown.Distributions), "row", " of percentiles")
	lose(len(o.Read.Warnings)-len(o.Shown.Warnings), "warning", "")
	return strings.TrimSpace(sentence("Edited", edited) + sentence("Worked out again", reworked) + sentence("Set aside", gone))
}

func sentence(lead string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return lead + ": " + strings.Join(items, ", ") + ". "
}

// Plural counts a noun: "1 row", "2 rows".
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
