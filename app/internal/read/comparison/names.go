package comparison

import (
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
)

// Config is the setting for words that have no heading to say what they are.
const Config = "config"

// commonName gives the setting that a label names wherever it stands, or "".
func commonName(label Label) string {
	switch label.Name() {
	case "model", "model name", "model id":
		return finding.Model
	case "backend":
		return finding.Backend
	case "build", "commit":
		return finding.Build
	case "device":
		return finding.Device
	case "dataset":
		return finding.Dataset
	case "depth", "n depth", "context depth", "context":
		return finding.Context
	case "concurrency", "conc", "users", "max concurrency", "max request concurrency", "maximum request concurrency":
		return finding.Concurrency
	case "request rate", "traffic request rate", "request rate configured rps":
		return finding.RequestRate
	}
	return ""
}

// leadingName is for a label that comes before the measures. After them, "QPS" would be one.
func leadingName(label Label) string {
	switch label.Name() {
	case "c":
		return finding.Concurrency
	case "qps", "rps", "rate":
		return finding.RequestRate
	case "d":
		return finding.Context
	}
	return commonName(label)
}

// nameBy takes the cells left of the measures.
func (r *Run) nameBy(headings, cells []string) {
	isHidden := false
	for i, cell := range cells {
		heading := ReadLabel(headings[i])
		r.isDerived = r.isDerived || !text.StartsWith(cell, text.IsDigit) && ReadLabel(cell).IsDerived()
		switch name := strings.ToLower(strings.Trim(headings[i], "- ")); {
		case leadingName(heading) != "":
			r.addName(leadingName(heading), cell)
		case heading.Unit != NoUnit: // It was measured.
		case (name == "#" || finding.IsRunCounter(name)) && isCounter(cell):
			r.entitle("run " + numberIn(cell))
		case name == "" || name == "name" || name == "file" || finding.IsRunCounter(name):
			r.addName(Config, cell)
		case finding.IsPrivate(name) && strings.ContainsFunc(name, func(c rune) bool { return c >= 'a' && c <= 'z' }):
			isHidden = true
		default:
			r.addName(name, cell)
		}
	}
	if isHidden && r.Names == nil { // Without a name, the rows would pass for repeats.
		r.addName(Config, "line "+strconv.Itoa(r.Line))
	}
}

// nameByHeading reads "Before", "t/s master", "Run 2" or "Concurrency 64". The table's corner may say what a bare number is.
func (r *Run) nameByHeading(corner, cell string) {
	heading, number := ReadLabel(cell), numberIn(cell)
	r.isDerived = r.isDerived || heading.IsDerived()
	counted := ReadLabel(strings.Replace(cell, number, " ", 1))
	if counted.Words == nil {
		counted = ReadLabel(corner[strings.LastIndexAny(corner, `/\`)+1:])
	}
	switch {
	case number != "" && leadingName(counted) != "" && leadingName(counted) != finding.Model:
		r.addName(leadingName(counted), number)
	case number != "" && (finding.IsRunCounter(counted.Name()) || cell == "#"+number):
		r.entitle("run " + number)
	case heading.Name() != "value" && heading.Name() != "result":
		r.addName(Config, WithoutUnit(cell))
	}
}

func numberIn(cell string) string {
	return text.Numeral(text.Skip(cell, func(c byte) bool { return !text.IsDigit(c) }))
}

// isCounter finds "2", "#2" and "Run 2".
func isCounter(cell string) bool {
	rest := strings.Trim(strings.Replace(cell, numberIn(cell), "", 1), "# ")
	return rest == "" || finding.IsRunCounter(rest)
}

// WithoutUnit leaves the "PR" of "t/s (PR)".
func WithoutUnit(cell string) string {
	var kept []string
	for word := range strings.FieldsSeq(cell) {
		if label := ReadLabel(word); label.Unit != TokenRate || label.Words != nil {
			kept = append(kept, word)
		}
	}
	rest := strings.Trim(strings.Join(kept, " "), " ,:")
	if strings.LastIndexByte(rest, '(') == 0 && strings.HasSuffix(rest, ")") {
		return rest[1 : len(rest)-1]
	}
	return rest
}

func (r *Run) addName(name, cell string) {
	if name == finding.Concurrency || name == finding.Context {
		if count := text.ParseCount(strings.ReplaceAll(cell, " ", "")); count.Known() {
			cell = count.Write(quantity.Kind{Whole: true})
		} else if text.ParseNumber(cell).Known() { // SGLang's "Concurrency" is a measured mean.
			return
		}
	}
	if cell = withoutLink(cell); strings.Trim(cell, "-–—") == "" {
		return
	}
	if at := slices.IndexFunc(r.Names, func(f text.Field) bool { return f.Name == name }); at < 0 {
		r.Names = append(r.Names, text.Field{Name: name, Text: cell})
	} else if name == Config {
		r.Names[at].Text += ", " + cell
	}
	if strings.ContainsFunc(cell, func(c rune) bool { return c >= 'A' }) {
		r.entitle(cell)
	} else {
		r.entitle(strings.ReplaceAll(name, "_", " ") + " " + cell)
	}
}

// withoutLink leaves the words of Markdown's "[words](address)", which a long cell may have cut short.
func withoutLink(cell string) string {
	if before, rest, isLink := strings.Cut(cell, "]("); isLink {
		_, after, _ := strings.Cut(rest, ")")
		cell = strings.Replace(before, "[", "", 1) + after
	}
	return strings.Join(strings.Fields(cell), " ")
}

func (r *Run) entitle(part string) { r.Title = strings.TrimPrefix(r.Title+", "+part, ", ") }
