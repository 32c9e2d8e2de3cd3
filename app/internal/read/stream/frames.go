package stream

import (
	"strconv"

	"tokenrate/app/internal/read/text"
)

// A frame is an object or list that is being filled.
type frame struct {
	*text.Block
	record *Record
	closer byte
	// quoted says that its keys are, and isRepr that "=" follows the last.
	quoted, isRepr bool
	// indent is that of its line if it starts one, and otherwise -1. index is the line's.
	indent, index int
	// isInLines says that the record before it was alone on a line.
	isInLines bool
	// repeats counts the bare keys that came again.
	repeats int
	// options counts Rust's "Some(" that are open in it.
	options int

	needed  []string
	keeping Keeping
	cells   int
	// key is that of the next item, in a list whose keys are numbers.
	key string
	// total is a list's sum so far, or below 0 if a value could not be read.
	total int64
}

// keptItems is how many of a list's objects its own record can still look at.
const keptItems = 8

func (p *Parser) top() *frame {
	if len(p.stack) == 0 {
		return nil
	}
	return &p.stack[len(p.stack)-1]
}

// newBlock adds a block to a record, or starts one for nil. Both are used again
// once they are handed on, as a large file would keep the collector busy.
func (p *Parser) newBlock(record *Record, parent *text.Block, name string) (*text.Block, *Record) {
	b := take(&p.spareBlocks)
	b.At, b.Line, b.Name, b.Parent, b.IsObject = p.line.At+p.column(), p.line.Number, name, parent, true
	if record == nil {
		record = take(&p.spareRecords)
		record.Root = b
	}
	if record.Blocks = append(record.Blocks, b); len(record.Blocks) > maxBlocks {
		p.Err = ErrTooLarge
	}
	return b, record
}

func take[T any](spare *[]*T) *T {
	last := len(*spare) - 1
	if last < 0 {
		return new(T)
	}
	item := (*spare)[last]
	*spare = (*spare)[:last]
	return item
}

// release hands a record on once nothing holds it.
func (p *Parser) release(record *Record) {
	if record.holds--; record.holds > 0 {
		return
	}
	p.Found(record)
	if list := record.Root.Parent; list != nil && len(list.Items) < keptItems && record.Root.IsObject {
		list.Items = append(list.Items, record.Root)
		return
	}
	for _, b := range record.Blocks {
		*b = text.Block{Fields: b.Fields[:0]}
	}
	p.spareBlocks = append(p.spareBlocks, record.Blocks...)
	*record = Record{Blocks: record.Blocks[:0]}
	p.spareRecords = append(p.spareRecords, record)
}

// open starts an object or a list, after its opening of some size.
func (p *Parser) open(record *Record, parent *text.Block, name string, size int, closer byte) *frame {
	p.stack = append(p.stack, frame{closer: closer, indent: -1, index: p.line.Index})
	f := p.top()
	if p.column() == 0 && !p.line.Resumes {
		f.indent = len(p.line.Prefix())
	}
	f.Block, f.record = p.newBlock(record, parent, name)
	f.record.holds++
	if len(p.stack) > maxDepth {
		p.Err = ErrTooDeep
	}
	p.rest, p.idleLines, p.mayMatter = p.rest[size:], 0, true
	if closer == ']' {
		p.makeList(f)
	} else if name != "" {
		f.needed = p.Needs(f.Block)
	}
	return f
}

// openItem starts a record: in the open list, or outermost.
func (p *Parser) openItem(size int, closer byte) {
	var parent *text.Block
	var key string
	if list := p.top(); list != nil {
		parent, key = list.Block, list.key
		if list.keeping == Cells {
			p.keep(list, "{…}")
		}
		if closer != ']' {
			list.Length++
		}
	}
	item := p.open(nil, parent, "", size, closer)
	item.Key = key
	item.isInLines = p.oneLiner.was && p.oneLiner.parent == parent
}

func (p *Parser) makeList(f *frame) {
	f.IsObject, f.IsList = false, true
	switch around := len(p.stack) - 2; {
	case f.Name != "":
		f.keeping = p.Wants(f.Name)
	case around < 0:
		f.keeping = Rows
	case p.stack[around].keeping == Rows:
		f.keeping = Cells
	case p.stack[around].keeping == Sums:
		f.keeping = sum
	}
}

func (p *Parser) close(closer byte) {
	p.awaited.Block = nil
	if top := p.top(); top != nil && closer == '}' && top.closer == ']' && (top.Length == 0 || top.Parent != nil && p.column() > 0) {
		p.pop() // The list's end was left out.
	}
	switch top := p.top(); {
	case top != nil && top.closer == closer:
		top.Closed, p.rest, p.idleLines = true, p.rest[1:], 0
		p.pop()
	case top != nil && closer == ')' && top.options > 0:
		top.options, p.rest = top.options-1, p.rest[1:]
	case top == nil && closer == '}' && p.loose[1].Block != nil:
		p.loose[1].Closed = true
		p.vacate(&p.loose[1])
		fallthrough
	default:
		p.skipProse(1)
	}
}

func (p *Parser) pop() {
	f := p.top()
	p.stack, p.awaited.Block = p.stack[:len(p.stack)-1], nil
	switch {
	case !f.Closed:
		f.record.Damaged = true
	case f.keeping == sum && p.top() != nil:
		p.keep(p.top(), strconv.FormatInt(f.total, 10))
	case f.Block == f.record.Root && f.IsObject:
		p.oneLiner.was, p.oneLiner.parent = f.indent >= 0 && f.index == p.line.Index, f.Parent
	}
	p.release(f.record)
}

func (p *Parser) vacate(slot *frame) {
	if record := slot.record; record != nil {
		*slot, p.awaited = frame{}, frame{}
		p.release(record)
	}
}

// forget leaves whatever is open unfinished.
func (p *Parser) forget() {
	for len(p.stack) > 0 {
		p.pop()
	}
	p.vacate(&p.loose[0])
	p.vacate(&p.loose[1])
}

// breakOff ends what has lost its own end, where another object begins.
func (p *Parser) breakOff() {
	for len(p.stack) > 0 && p.top().Length == 0 {
		p.pop()
	}
	if len(p.stack) == 0 {
		p.forget()
	}
}

// breakOffLines is for a line that starts an object. Where records come one to a
// line, that ends the one before, however deep in it the cut was.
func (p *Parser) breakOffLines() {
	for depth, f := range p.stack {
		if f.isInLines && f.IsObject && f.indent >= len(p.line.Prefix()) && f.index == p.line.Index-1 {
			for len(p.stack) > depth {
				p.pop()
			}
			return
		}
	}
	if top := p.top(); top != nil && top.IsList && top.Length == 0 && top.cells > 0 && top.keeping != Cells {
		p.breakOff()
	}
}
