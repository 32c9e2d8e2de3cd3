package stream

import (
	"math/bits"
	"slices"
	"strings"

	"tokenrate/app/internal/read/text"
)

// plainMembers takes the members that come next for as long as they are tidy JSON,
// which nearly all of a large file is. Anything else is left to [Parser.pair].
func (p *Parser) plainMembers(top *frame) (took bool) {
	rest := p.rest
	for len(rest) > 1 && rest[0] == '"' {
		key := rest[1 : 1+stringEnd(rest[1:], '"')]
		value, isPair := strings.CutPrefix(rest[min(len(key)+len(`""`), len(rest)):], ":")
		if !isPair || key == "" || text.IsDigit(key[0]) || key == "msg" {
			break
		}
		value = strings.TrimPrefix(value, " ")
		size := 0
		switch {
		case top.needed != nil && !slices.Contains(top.needed, key):
			size = memberEnd(value)
		case isFull(top.Block, key): // The key starts another block.
		case strings.HasPrefix(value, "{"):
			p.openMember(top, key, value)
			return true
		default:
			size = plainEnd(value)
			if size > 0 {
				top.Fields = append(top.Fields, text.Field{Name: key, Text: p.unquote(value, size)})
			}
		}
		if size == 0 {
			break
		}
		rest, took = strings.TrimPrefix(strings.TrimPrefix(value[size:], ","), " "), true
	}
	if took {
		p.rest, p.idleLines, top.quoted = rest, 0, true
	}
	return took
}

// openMember starts the object that is a key's value.
func (p *Parser) openMember(top *frame, key, value string) {
	p.rest, top.quoted, top.isRepr = value, true, false
	owner := top.Block // Opening may move the frames.
	child := p.open(top.record, owner, key, len("{"), '}').Block
	owner.Fields = append(owner.Fields, text.Field{Name: key, Child: child})
}

// plainEnd is the size of a string or a simple number that its member ends with, or 0.
func plainEnd(value string) int {
	size := 0
	if strings.HasPrefix(value, `"`) {
		size = stringEnd(value[1:], '"') + len(`""`)
	} else {
		for size < len(value) && (text.IsDigit(value[size]) || value[size] == '.') {
			size++
		}
	}
	if after := value[min(size, len(value)):]; strings.HasPrefix(after, "}") || strings.HasPrefix(after, `,"`) || strings.HasPrefix(after, `, "`) {
		return size
	}
	return 0
}

// unquote gives the start of the line's rest, and hides a string from the prose.
func (p *Parser) unquote(rest string, size int) string {
	if rest[0] != '"' {
		return rest[:size]
	}
	column := len(p.line.Text) - len(rest)
	p.hidden = append(p.hidden, [2]int{column + 1, column + size - 1})
	return rest[1 : size-1]
}

// memberEnd finds the comma or bracket after a value, or gives 0.
func memberEnd(data string) int {
	for at, depth := 0, 0; at < len(data); at++ {
		switch data[at] {
		case '"':
			at += 1 + stringEnd(data[at+1:], '"')
		case '[':
			at += pastNumbers(data[at+1:])
			depth++
		case '{':
			depth++
		case ']', '}':
			if depth--; depth < 0 {
				return at
			}
		case ',':
			if depth == 0 {
				return at
			}
		}
	}
	return 0
}

// Most of a large file is times and texts that no figure needs, so the two functions
// below set the speed. They test many bytes at once. A test may mark a byte that
// it is not looking for, but never misses one.

const eachByte = 0x0101010101010101

func zeros(word uint64) uint64 { return (word - eachByte) &^ word & (0x80 * eachByte) }

// stringEnd finds the closing quote, or else gives the length.
func stringEnd(content string, quote byte) int {
	at, quotes := 0, uint64(quote)*eachByte
	for at < len(content) {
		if at+8 <= len(content) {
			word := text.Word(content, at)
			marks := zeros(word^quotes) | zeros(word^'\\'*eachByte)
			if at += bits.TrailingZeros64(marks) / 8; marks == 0 {
				continue
			}
		}
		switch content[at] {
		case quote:
			return at
		case '\\':
			at++
		}
		at++
	}
	return len(content)
}

// pastNumbers passes digits, marks and spaces, up to a quote or anything from '@' up.
func pastNumbers(rest string) (at int) {
	for ; at+32 <= len(rest); at += 32 {
		b := rest[at : at+32]
		if stops(text.Word(b, 0))|stops(text.Word(b, 8))|stops(text.Word(b, 16))|stops(text.Word(b, 24)) != 0 {
			break
		}
	}
	return at + len(text.Leading(rest[at:], func(c byte) bool { return c < '@' && !isQuote(c) }))
}

// stops marks the bytes that [pastNumbers] stops at. The two quotes differ in just two bits.
func stops(word uint64) uint64 {
	return zeros(word&(0xfa*eachByte)^0x22*eachByte) | word&(0xc0*eachByte)
}
