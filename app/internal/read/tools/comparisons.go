package tools

import (
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/comparison"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A comparedTool is one whose labels people put in tables of their own.
type comparedTool struct {
	// isOwn finds the tables that another reader takes.
	isOwn   func(*text.Table) bool
	dialect comparison.Dialect
	read    func(*comparison.Run) []*finding.Finding
}

func comparisons(in *Input) {
	compared := []comparedTool{
		{isOwnBenchTable, benchDialect, readComparedBench},
		{isOwnServingTable, servingDialect, readComparedServing},
		{func(*text.Table) bool { return false }, ollamaDialect, readComparedOllama},
	}
	in.onTable = append(in.onTable, func(table *text.Table) {
		for _, t := range compared {
			if found := t.readTable(table); found != nil {
				in.found.Add(found...)
				for _, row := range table.Rows {
					in.compared[row.At] = true
				}
				return
			}
		}
	})
}

func (t comparedTool) readTable(table *text.Table) (found []*finding.Finding) {
	if t.isOwn(table) {
		return nil
	}
	unread := 0
	for _, run := range comparison.Runs(table, t.dialect) {
		for _, f := range t.read(run) {
			// Such a table has the labels that its maker cared for, so none is missing.
			if f.NeedNothing(); f.IsTimed() {
				found = append(found, nameAfter(f, run))
			}
		}
		if unread == 0 {
			unread = run.Unread
		}
	}
	if found != nil && unread > 0 {
		found[0].Warn(result.LeftOut, "Left out a cell on line "+strconv.Itoa(unread)+" that is not plainly a number of its label, and any like it.")
	}
	return found
}

func nameAfter(f *finding.Finding, run *comparison.Run) *finding.Finding {
	for _, name := range run.Names {
		if name.Name == finding.RequestRate && strings.HasPrefix(strings.ToLower(name.Text), "inf") {
			name.Text = "inf"
		}
		f.Setting(name.Name, name.Text)
	}
	f.Entitle("", run.Title)
	if f.Mode == metrics.Single && !f.IsRowOfTests() { // No setting but the model keeps requests apart in a summary.
		for _, s := range f.Settings {
			if text.ParseNumber(s.Text).Known() {
				f.Heading += " " + s.Name
			}
			if s.Name != finding.Model {
				f.Heading += " " + s.Text
			}
		}
	}
	return f
}

func ollamaDialect(label comparison.Label) comparison.Measure {
	switch name := label.Name(); name {
	case "eval rate", "prompt eval rate":
		return comparison.Measure{Key: name, Unit: comparison.TokenRate}
	case "total duration", "load duration", "prompt eval duration", "eval duration":
		return comparison.Measure{Key: name, Unit: comparison.Seconds}
	case "eval count", "eval count tokens", "prompt eval count", "prompt eval count tokens":
		return comparison.Measure{Key: strings.TrimSuffix(name, " tokens")}
	}
	return comparison.Measure{}
}

func readComparedOllama(run *comparison.Run) []*finding.Finding {
	if !slices.ContainsFunc(run.Values, func(v comparison.Value) bool { return v.Key == "eval rate" }) {
		return nil
	}
	b := run.Block()
	number := func(key string) quantity.Number { return text.ParseNumber(b.Text(key)) }
	return []*finding.Finding{ollamaStats{
		total: number("total duration"), load: number("load duration"),
		promptTokens: b.Count("prompt eval count"), prompt: number("prompt eval duration"), promptRate: number("prompt eval rate"),
		tokens: b.Count("eval count"), eval: number("eval duration"), rate: number("eval rate"),
	}.restate(b)}
}
