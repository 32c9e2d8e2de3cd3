package stream

import (
	"strings"

	"tokenrate/app/internal/read/text"
)

const maxKey = 200

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// cutKey reads `"key":`, `'key':`, `key:` or `key=`. The size is 0 if rest starts
// with none of them.
func cutKey(rest string) (key string, size int) {
	rest = text.Clip(rest, maxKey)
	switch {
	case rest == "":
	case isQuote(rest[0]):
		if end := 1 + stringEnd(rest[1:], rest[0]); end < len(rest) {
			key, size = rest[1:end], end+1
		}
	case text.IsLetter(rest[0]):
		key = text.Leading(rest, text.IsName)
		size = len(key)
	}
	if size == 0 {
		return "", 0
	}
	size += len(text.Leading(rest[size:], text.IsBlank))
	if size == len(rest) || rest[size] != ':' && (rest[size] != '=' || isQuote(rest[0])) {
		return "", 0
	}
	return key, size + 1
}

// opening reads "{", "[", Python's "ClassName(" or Rust's "TypeName {".
func opening(rest string) (size int, closer byte) {
	switch {
	case rest == "":
	case rest[0] == '{':
		return 1, '}'
	case rest[0] == '[':
		return 1, ']'
	case text.IsUpper(rest[0]):
		switch name := text.Leading(text.Clip(rest, maxKey), text.IsName); {
		case strings.HasPrefix(rest[len(name):], "("):
			return len(name) + 1, ')'
		case rest[len(name):] == " {", strings.HasPrefix(rest[len(name):], " { "):
			return len(name) + len(" {"), '}'
		}
	}
	return 0, 0
}

// startsData tells a bracket of data from one of prose, by what is inside.
func startsData(inside string, closer byte) bool {
	if inside = text.Skip(text.Clip(inside, maxKey), text.IsBlank); inside == "" {
		return true
	}
	switch closer {
	case ']':
		size, _ := opening(inside)
		return size > 0
	case ')':
		_, size := cutKey(inside)
		return size > 0
	}
	return true
}

func (p *Parser) pair(key string, quoted bool, size int) {
	top := p.top()
	if quoted && top != nil && top.closer == '}' && len(top.Fields) == 0 && key != "" && text.Skip(key, text.IsDigit) == "" {
		if !top.IsList { // An object whose keys are numbers is a list, as pandas means it.
			p.makeList(top)
		}
		top.key, p.rest = key, p.rest[size:]
		return
	}
	if bare := &p.loose[0]; bare.Block != nil && !bare.isRepr && p.column() == 0 && p.rest[size-1] == '=' {
		p.vacate(bare) // Labelled lines stand above it.
	}
	owner := p.owner(key, quoted)
	owner.isRepr = p.rest[size-1] == '='
	owner.Fields = append(owner.Fields, text.Field{Name: key})
	p.hasProse, p.mayMatter = p.hasProse || !quoted, p.mayMatter || quoted || p.Reads(key)
	if top := p.top(); quoted || top == nil || top == owner {
		p.idleLines = 0
	}
	// Outside brackets, `he wrote: "…"` quotes prose, and a log's message is prose too.
	isData := quoted || p.top() != nil || p.rest[size-1] == '='
	if key == "msg" {
		isData, p.hasProse = false, true
	}
	switch p.rest = text.Skip(p.rest[size:], text.IsBlank); {
	case p.rest != "":
		p.value(owner, isData)
	case quoted:
		p.awaited = *owner
	}
}

// owner is the object that a key belongs to. A key that repeats starts another.
func (p *Parser) owner(key string, quoted bool) *frame {
	for quoted && p.top() != nil && p.top().closer == ']' && p.top().Length == 0 {
		p.pop()
	}
	owner := p.top()
	isLoose := owner == nil || owner.closer == ']' || owner.quoted && !quoted // Among quoted keys, a bare one is a log's.
	switch {
	case isLoose:
		if p.skipProse(0); quoted {
			owner = &p.loose[1]
		} else {
			owner = &p.loose[0]
		}
		if owner.Block != nil && isFull(owner.Block, key) {
			p.vacate(owner)
		}
		if owner.Block == nil {
			owner.Block, owner.record = p.newBlock(nil, nil, "")
			owner.record.Loose, owner.record.holds = true, 1
		}
	case isFull(owner.Block, key):
		owner.record.Damaged = owner.record.Damaged || len(owner.Fields) < text.MaxColumns
		if owner.Block, _ = p.newBlock(owner.record, owner.Parent, owner.Name); !quoted {
			owner.repeats++
		}
	}
	owner.quoted = quoted
	return owner
}

// isFull looks for the key among a block's first, which are the ones that another
// block of its kind would repeat.
func isFull(b *text.Block, key string) bool {
	const compared = 64
	for i := range min(len(b.Fields), compared) {
		if b.Fields[i].Name == key {
			return true
		}
	}
	return len(b.Fields) == text.MaxColumns
}

// value reads that of the owner's last key.
func (p *Parser) value(owner *frame, isData bool) {
	if inner, isOption := strings.CutPrefix(p.rest, "Some("); isOption && p.top() != nil {
		p.top().options++
		if p.rest = inner; inner == "" {
			p.awaited = *owner
			return
		}
	}
	field := &owner.Fields[len(owner.Fields)-1]
	switch c := p.rest[0]; {
	case text.IsDigit(c) || c == '-' || c == '.':
		field.Text, field.Unsure = p.number()
		return
	case isQuote(c):
		if _, nextKey := cutKey(p.rest); isData && nextKey == 0 {
			field.Text = p.string()
		}
		return
	}
	switch size, closer := opening(p.rest); {
	case size > 0 && (isData || startsData(p.rest[size:], closer)):
		field.Child = p.open(owner.record, owner.Block, field.Name, size, closer).Block
	case size == 0:
		if _, nextKey := cutKey(p.rest); nextKey == 0 { // A log's "stdout:" has no value.
			field.Text = text.Leading(p.rest, text.IsName)
			p.rest = p.rest[len(field.Text):]
		}
	}
}

// number gives text that no reader takes for a number if that may be only a part of one.
func (p *Parser) number() (written string, unsure bool) {
	sign := len(text.Leading(text.Clip(p.rest, 2), func(c byte) bool { return c == '-' || c == '.' }))
	numeral := text.Numeral(p.rest[sign:])
	if numeral == "" { // -Infinity
		numeral = text.Leading(p.rest[sign:], text.IsLetter)
	}
	written, p.rest = p.rest[:sign+len(numeral)], p.rest[sign+len(numeral):]
	if len(p.rest) > 1 && (p.rest[0] == '}' || p.rest[0] == ',' && p.rest[1] < 0x80 && p.rest[1] != '.') { // the usual
		return written, false
	}
	if text.RunsOn(p.rest, p.line.Next) {
		return written + "…", false
	}
	// A final comma ends the value, unless it could be inside it.
	return written, p.line.EndsInput() && text.MayBeCut(numeral, p.rest) && (p.rest != "," || strings.Contains(numeral, ","))
}
