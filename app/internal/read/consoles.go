package read

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/stream"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// consoles are the JSON strings, and lists of lines, that may hold what a benchmark printed, as a script
// or a notebook saves it. They are read only if the input has no other timings.
type consoles struct {
	all      []console
	notebook notebook
	// lines has the strings of each list whose record is still open, joined, by where the list starts.
	lines map[int][]byte
	bytes int
}

type console struct {
	// holder is the object that it is in, and keys lead to it.
	holder *text.Block
	keys   []string
	// text has no escapes.
	text      string
	isClipped bool
}

const mostConsoleBytes = 32 << 20

// takeLine gathers the strings of a list. Only the whole of its record shows whether they are a console's.
func (p *pass) takeLine(list *text.Block, line string) {
	c := &p.consoles
	if list.Name == "" || p.found.Progress() > 0 || c.bytes > mostConsoleBytes {
		return
	}
	if c.lines == nil {
		c.lines = map[int][]byte{}
	}
	before := c.lines[list.At]
	lines := append(before, line...)
	if !strings.HasSuffix(line, `\n`) {
		lines = append(lines, `\n`...)
	}
	c.lines[list.At] = lines
	c.bytes += len(lines) - len(before)
}

// keep looks for them in a record, and bounds their memory.
func (c *consoles) keep(record *stream.Record) {
	defer c.forgetLines(record)
	if record.Loose || c.bytes > mostConsoleBytes {
		return
	}
	if isOfNotebook(record.Root) {
		c.bytes += c.notebook.keep(record.Root, c.textOf)
		return
	}
	for _, b := range record.Blocks {
		var holder *text.Block
		for _, field := range b.Fields {
			written := c.textOf(field)
			if !mayBeConsole(field.Name, written) {
				continue
			}
			if holder == nil {
				holder = plainPartOf(b)
				c.bytes += sizeOf(holder)
			}
			c.bytes += len(written)
			c.all = append(c.all, console{
				holder: holder, keys: keysTo(b, field.Name),
				text: strings.Clone(text.Unescape(written)), isClipped: isClipped(written),
			})
		}
	}
}

// textOf gives a string or a list of lines, with its escapes.
func (c *consoles) textOf(field text.Field) string {
	if field.Child == nil {
		return field.Text
	}
	return string(c.lines[field.Child.At])
}

func (c *consoles) forgetLines(record *stream.Record) {
	if len(c.lines) == 0 || c.bytes > mostConsoleBytes {
		return
	}
	for _, b := range record.Blocks {
		c.bytes -= len(c.lines[b.At])
		delete(c.lines, b.At)
	}
}

// mayBeConsole finds several lines under a key that is not a prompt's or a reply's.
func mayBeConsole(key, written string) bool {
	const fewestBreaks = 3
	if len(written) < text.MaxCell || strings.Count(written, `\n`) < fewestBreaks && !isClipped(written) {
		return false
	}
	return column.Read(key).Of != column.Text && !column.Mentions(key, "reply", "answer", "gen")
}

// isClipped finds a string that was too long for the parser to keep.
func isClipped(written string) bool {
	return len(written) == text.MaxCell+len("…") && strings.HasSuffix(written, "…")
}

// plainPartOf copies the values of an object that may be settings: no command, no text and no other object.
func plainPartOf(b *text.Block) *text.Block {
	part := &text.Block{At: b.At, Line: b.Line, IsObject: true, Closed: true}
	for _, field := range b.Fields {
		isCommandOrText := strings.Contains(field.Text, " -") || strings.Contains(field.Text, `\n`) || isClipped(field.Text)
		if field.Child == nil && !isCommandOrText {
			part.Fields = append(part.Fields, text.Field{Name: strings.Clone(field.Name), Text: strings.Clone(field.Text)})
		}
	}
	return part
}

func sizeOf(b *text.Block) (size int) {
	const ofField = 48
	for _, field := range b.Fields {
		size += ofField + len(field.Name) + len(field.Text)
	}
	return size
}

func keysTo(b *text.Block, last string) []string {
	keys := []string{strings.Clone(last)}
	for ; b != nil; b = b.Parent {
		if b.Name != "" {
			keys = append(keys, strings.Clone(b.Name))
		}
	}
	slices.Reverse(keys)
	return slices.Compact(keys)
}

// readConsoles adds the benchmarks' results that are in them.
func (p *pass) readConsoles() {
	if p.isOfConsole || p.consoles.bytes > mostConsoleBytes || p.found.HasTimings() {
		return
	}
	var found []*finding.Finding
	paths, fruitful := map[string]bool{}, map[string]bool{}
	var origins []console
	all := append(p.consoles.all, p.consoles.notebook.consoles()...)
	for _, c := range all {
		for _, f := range c.read() {
			found, origins = append(found, f), append(origins, c)
			paths[strings.Join(c.keys, " ")], fruitful[c.key()] = true, true
		}
	}
	for i, f := range found {
		if len(paths) > 1 {
			f.Headings = slices.Concat(origins[i].keys, f.Headings)
		}
		p.found.Add(f)
	}
	for _, c := range all {
		if c.isClipped && fruitful[c.key()] {
			p.found.Add(finding.Refuse(c.holder, "Its text is too long to be read inside a string. Give it as a file of its own."))
		}
	}
}

func (c console) key() string { return c.keys[len(c.keys)-1] }

// read takes the plain values beside the string as settings.
func (c console) read() (found []*finding.Finding) {
	inner := newPass(MaxBytes)
	inner.isOfConsole = true
	if inner.cleaner.Read(strings.NewReader(c.text+"\n"), inner.feed) != nil {
		return nil
	}
	reading, _ := inner.finish(false) // Most strings hold no result.
	for _, r := range reading.Results {
		f := finding.New(r.Tool, r.Mode, c.holder)
		f.Result = *r
		if !isBenchmarks(r) && !f.IsRowOfTests() {
			continue
		}
		for _, field := range c.holder.Fields {
			f.Assign(field.Name, text.Unescape(field.Text))
		}
		found = append(found, f)
	}
	return found
}

func isBenchmarks(r *result.Result) bool {
	return r.Mode == metrics.Run && r.Tool.Source != tool.Table.Source && r.Tool != &tool.Sentence
}
