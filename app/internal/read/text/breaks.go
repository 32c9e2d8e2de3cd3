package text

import (
	"encoding/binary"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

const chunkBytes = 256 << 10

// A batch is the lines of one chunk, the counts so far, and what ended the input, if anything did.
type batch struct {
	lines           []Line
	bytes, controls int64
	ending          error
}

type lineSplitter struct {
	batch
	number         int
	inLine, inData bool
}

// splitLines runs beside the reading of the lines, since it is a third of the work on a large file.
func splitLines(r io.Reader, batches chan<- batch, stop <-chan struct{}) {
	s := lineSplitter{number: 1}
	for buffer, held := make([]byte, chunkBytes), 0; s.ending == nil; {
		for held < len(buffer) && s.ending == nil {
			var n int
			n, s.ending = r.Read(buffer[held:])
			held, s.bytes = held+n, s.bytes+int64(n)
		}
		s.lines = make([]Line, 0, len(s.lines))
		held = copy(buffer, s.split(string(buffer[:held]), s.ending != nil))
		select {
		case batches <- s.batch:
		case <-stop:
			return
		}
	}
}

// split adds a chunk's lines to the batch, and gives the start of the next one.
func (s *lineSplitter) split(chunk string, isLast bool) (rest string) {
	for rest = chunk; rest != ""; {
		end, controls := s.findEnd(rest)
		switch {
		case end+len("\r\r\n") <= len(rest) || isLast:
			s.add(rest[:end], controls, end < len(rest), false)
			rest = rest[end+lineEnd(rest[end:]):]
		case len(rest) < chunkBytes:
			return rest
		default:
			end = pieceEnd(rest[:end])
			s.add(rest[:end], controls, false, true)
			return rest[end:]
		}
	}
	return ""
}

// findEnd looks at eight bytes at once, as every byte of the input passes here.
func (s *lineSplitter) findEnd(text string) (end int, controls bool) {
	for ; end < len(text); end++ {
		for end+16 <= len(text) && (belowSpace(Word(text, end))|belowSpace(Word(text, end+8)))&highBits == 0 {
			end += 16
		}
		for end < len(text) && text[end] >= ' ' {
			end++
		}
		if end == len(text) || text[end] == '\n' || text[end] == '\r' {
			break
		}
		if controls = controls || text[end] != '\t'; text[end] != '\t' && text[end] != '\x1b' {
			s.controls++
		}
	}
	return end, controls
}

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

func belowSpace(word uint64) uint64 { return (word - ' '*eachByte) &^ word }

// Word is the eight bytes at an offset.
func Word(text string, at int) uint64 { return binary.LittleEndian.Uint64([]byte(text[at : at+8])) }

func lineEnd(text string) int {
	for _, end := range [...]string{"\n", "\r\n", "\r\r\n", "\r"} {
		if strings.HasPrefix(text, end) {
			return len(end)
		}
	}
	return 0
}

// pieceEnd cuts a long line after a comma, or at least not inside a character or an escape.
func pieceEnd(line string) int {
	if comma := strings.LastIndexByte(line, ','); comma > len(line)/2 {
		return comma + 1
	}
	end := len(line) - 1
	for end > len(line)/2 && (!utf8.RuneStart(line[end]) || line[end-1] == '\\') {
		end--
	}
	return end
}

func (s *lineSplitter) add(line string, controls, ended, goesOn bool) {
	const longestByHand = 1 << 10
	if !s.inLine {
		if logged, ok := dockerLog(line); ok {
			for part := range strings.SplitSeq(strings.TrimRight(logged, "\r\n"), "\r") {
				s.lines = append(s.lines, Line{Whole: plainCharacters(part), Number: s.number, Ended: true})
			}
			s.number++
			return
		}
		// Long JSON is as a program wrote it, and most of a large file.
		s.inData = len(line) > longestByHand && strings.IndexAny(Clip(line, 1), `{["`) == 0 && strings.Contains(Clip(line, longestByHand), `":`)
	}
	isBold := strings.HasPrefix(line, "**") && strings.Count(line, "**") == 2 && strings.HasSuffix(strings.TrimRight(line, ": "), "**")
	if controls || !s.inData {
		line = plainCharacters(line)
	}
	s.lines = append(s.lines, Line{Whole: line, Number: s.number, Ended: ended, GoesOn: goesOn, Resumes: s.inLine, IsBold: isBold})
	if s.inLine = goesOn; ended {
		s.number++
	}
}

// dockerLog opens a line of Docker's json-file log.
func dockerLog(line string) (logged string, ok bool) {
	rest, ok := strings.CutPrefix(line, `{"log":`)
	if !ok {
		return "", false
	}
	quoted, _ := strconv.QuotedPrefix(rest)
	logged, err := strconv.Unquote(quoted)
	return logged, err == nil
}
