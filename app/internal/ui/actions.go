package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/read/examples"
)

// An action is what a button does. Any other is a [handoff.Verb], for the summary.
type action string

const (
	pickReading     action = "pick"
	pickNumber      action = "pick-number"
	giveAnswer      action = "answer"
	reset           action = "reset"
	undoReset       action = "undo-reset"
	restore         action = "restore-authored"
	undo            action = "undo"
	project         action = "project"
	loadExample     action = "example"
	cancelReading   action = "cancel"
	keep            action = "keep"
	openCalculator  action = "open-calculator"
	closeCalculator action = "close-calculator"
	startOver       action = "start-over"
	chooseFolder    action = "folder"
	copyLink        action = "copy-link"
	copyMarkdown    action = "copy-markdown"
	copyShown       action = "copy-shown"
	showEmbed       action = "embed"
	toggleExports   action = "exports"
	saveJSON        action = "save-json"
	saveCSV         action = "save-csv"
	saveChart       action = "save-chart"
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
	c.change(ctx, func() {
		if c.pause != nil { // Or its end would talk over what the button has to say.
			c.settle()
		}
		c.do(does, argument)
		c.focus = focusAfter(does, argument)
	})
}

func (c *Calculator) do(does action, argument string) {
	index, _ := strconv.Atoi(argument)
	switch does {
	case pickReading:
		key, text, _ := strings.Cut(argument, "=")
		c.typeIn(key, text)
		c.settle()
	case pickNumber:
		key, text, _ := strings.Cut(argument, "=")
		c.pickNumber(key, text)
	case giveAnswer:
		c.answer(argument)
	case reset:
		c.reset()
	case undoReset:
		c.undoReset()
	case restore:
		host().Call("restore")
	case undo:
		c.desk.Undo()
		c.loaded()
	case project:
		c.desk.Project(nil)
		c.loaded()
	case loadExample:
		host().Call("markStep")
		host().Call("paste", examples.Examples[index].Text, true)
	case cancelReading:
		host().Call("cancel")
		c.status = "Cancelled. Nothing has changed."
		c.paste = readingStatus{message: c.status}
	case toggleExports:
		c.exporting = !c.exporting
	case chooseFolder:
		host().Call("chooseFolder")
	case keep, openCalculator, closeCalculator, startOver:
		c.rearrange(does)
	case copyLink, copyMarkdown, copyShown, showEmbed, saveJSON, saveCSV, saveChart:
		c.share(does, argument)
	default:
		c.sharing = sharingState{}
		c.desk.Send(handoff.Command{Do: handoff.Verb(does), Item: index, Text: argument})
	}
}

// rearrange moves between the calculator and the summary.
func (c *Calculator) rearrange(does action) {
	switch c.sharing = (sharingState{}); does {
	case keep:
		if c.desk.Editing() == 0 { // The summary gets a copy, which nothing may read again.
			host().Call("forget")
			c.asking = askingState{}
		}
		c.desk.Keep()
		c.place = cmp.Or(c.place, handoff.Below)
		return
	case startOver:
		host().Call("markStep")
		host().Call("end")
		host().Call("paste", "")
		c.endSummary()
		c.paste, c.asking = readingStatus{}, askingState{}
	case openCalculator:
		c.place = handoff.Below
		c.desk.Leave()
	default:
		c.place = handoff.Alone
		c.desk.Leave()
	}
	c.loaded()
}

// focusAfter is where the keyboard goes on from a button that has gone, or
// whose work goes on elsewhere.
func focusAfter(does action, argument string) string {
	switch {
	case does == pickReading:
		key, _, _ := strings.Cut(argument, "=")
		return "[name=" + key + "]"
	case does == giveAnswer:
		return ".asking summary"
	case does == toggleExports:
		return ".exports button"
	case does == cancelReading:
		return "[name=paste]"
	case does == keep:
		return "[data-action=keep]"
	case does == closeCalculator, slices.Contains([]handoff.Verb{handoff.TakeBack, handoff.BringBack, handoff.Discard, handoff.ToggleKeepAll}, handoff.Verb(does)):
		return "#answer"
	case does == undo, does == project, does == openCalculator, does == startOver:
		return "[name=tokens]"
	}
	return ""
}
