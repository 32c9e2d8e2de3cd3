package text

import "strings"

// Labels are the lines of some layouts, compiled. They never change, so all matchers can share them.
type Labels struct {
	byWord [32][32][]*pattern // by its first letter and its length
}

// A label is a place in a line where a pattern may match.
type label struct {
	at int
	*pattern
}

// Compile prepares the layouts that m watches, and adds their words to known. The
// labels suit any matcher that watches the same layouts in the same order.
func (m *Matcher) Compile(known Vocabulary) *Labels {
	labels := new(Labels)
	for i, w := range m.watches {
		for _, p := range w.patterns(i) {
			word := p.tokens[p.word].text
			slot := &labels.byWord[word[0]%32][len(word)%32]
			*slot = append(*slot, p)
			for i, t := range p.tokens {
				if t.kind == wordToken {
					known[strings.ToLower(t.text)] = true
				} else if t.text == "]" && i == 1 {
					known[strings.ToLower(word)+"]"] = true
				}
			}
		}
	}
	return labels
}

// in lists a line's labels in order. One piece of a long line can rule none out, as it may end in mid-word.
func (l *Labels) in(line string, goesOn bool) (found []label) {
	for at := 0; at < len(line); at++ {
		size := len(Leading(line[at:], IsLetter))
		if size == 0 {
			continue
		}
		for _, p := range l.byWord[line[at]%32][size%32] {
			if goesOn && len(line)-at < lookAhead || p.mayMatch(line[at:]) {
				found = append(found, label{at, p})
			}
		}
		at += size
	}
	return found
}
