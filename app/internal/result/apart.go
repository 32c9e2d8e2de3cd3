package result

import (
	"slices"
	"strconv"
)

// TellApart gives some results with what it takes to tell them apart, and no more. A private
// setting in which they differ becomes "server 1" and "server 2", and an unlisted one is listed.
// It may be called again once more results have joined them. Those that change are copies.
func TellApart(results []*Result) []*Result {
	varying := varyingSecrets(results)
	if len(varying) == 0 {
		return results
	}
	aliases := newAliases(results)
	told := slices.Clone(results)
	for i, r := range results {
		settings := slices.DeleteFunc(slices.Clone(r.Settings), func(s Setting) bool { return r.Private.Get(s.Name) != "" })
		for j, s := range settings {
			settings[j].IsUnlisted = s.IsUnlisted && !varying[s.Name]
		}
		for _, s := range r.Private {
			if varying[s.Name] {
				settings = append(settings, Setting{Name: s.Name, Text: aliases.of(s)})
			}
		}
		if !slices.Equal(settings, r.Settings) {
			changed := *r
			changed.Settings = settings
			told[i] = &changed
		}
	}
	return told
}

// varyingSecrets names the private and unlisted settings that have several texts.
func varyingSecrets(results []*Result) map[string]bool {
	first, varying := map[string]string{}, map[string]bool{}
	for _, r := range results {
		for _, s := range r.Private {
			first[s.Name] = s.Text
		}
		for _, s := range r.Settings {
			if s.IsUnlisted {
				first[s.Name] = s.Text
			}
		}
	}
	note := func(s Setting) {
		if text, isSecret := first[s.Name]; isSecret && text != s.Text {
			varying[s.Name] = true
		}
	}
	for _, r := range results {
		for _, s := range r.Private {
			note(s)
		}
		for _, s := range r.Settings {
			if r.Private.Get(s.Name) == "" {
				note(s)
			}
		}
	}
	return varying
}

// aliases numbers the texts of private settings, in the order that they come.
type aliases struct {
	given map[Setting]string
	// taken has those that came out of a link, which may have been anything.
	taken  map[string]bool
	counts map[string]int
}

func newAliases(results []*Result) aliases {
	a := aliases{given: map[Setting]string{}, taken: map[string]bool{}, counts: map[string]int{}}
	for _, r := range results {
		for _, s := range r.Settings {
			if r.Private.Get(s.Name) == "" {
				a.taken[s.Text] = true
			}
		}
	}
	return a
}

func (a aliases) of(private Setting) string {
	for a.given[private] == "" {
		a.counts[private.Name]++
		if alias := private.Name + " " + strconv.Itoa(a.counts[private.Name]); !a.taken[alias] {
			a.given[private] = alias
		}
	}
	return a.given[private]
}
