package text

import (
	"slices"
	"strings"
)

// A pattern is one line of a [Layout], split into words, marks and captures.
type pattern struct {
	tokens []string
	// word is the index of its first word, and stage its place in the layout's order.
	word, stage int
	// isLast says that nothing can follow it in a block.
	isLast bool
	watch  *watch
}

const (
	optionalRest = "?"
	rank         = "{#}"
	// maxGap is the most padding between two tokens, and the most that is skipped.
	maxGap = 400
)

func compile(text string) *pattern {
	p := &pattern{}
	for text = Skip(text, isSpace); text != ""; text = Skip(text, isSpace) {
		size := max(1, len(Leading(text, IsLetter)))
		if text[0] == '{' {
			size = strings.IndexByte(text, '}') + 1
		}
		p.tokens, text = append(p.tokens, text[:size]), text[size:]
	}
	p.word = slices.IndexFunc(p.tokens, func(token string) bool { return IsLetter(token[0]) })
	return p
}

// A match is a pattern found in the prose.
type match struct {
	*pattern
	at, end int
	fields  []Field
}

// matchAt tries the pattern where its first word may stand. The fields are in scratch.
func (p *pattern) matchAt(prose string, at int, scratch []Field) (_ match, ok bool) {
	if IsUpper(p.tokens[p.word][0]) && !IsUpper(prose[at]) {
		return match{}, false
	}
	if p.word > 0 {
		at = numberBefore(prose, at)
	}
	fields, rest, ok := p.match(prose[at:], scratch[:0])
	return match{p, at, len(prose) - len(rest), fields}, ok
}

func numberBefore(text string, at int) int {
	from := max(0, at-maxGap)
	before := text[from:at]
	before = before[:len(before)-len(trailing(before, isSpace))]
	number := trailing(before, func(c byte) bool { return IsDigit(c) || c == '.' || c == ',' })
	return from + len(before) - len(strings.TrimLeft(number, ".,"))
}

func (p *pattern) match(text string, captured []Field) (fields []Field, rest string, ok bool) {
	ranked := ""
	for i, token := range p.tokens {
		if token == optionalRest {
			fields, rest, ok = captured, text, true
			continue
		}
		text = text[len(Leading(Clip(text, maxGap), isSpace)):]
		if prefix, isPairs := strings.CutSuffix(token, "=}"); isPairs {
			count := len(captured)
			captured, text = p.capturePairs(captured, prefix[1:], text)
			return captured, text, len(captured) > count
		}
		found := matchToken(token, text)
		if found == "" {
			return fields, rest, ok
		}
		text = text[len(found):]
		switch {
		case token == rank:
			ranked = strings.TrimSuffix(strings.TrimSuffix(found, ".00"), ",00")
		case token[0] == '{' && token != "{}":
			f := Field{Name: strings.Replace(strings.TrimRight(token[1:len(token)-1], "*"), "#", ranked, 1), Text: found}
			if i == len(p.tokens)-1 && !strings.Contains(token, "*") && !p.checkEnd(&f, text) {
				return fields, rest, ok
			}
			captured = append(captured, f)
		}
	}
	return captured, text, true
}

// checkEnd looks past a number that no unit closes.
func (p *pattern) checkEnd(f *Field, after string) (isWhole bool) {
	rest, next, ended := strings.Cut(Clip(after, maxGap), "\n")
	f.Unsure = !ended && MayBeCut(f.Text, rest) && !hasDecimals(f.Text, p.watch.Decimals)
	return !RunsOn(rest, next)
}

func matchToken(token, text string) string {
	switch {
	case IsLetter(token[0]):
		if size := len(token); len(text) >= size && strings.EqualFold(text[:size], token) && !StartsWith(text[size:], IsLetter) {
			return text[:size]
		}
	case token[0] != '{':
		if strings.HasPrefix(text, token) {
			return token
		}
	case token == rank:
		return Leading(Clip(text, maxNumeral), func(c byte) bool { return IsName(c) || c == '.' || c == ',' })
	case strings.HasSuffix(token, "**}"):
		return strings.Trim(Leading(Clip(text, maxGap), func(c byte) bool { return c != '\n' }), " ")
	case strings.HasSuffix(token, "*}"):
		return strings.TrimRight(Leading(Clip(text, maxGap), isInk), ",.;")
	default:
		return Numeral(text)
	}
	return ""
}

// capturePairs takes "p50 = 1.5 mean = 2e-3". It stops where their order shows
// that a heading between them was left out.
func (p *pattern) capturePairs(captured []Field, prefix, text string) (_ []Field, rest string) {
	const mostPairs = 20
	previous := ""
	for range mostPairs {
		name := Leading(Clip(text, maxNumeral), IsName)
		value, isPair := strings.CutPrefix(Skip(Clip(text[len(name):], maxGap), isSpace), "=")
		value = Skip(value, isSpace)
		f := Field{Name: prefix + name, Text: Numeral(value)}
		goesBack := strings.HasPrefix(name, "p") && previous != "" && (!strings.HasPrefix(previous, "p") || name <= previous)
		if !isPair || f.Text == "" || goesBack || slices.ContainsFunc(captured, func(c Field) bool { return c.Name == f.Name }) {
			break
		}
		after := text[len(name)+len(Clip(text[len(name):], maxGap))-len(value)+len(f.Text):]
		if !p.checkEnd(&f, after) {
			break
		}
		captured, previous, rest = append(captured, f), name, after
		text = after[len(Leading(Clip(after, maxGap), isSpace)):]
	}
	return captured, rest
}
