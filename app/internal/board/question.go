package board

import (
	"path"
	"strconv"
	"strings"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/read"
	"tokenrate/app/internal/read/table"
	"tokenrate/app/internal/result"
)

// questionAbout gives an empty one if there is nothing to ask or show.
func questionAbout(in Input, file string, reading read.Reading, refusal error) *handoff.Question {
	if reading.Table == nil && reading.Numbers == nil {
		return &handoff.Question{}
	}
	q := &handoff.Question{Input: in.ID, Answers: in.Answers, IsRefused: refusal != nil, Says: outcomeOf(reading.Results)}
	if refusal != nil {
		q.Says, _, _ = strings.Cut(refusal.Error(), " Headers found:") // They are on show.
	}
	if len(in.Files) > 1 {
		q.Says = path.Base(file) + ": " + q.Says + " Your answers apply to all " + strconv.Itoa(len(in.Files)) + " files."
	}
	q.Says = result.Plain(q.Says)
	for _, n := range reading.Numbers {
		q.Numbers = append(q.Numbers, handoff.Number(n))
	}
	if reading.Table != nil {
		addLayout(q, reading.Table)
	}
	return q
}

func outcomeOf(results []*result.Result) string {
	requests := 0
	for _, r := range results {
		requests += len(r.Requests)
	}
	if requests == 0 {
		return "Read as " + result.Plural(len(results), "result") + "."
	}
	return "Read as " + result.Plural(requests, "completed request") + " in " + result.Plural(len(results), "run") + "."
}

func addLayout(q *handoff.Question, layout *table.Layout) {
	controls := func(name string, menus ...table.Menu) (made []handoff.Control) {
		for i, menu := range menus {
			if menu.Answers != nil {
				made = append(made, handoff.Control{
					Name: handoff.AskPrefix + name + "." + strconv.Itoa(i), Label: result.Plain(menu.Label), Text: menu.Chosen, Options: options(menu.Answers),
				})
			}
		}
		return made
	}
	q.Menus = controls("table", layout.Menus...)
	for i, c := range layout.Columns {
		q.Columns = append(q.Columns, handoff.AskedColumn{Header: result.Plain(c.Header), Cells: c.Cells, Menus: controls(strconv.Itoa(i), c.Role, c.Unit)})
	}
	q.Offers = options(append(layout.Ways(), layout.Offers...))
}

func options(answers []table.Answer) (made []handoff.Option) {
	for _, a := range answers {
		made = append(made, handoff.Option{Value: a.Text, Label: a.Label})
	}
	return made
}
