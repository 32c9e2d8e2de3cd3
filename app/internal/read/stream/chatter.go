package stream

import "tokenrate/app/internal/read/text"

// chatter is a run of lines that are prose with pairs that nothing reads, as most of a log
// is. Such a pair matters only beside one that is read, so just the ends of a run are parsed.
type chatter struct {
	// parsed counts its first lines, and passed the others, of which last has the latest.
	parsed, passed int
	last           [chatterEnds]text.Line
}

const chatterEnds = 16

func (c *chatter) count(isChatter bool) {
	if c.parsed++; !isChatter {
		c.parsed = 0
	}
}

func (c *chatter) passOver(line *text.Line) (passed bool) {
	if c.parsed < chatterEnds {
		return false
	}
	c.last[c.passed%chatterEnds] = *line
	c.passed++
	return true
}

// catchUp parses the last lines that were passed over.
func (c *chatter) catchUp(p *Parser) {
	for i := max(0, c.passed-chatterEnds); i < c.passed; i++ {
		p.parse(&c.last[i%chatterEnds])
	}
	c.passed = 0
}
