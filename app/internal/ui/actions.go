package ui

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/read/examples"
)

// An action is what a button does.
type action string

const (
	pickReading   action = "pick"
	reset         action = "reset"
	undo          action = "undo"
	project       action = "project"
	loadExample   action = "example"
	cancelReading action = "cancel"
	keep          action = "keep"
	keepAll       action = "keep-all"
	revise        action = "revise"
	remove        action = "remove"
	endComparison action = "end-comparison"
	copyLink      action = "copy-link"
	copyMarkdown  action = "copy-markdown"
	copyShown     action = "copy-shown"
	showEmbed     action = "embed"
	toggleExports action = "exports"
	saveJSON      action = "save-json"
	saveCSV       action = "save-csv"
	saveChart     action = "save-chart"
)

// button carries its action as data. A closure would go stale: go-app keeps the
// old handler when it reuses an element.
func button(label string, does action, argument string) app.HTMLButton {
	return app.Button().Type("button").DataSet("action", string(does)).DataSet("argument", argument).Text(label)
}

func (c *Calculator) onClick(ctx app.Context, e app.Event) {
	pressed := e.Get("target").Call("closest", "[data-action]")
	if !pressed.Truthy() {
		ctx.PreventUpdate()
		return
	}
	does, argument := action(pressed.Get("dataset").Get("action").String()), pressed.Get("dataset").Get("argument").String()
	c.change(ctx, func() { c.do(does, argument) })
	if selector := focusAfter(does, argument, c.desk.IsComparing()); selector != "" {
		host().Call("focus", selector)
	}
}

func (c *Calculator) do(does action, argument string) {
	index, _ := strconv.Atoi(argument)
	switch does {
	case pickReading:
		key, text, _ := strings.Cut(argument, "=")
		c.desk.Edit(key, text)
		c.settle()
	case reset:
		c.desk.Reset()
		c.paste = pasteState{}
		host().Call("paste", "")
		c.loaded()
	case undo:
		c.desk.Undo()
		c.loaded()
	case project:
		c.desk.Project(c.outcome)
		c.loaded()
	case loadExample:
		host().Call("paste", examples.Examples[index].Text)
	case cancelReading:
		host().Call("cancel")
	case toggleExports:
		c.exporting = !c.exporting
	case keep, keepAll, revise, remove, endComparison:
		c.rearrange(does, index)
	default:
		c.share(does, argument)
	}
}

// focusAfter is where the keyboard goes on from a button that has gone, or
// whose work goes on elsewhere.
func focusAfter(does action, argument string, comparing bool) string {
	switch {
	case does == pickReading:
		key, _, _ := strings.Cut(argument, "=")
		return "[name=" + key + "]"
	case does == toggleExports:
		return ".exports button"
	case does == cancelReading:
		return "[name=paste]"
	case (does == remove || does == keepAll) && comparing:
		return "#comparison"
	case does == undo, does == project, does == revise, does == remove, does == endComparison:
		return "[name=tokens]"
	}
	return ""
}
