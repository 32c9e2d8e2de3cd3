// Package text cleans input as it streams by, and finds labelled lines ([Layout])
// and the rows of tables ([Row]) in it. What it finds comes as a [Block].
//
// Time is linear in the input's size, and memory does not grow with it. There are
// no regular expressions, which are slow and large in WebAssembly.
package text

import (
	"encoding/binary"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Line is a clean line of input, without its end. A very long one comes in
// pieces. Its strings may be kept, but pin a large buffer in memory.
type Line struct {
	// Whole has no terminal codes. Text also lacks the indentation, and whatever
	// quoting and logging put in front.
	Whole, Text string
	// Service is the container or process that printed it, if its prefix says so.
	Service string
	// Next is the Whole of the next line.
	Next string
	// Number counts all lines from 1, and Index those that are not blank.
	Number, Index int
	// At puts what is found in order: it is where Text starts in the clean input.
	At int
	// Ended is false for a piece that GoesOn, and where the input stops in mid-line.
	Ended, GoesOn bool
	// Resumes marks each piece but the first.
	Resumes bool
	// IsCut marks the line that a compressed file breaks off in.
	IsCut bool
}

// Prefix is what was taken off the front.
func (l *Line) Prefix() string { return l.Whole[:len(l.Whole)-len(l.Text)] }

// EndsInput reports whether the input stops here, perhaps in mid-number.
func (l *Line) EndsInput() bool { return !l.Ended && !l.GoesOn }

// A Vocabulary is the words that some reader looks for, in lower case.
type Vocabulary map[string]bool

// Has reports whether a word is among them, in any case.
func (v Vocabulary) Has(word string) bool { return v[strings.ToLower(word)] }

const chunkBytes = 256 << 10

// A Cleaner turns UTF-8 into lines.
type Cleaner struct {
	Known Vocabulary
	// Controls counts the bytes that no text has, and Bytes all of them.
	Controls, Bytes int64

	// batch holds the lines that wait to be unwrapped.
	batch             []Line
	number, index, at int
	inLine, inData    bool
	services          map[string]bool
}

// Read gives each line of r to yield, until that fails. A source that is cut off
// gives its lines, and then [io.ErrUnexpectedEOF].
func (c *Cleaner) Read(r io.Reader, yield func(*Line) error) error {
	c.services, c.number = map[string]bool{}, 1
	buffer, held := make([]byte, chunkBytes), 0
	for {
		var ending error
		for held < len(buffer) && ending == nil {
			var n int
			n, ending = r.Read(buffer[held:])
			held, c.Bytes = held+n, c.Bytes+int64(n)
		}
		if ending != nil && !errors.Is(ending, io.EOF) && !errors.Is(ending, io.ErrUnexpectedEOF) {
			return ending
		}
		held = copy(buffer, c.split(string(buffer[:held]), ending != nil))
		if last := len(c.batch) - 1; last >= 0 && errors.Is(ending, io.ErrUnexpectedEOF) {
			c.batch[last].IsCut = !c.batch[last].Ended
		}
		if err := c.flush(ending != nil, yield); err != nil || errors.Is(ending, io.EOF) {
			return err
		}
		if ending != nil {
			return ending
		}
	}
}

// split adds a chunk's lines to the batch, and gives the start of the next one.
func (c *Cleaner) split(chunk string, isLast bool) (rest string) {
	for rest = chunk; rest != ""; {
		end, controls := c.findEnd(rest)
		switch {
		case end+len("\r\r\n") <= len(rest) || isLast:
			c.add(rest[:end], controls, end < len(rest), false)
			rest = rest[end+lineEnd(rest[end:]):]
		case len(rest) < chunkBytes:
			return rest
		default:
			end = pieceEnd(rest[:end])
			c.add(rest[:end], controls, false, true)
			return rest[end:]
		}
	}
	return ""
}

// findEnd looks at eight bytes at once, as every byte of the input passes here.
func (c *Cleaner) findEnd(text string) (end int, controls bool) {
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
			c.Controls++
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

func (c *Cleaner) add(line string, controls, ended, goesOn bool) {
	const longestByHand = 1 << 10
	if !c.inLine {
		if logged, ok := dockerLog(line); ok {
			for part := range strings.SplitSeq(strings.TrimRight(logged, "\r\n"), "\r") {
				c.batch = append(c.batch, Line{Whole: plainCharacters(part), Number: c.number, Ended: true})
			}
			c.number++
			return
		}
		// Long JSON is as a program wrote it, and most of a large file.
		c.inData = len(line) > longestByHand && strings.IndexAny(Clip(line, 1), `{["`) == 0 && strings.Contains(Clip(line, longestByHand), `":`)
	}
	if controls || !c.inData {
		line = plainCharacters(line)
	}
	c.batch = append(c.batch, Line{Whole: line, Number: c.number, Ended: ended, GoesOn: goesOn, Resumes: c.inLine})
	if c.inLine = goesOn; ended {
		c.number++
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

// flush hands on the batch. Its last lines wait for the next, which may continue them.
func (c *Cleaner) flush(isLast bool, yield func(*Line) error) error {
	ready := len(c.batch)
	if !isLast {
		ready = lastUnbroken(c.batch)
	}
	waiting := c.batch[ready:]
	lines := unwrap(c.batch[:ready], c.Known)
	for i := range lines {
		line := &lines[i]
		if i+1 < len(lines) {
			line.Next = lines[i+1].Whole
		} else if len(waiting) > 0 {
			line.Next = waiting[0].Whole
		}
		if line.Text = line.Whole; !line.Resumes {
			line.Text, line.Service = c.stripPrefixes(line.Whole)
			if line.Text != "" {
				c.index++
			}
		}
		line.Index, line.At = c.index, c.at
		c.at += len(line.Text) + 1
		if err := yield(line); err != nil {
			return err
		}
	}
	held := copy(c.batch, waiting)
	clear(c.batch[held:])
	c.batch = c.batch[:held]
	return nil
}
