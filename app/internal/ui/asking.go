package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// askingState is the question about the last input, and what the user has done with it.
type askingState struct {
	// question is nil if there is none. synced is the one whose answers the menus last got.
	question, synced *handoff.Question
	// isAnswering says that the input is being read again. gaveResult says that the last reading gave one.
	isAnswering, gaveResult bool
	// picked lists the modes whose fields hold only numbers from the list.
	picked []metrics.Mode
}

// receiveQuestion comes after the reply's result is open.
func (c *Calculator) receiveQuestion(reply handoff.Reply) {
	q, before := reply.Question, c.asking
	if q == nil {
		return
	}
	if before.isAnswering && before.gaveResult && reply.IsRefusal && c.view == nil {
		c.desk.Open(&result.Result{Mode: metrics.Run}, 0) // The answers that gave it no longer hold.
		c.loaded()
	}
	if c.asking = (askingState{}); q.Columns != nil || q.Numbers != nil {
		c.asking = askingState{question: q, gaveResult: !reply.IsRefusal}
	}
}

// answer has the input read again, with answers on lines of their own.
func (c *Calculator) answer(answers string) {
	q := c.asking.question
	q.Answers, c.asking.isAnswering = append(q.Answers, strings.Split(answers, "\n")...), true
	host().Call("answer", q.Input, strings.Join(q.Answers, "\n"))
}

// pickNumber puts one in a field, or takes it out again. The first starts from blank fields.
func (c *Calculator) pickNumber(key, text string) {
	if mode := c.formMode(); !slices.Contains(c.asking.picked, mode) {
		host().Call("markStep")
		c.desk.Open(&result.Result{Mode: mode}, 0)
		c.asking.picked = append(c.asking.picked, mode)
	} else if c.textOf(key) == text {
		text = ""
	}
	if c.place == handoff.Alone {
		c.place = handoff.Below
	}
	c.desk.Edit(key, text)
	c.paste = readingStatus{}
	c.loaded()
}

// syncQuestion sets the menus, which go-app leaves alone, and unfolds a question that has no result yet.
func (c *Calculator) syncQuestion() {
	q := c.asking.question
	if q == nil || q == c.asking.synced {
		return
	}
	c.asking.synced = q
	panel := c.element(".asking details")
	menus := panel.Call("querySelectorAll", "select")
	for i := range menus.Length() {
		menus.Index(i).Set("value", menus.Index(i).Get("dataset").Get("text"))
	}
	if q.IsRefused || q.Answers == nil {
		panel.Set("open", q.IsRefused)
	}
}

func (c *Calculator) question() app.UI {
	q := c.asking.question
	if q == nil {
		return nil
	}
	title := "How the table was read"
	switch {
	case q.Columns == nil:
		title = "Which numbers are the count and the times?"
	case q.IsRefused:
		title = "Which column is which?"
	}
	return app.Div().Class("panel asking").Body(
		app.Details().Body(
			app.Summary().Text(title),
			app.Div().Body(when(q.Columns != nil, func() app.UI { return &columnsPanel{Question: q} })),
			app.Div().Body(when(q.Numbers != nil, c.numbers)),
		),
		offers(q, !q.IsRefused), // These settle a warning, and stay in sight with the panel shut.
	)
}

func offers(q *handoff.Question, areShown bool) app.UI {
	return app.Div().Class("buttons").Body(each(q.Offers, func(_ int, offer handoff.Option) app.UI {
		return when(areShown, func() app.UI { return button(offer.Label, giveAnswer, offer.Value) })
	})...)
}

// columnsPanel shows a table's first rows, under a menu for each column.
type columnsPanel struct {
	app.Compo

	Question *handoff.Question
}

func (p *columnsPanel) Render() app.UI {
	q := p.Question
	row := func(cell func(handoff.AskedColumn) app.UI) app.UI {
		return app.Tr().Body(each(q.Columns, func(_ int, column handoff.AskedColumn) app.UI { return cell(column) })...)
	}
	rows := []app.UI{row(func(column handoff.AskedColumn) app.UI {
		return app.Td().Body(&controls{Class: "menus", Controls: column.Menus})
	})}
	for i := range q.Columns[0].Cells {
		rows = append(rows, row(func(column handoff.AskedColumn) app.UI { return app.Td().Text(column.Cells[i]) }))
	}
	return app.Div().Body(
		app.P().Class(map[bool]string{true: "says prompt", false: "says"}[q.IsRefused]).Text(q.Says),
		offers(q, q.IsRefused),
		app.Div().Class("scroller").TabIndex(0).Attr("role", "region").Aria("label", "The table's first rows").Body(app.Table().Body(
			app.Elem("thead").Body(row(func(column handoff.AskedColumn) app.UI { return app.Th().Scope("col").Text(column.Header) })),
			app.TBody().Body(rows...),
		)),
		&controls{Class: "menus", Controls: q.Menus},
	)
}

// A slot is a field that a number can go in.
type slot struct {
	key, label string
	isTime     bool
}

var slots = map[metrics.Mode][]slot{
	metrics.Single: {{"tokens", "Output tokens", false}, {"elapsed", "Elapsed time", true}, {"ttft", "First token", true}, {"itl", "Between tokens", true}},
	metrics.Run: {
		{"tokens", "Output tokens", false}, {"requests", "Requests", false}, {"elapsed", "Wall time", true},
		{"mean_ttft", "Mean first token", true}, {"mean_itl", "Mean between tokens", true}, {"mean_latency", "Mean latency", true},
	},
	metrics.Estimate: {{"tokens", "Output tokens", false}, {"ttft", "First token", true}},
}

func (c *Calculator) numbers() app.UI {
	q, mode := c.asking.question, c.formMode()
	says := q.Says + " Click what a number is, and it goes in that field."
	if q.Columns != nil {
		says = "If the table is of one result, click what a number is."
	}
	if mode == metrics.Single {
		says += " For many requests, first choose “A whole run” below."
	}
	return app.Div().Body(
		app.P().Class("says").Text(says),
		app.Ul().Class("numbers").Body(each(q.Numbers, func(_ int, n handoff.Number) app.UI {
			return app.Li().Body(app.Span().Text(n.Label+" "), app.Elem("strong").Text(n.Text), app.Span().Body(each(slots[mode], func(_ int, s slot) app.UI {
				return when(s.isTime && n.MayBeTime || !s.isTime && n.MayBeCount, func() app.UI {
					isPicked := slices.Contains(c.asking.picked, mode) && c.textOf(s.key) == n.Text
					return button(s.label, pickNumber, s.key+"="+n.Text).
						Aria("pressed", strconv.FormatBool(isPicked)).Aria("label", s.label+": "+n.Label+" "+n.Text)
				})
			})...))
		})...),
	)
}
