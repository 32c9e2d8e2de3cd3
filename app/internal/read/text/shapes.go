package text

import (
	"encoding/binary"
	"strings"
)

// A Shape is shared by the lines that differ only in their digits. A long log has
// few, so each step notes here what it need not work out again.
type Shape struct {
	// IsInNoTable says that the lines are no part of a user's table, and IsNoHeader that they could only be rows.
	IsInNoTable, IsNoHeader bool
	// IsNoData says that no object has a use for them.
	IsNoData bool

	isNoRow, isOutput    bool
	hasPrefix, hasLabels bool
	prefix               int
	labels               []label
	// header is zero unless the lines could head a table.
	header rowForm
}

// shapeOf gives a new shape if some of the line was blanked.
func (l *Line) shapeOf(prose string) *Shape {
	if prose != l.Text {
		return new(Shape)
	}
	return l.Shape
}

type shapes struct {
	all map[string]*Shape
	key [longestShape + 8]byte
	// own is that of a line which shares none.
	own Shape
}

const (
	longestShape = 400
	mostShapes   = 20_000
)

// of does not look up data and rows, which are mostly digits, and gain nothing.
func (s *shapes) of(line *Line) *Shape {
	text := line.Whole
	if !line.Ended || line.Resumes || len(text) > longestShape || !strings.Contains(text, " ") || text[0] == '{' {
		s.own = Shape{}
		return &s.own
	}
	key := s.key[:copy(s.key[:], text)]
	for at := 0; at < len(key); at += 8 {
		binary.LittleEndian.PutUint64(s.key[at:], withZeros(binary.LittleEndian.Uint64(s.key[at:])))
	}
	shape := s.all[string(key)]
	if shape == nil {
		if s.all == nil || len(s.all) == mostShapes {
			s.all = map[string]*Shape{}
		}
		shape = new(Shape)
		s.all[string(key)] = shape
	}
	return shape
}

// withZeros puts a 0 for each digit among eight bytes.
func withZeros(word uint64) uint64 {
	values := word ^ '0'*eachByte
	areDigits := ^((values&^highBits + (0x80-10)*eachByte) | values) & highBits
	return word &^ (areDigits >> 7 * 0x0f)
}
