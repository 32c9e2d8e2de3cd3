package factor

import (
	"slices"
	"strings"
	"unicode"

	"tokenrate/app/internal/read/column"
)

// A trait is a setting as a name has it: "slots 4".

// selfEvident has the settings whose texts need no name before them.
var selfEvident = []string{
	column.Model, column.Dataset, column.Backend, column.Device, column.Config, fileSetting, testSetting,
}

// trait words a setting for a name. A bare number or switch needs the setting's name.
func trait(name, text string) string {
	switch {
	case text == "":
		return "no " + name
	case slices.Contains(selfEvident, name), strings.HasPrefix(text, name+" "):
		return text
	}
	return name + " " + text
}

// traitsOf words those of some settings that a row has.
func traitsOf(r *Row, isNamed map[string]bool) (traits []string) {
	for _, s := range r.Settings {
		if isNamed[s.Name] {
			traits = append(traits, trait(s.Name, r.text(s.Name)))
		}
	}
	return traits
}

// trait leaves out the setting's name where its text is a name already, as an engine's is.
func (s *Series) trait(name string) string {
	text := s.steadyRow().text(name)
	isOfSubject := column.Read(name).Of == column.Subject && !column.IsVersion(name) || name == "tag"
	isName := len(text) > 2 && unicode.IsLetter(rune(text[0])) && column.Says(text) == column.SaysOther
	if isOfSubject && isName && !s.first().IsPinned {
		return text
	}
	return trait(name, text)
}
