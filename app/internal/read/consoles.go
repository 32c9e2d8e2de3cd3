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

// consoles are the JSON strings that may hold what a benchmark printed, as a script saves it.
// They are read only if the input has no other timings.
type consoles struct {
	all   []console
	bytes int
}

type console struct {
	// holder is the object that it is in, and keys lead to it.
	holder *text.Block
	keys   []string
	field  text.Field
}

const mostConsoleBytes = 32 << 20

// keep looks for them in a record, and bounds their memory.
func (c *consoles) keep(record *stream.Record) {
	if record.Loose || c.bytes > mostConsoleBytes {
		return
	}
	for _, b := range record.Blocks {
		var holder *text.Block
		for i, field := range b.Fields {
			if !mayBeConsole(field) {
				continue
			}
			if holder == nil {
				holder = plainPartOf(b)
				c.bytes += sizeOf(holder)
			}
			c.all = append(c.all, console{holder: holder, keys: keysTo(b, field.Name), field: holder.Fields[i]})
		}
	}
}

// mayBeConsole finds several lines under a key that is not a prompt's or a reply's.
func mayBeConsole(field text.Field) bool {
	const fewestBreaks = 3
	if len(field.Text) < text.MaxCell || strings.Count(field.Text, `\n`) < fewestBreaks && !isClipped(field) {
		return false
	}
	return column.Read(field.Name).Of != column.Text && !column.Mentions(field.Name, "reply", "answer", "gen")
}

// isClipped finds a string that was too long for the parser to keep.
func isClipped(field text.Field) bool {
	return len(field.Text) == text.MaxCell+len("…") && strings.HasSuffix(field.Text, "…")
}

// plainPartOf copies an object without those in it.
func plainPartOf(b *text.Block) *text.Block {
	part := &text.Block{At: b.At, Line: b.Line, IsObject: true, Closed: true}
	for _, field := range b.Fields {
		part.Fields = append(part.Fields, text.Field{Name: strings.Clone(field.Name), Text: strings.Clone(field.Text)})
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
	for _, c := range p.consoles.all {
		for _, f := range c.read() {
			found, origins = append(found, f), append(origins, c)
			paths[strings.Join(c.keys, " ")], fruitful[c.field.Name] = true, true
		}
	}
	for i, f := range found {
		if len(paths) > 1 {
			f.Headings = slices.Concat(origins[i].keys, f.Headings)
		}
		p.found.Add(f)
	}
	for _, c := range p.consoles.all {
		if isClipped(c.field) && fruitful[c.field.Name] {
			p.found.Add(finding.Refuse(c.holder, "Its text is too long to be read inside a string. Give it as a file of its own."))
		}
	}
}

// read takes the plain values beside the string as settings.
func (c console) read() (found []*finding.Finding) {
	inner := newPass(MaxBytes)
	inner.isOfConsole = true
	if inner.cleaner.Read(strings.NewReader(text.Unescape(c.field.Text)+"\n"), inner.feed) != nil {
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
			isCommandOrText := strings.Contains(field.Text, " -") || strings.Contains(field.Text, `\n`) || isClipped(field)
			if !isCommandOrText {
				f.Assign(field.Name, text.Unescape(field.Text))
			}
		}
		found = append(found, f)
	}
	return found
}

func isBenchmarks(r *result.Result) bool {
	return r.Mode == metrics.Run && r.Tool.Source != tool.Table.Source && r.Tool != &tool.Sentence
}
