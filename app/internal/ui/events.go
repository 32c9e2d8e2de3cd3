package ui

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// change makes a change and shows it before the event ends. go-app would wait
// for its frame timer, and leave a stale result on show until then.
func (c *Calculator) change(ctx app.Context, apply func()) {
	apply()
	c.evaluate()
	c.pickProblems()
	c.Update()
	ctx.Dispatcher().(app.ClientDispatcher).Consume()
	ctx.PreventUpdate()
	c.syncInputs()
	c.publish()
}

func (c *Calculator) onInput(ctx app.Context, e app.Event) {
	target := e.Get("target")
	name := target.Get("name").String()
	if name == "paste" || name == "file" { // The host reads these, off this thread.
		ctx.PreventUpdate()
		return
	}
	c.change(ctx, func() { c.input(ctx, name, target.Get("value").String()) })
}

func (c *Calculator) input(ctx app.Context, name, value string) {
	c.linkError, c.sharing = "", sharingState{}
	index, _ := strconv.Atoi(value)
	switch labelled, isLabel := labelIndex(name); {
	case name == link.ModeKey:
		c.desk.SwitchMode(metrics.Mode(value))
		c.loaded()
	case name == "result":
		c.desk.Choose(index)
		c.loaded()
	case name == "baseline":
		c.desk.SetBaseline(index)
	case isLabel:
		c.desk.Rename(labelled, value)
	default:
		c.desk.Edit(name, value)
		c.awaitPause(ctx)
	}
}

func (c *Calculator) textOf(name string) string {
	if index, isLabel := labelIndex(name); isLabel {
		return c.report.Entries[index].Read.Label
	}
	shown := c.outcome.Shown
	if field, isInput := result.Input(shown.Mode, name); isInput {
		return shown.Text(field)
	}
	if typed, isTyped := shown.Edits[name]; isTyped || name != result.SettingsKey {
		return typed
	}
	return shown.Settings.Spell(" ")
}

// loaded follows any change that replaced the fields' text.
func (c *Calculator) loaded() {
	c.refold, c.linkError, c.sharing = true, "", sharingState{}
	c.settle()
}

// open follows the address.
func (c *Calculator) open(fragment string) {
	l, err := link.Parse(fragment)
	switch {
	case err != nil:
		l = link.To(link.Keys{})
	case strings.TrimPrefix(fragment, "#") == "":
		l = link.To(link.Spell(result.Example(metrics.Single)))
	case len(l.Results) == 0:
		return // an anchor
	}
	c.desk.Follow(l)
	c.paste = pasteState{}
	c.loaded()
	if err != nil {
		c.linkError = "The fields are blank because " + err.Error() + "."
		c.status = c.linkError
	}
}
