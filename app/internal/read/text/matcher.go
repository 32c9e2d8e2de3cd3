package text

import (
	"slices"
	"strings"
)

// A Matcher finds the blocks of all layouts in one pass over the prose.
type Matcher struct {
	// Known gathers the layouts' words.
	Known Vocabulary

	watches []*watch
	byWord  [32][32][]*pattern // by its first letter and its length

	// window holds the prose that is not yet matched, after a little that is.
	window []byte
	lines  []proseLine
	// dropped counts the bytes that have left the window.
	dropped int
	scratch []Field
	matches []match
}

// A proseLine is a [Line] that starts somewhere in the window.
type proseLine struct {
	start, at, number, index int
	prefix, service          string
}

const (
	// lookAhead is more than any match can span, so none depends on where the window ends.
	lookAhead   = 32 << 10
	windowBytes = 8 * lookAhead
)

// Watch has found called with each block of a layout, once that is complete.
func (m *Matcher) Watch(layout *Layout, found func(*Block)) {
	w := &watch{Layout: layout, found: found}
	m.watches = append(m.watches, w)
	for _, p := range w.patterns() {
		word := p.tokens[p.word]
		slot := &m.byWord[word[0]%32][len(word)%32]
		*slot = append(*slot, p)
		for i, token := range p.tokens {
			if IsLetter(token[0]) {
				m.Known[strings.ToLower(token)] = true
			} else if token == "]" && i == 1 {
				m.Known[strings.ToLower(word)+"]"] = true
			}
		}
	}
}

// Feed takes the part of a line that is prose.
func (m *Matcher) Feed(line *Line, prose string) {
	m.lines = append(m.lines, proseLine{len(m.window), line.At, line.Number, line.Index, line.Prefix(), line.Service})
	if m.window = append(m.window, prose...); line.Ended {
		m.window = append(m.window, '\n')
	}
	if len(m.window) > windowBytes {
		m.scan(lookAhead)
	}
}

// Close finds what is left.
func (m *Matcher) Close() {
	m.scan(0)
	for _, w := range m.watches {
		for len(w.open) > 0 {
			w.close(0)
		}
	}
}

// scan matches all lines but those in the last bytes of the window.
func (m *Matcher) scan(spare int) {
	prose := string(m.window)
	done, end := 0, 0
	for ; done < len(m.lines); done++ {
		if end = len(prose); done+1 < len(m.lines) {
			end = m.lines[done+1].start
		}
		if end+spare > len(prose) {
			end = m.lines[done].start
			break
		}
		m.scanLine(prose, done, end)
	}
	drop := max(0, end-maxGap)
	m.window, m.dropped = m.window[:copy(m.window, m.window[drop:])], m.dropped+drop
	m.lines = slices.Delete(m.lines, 0, done)
	for i := range m.lines {
		m.lines[i].start -= drop
	}
}

func (m *Matcher) scanLine(prose string, line, end int) {
	at := m.lines[line].start
	if strings.HasPrefix(prose[at:], "=====") && Skip(prose[at:end], func(c byte) bool { return c == '=' || isSpace(c) }) == "" {
		for _, w := range m.watches {
			w.underline(&m.lines[line])
		}
	}
	for at < end {
		size := len(Leading(prose[at:end], IsLetter))
		if size > 0 {
			if patterns := m.byWord[prose[at]%32][size%32]; patterns != nil {
				m.try(patterns, prose, at, line)
			}
		}
		at += size + 1
	}
}

// try gives each layout its longest match at a word. A layout's patterns stand together.
func (m *Matcher) try(patterns []*pattern, prose string, at, line int) {
	m.matches = m.matches[:0]
	for i, p := range patterns {
		if m.dropped+at >= p.watch.end {
			if found, ok := p.matchAt(prose, at, m.scratch); ok && m.dropped+found.at >= p.watch.end {
				m.scratch, found.fields = found.fields, slices.Clone(found.fields)
				m.keepIfLongest(found)
			}
		}
		if len(m.matches) > 0 && (i+1 == len(patterns) || patterns[i+1].watch != p.watch) {
			m.deliver(p.watch, prose, line)
		}
	}
}

func (m *Matcher) keepIfLongest(found match) {
	switch {
	case len(m.matches) == 0 || found.end == m.matches[0].end:
		m.matches = append(m.matches, found)
	case found.end > m.matches[0].end:
		m.matches = append(m.matches[:0], found)
	}
}

func (m *Matcher) deliver(w *watch, prose string, line int) {
	first, last := m.matches[0], line
	for last+1 < len(m.lines) && m.lines[last+1].start < first.end {
		last++
	}
	before, named := prose[max(0, first.at-maxGap):first.at], ""
	if w.Thread != nil {
		after, _, _ := strings.Cut(Clip(prose[first.end:], maxGap), "\n")
		named = w.Thread(before, after)
	}
	w.end = m.dropped + first.end
	w.take(m.matches, &m.lines[line], m.lines[last].index, named, before)
	m.matches = m.matches[:0]
}
