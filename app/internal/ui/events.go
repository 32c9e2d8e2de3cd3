package ui

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// change makes a change and shows it before the event ends. go-app would wait
// for its frame timer, and leave a stale result on show until then.
func (c *Calculator) change(ctx app.Context, apply func()) {
	if apply(); c.desk.TakeStep() {
		host().Call("markStep")
	}
	c.evaluate()
	c.pickProblems()
	c.Update()
	ctx.Dispatcher().(app.ClientDispatcher).Consume()
	ctx.PreventUpdate()
	if c.refold {
		c.followMode()
	}
	c.syncInputs()
	c.syncQuestion()
	c.publish()
}

// followMode keeps the focus with the chosen tab.
func (c *Calculator) followMode() {
	if c.focus == "" && c.element("[name=mode]:focus:not(:checked)").Truthy() {
		c.focus = "[name=mode]:checked"
	}
}

func (c *Calculator) onInput(ctx app.Context, e app.Event) {
	target := e.Get("target")
	name := target.Get("name").String()
	if name == "paste" || name == "file" { // The host reads these, off this thread.
		ctx.PreventUpdate()
		return
	}
	c.change(ctx, func() {
		if strings.HasPrefix(name, handoff.AskPrefix) {
			c.answer(target.Get("value").String())
		} else if isOfSummary(target) {
			c.sharing = sharingState{}
			isHasty := !c.element(".folds [open] table").Truthy()
			c.desk.Send(handoff.Command{Do: handoff.Type, Name: name, Text: target.Get("value").String(), IsHasty: isHasty})
			c.awaitPause(ctx)
		} else {
			c.input(ctx, name, target.Get("value").String())
		}
	})
}

// onChange comes once a control is left. Nothing is rendered, as this may be in the middle of a render that removes it.
func (c *Calculator) onChange(ctx app.Context, e app.Event) {
	ctx.PreventUpdate()
	if target := e.Get("target"); isOfSummary(target) {
		c.desk.Send(handoff.Command{Do: handoff.Commit, Name: target.Get("name").String(), Text: target.Get("value").String()})
		c.sendCommands()
	}
}

func isOfSummary(control app.Value) bool {
	return control.Call("matches", ".summary [data-text]").Bool()
}

func (c *Calculator) input(ctx app.Context, name, value string) {
	c.linkError, c.sharing = "", sharingState{}
	if name == link.ModeKey {
		c.desk.SwitchMode(metrics.Mode(value))
		c.loaded()
		c.focus = "[name=mode]:checked" // Safari does not give a radio button the focus.
		return
	}
	c.typeIn(name, value)
	c.awaitPause(ctx)
}

// loaded follows any change that replaced the fields' text.
func (c *Calculator) loaded() {
	c.refold, c.linkError, c.sharing, c.units = true, "", sharingState{}, nil
	c.settle()
}

// open follows the address.
func (c *Calculator) open(fragment string) {
	l, err := link.Parse(fragment)
	switch {
	case strings.TrimPrefix(fragment, "#") == "":
		l = link.To(link.Spell(result.Example(metrics.Single)))
	case err == nil && l.IsEmpty():
		return // an anchor
	}
	host().Call("end")
	c.endSummary()
	switch c.paste, c.asking = (readingStatus{}), (askingState{}); {
	case err != nil:
		c.refuseLink(err.Error())
	case l.IsSummary():
		c.place = handoff.Alone
		c.desk.SetSummary(true)
		c.desk.Send(handoff.Command{Do: handoff.Follow, Text: fragment})
	default:
		c.desk.Open(l.Results[0].Open(), 0)
		c.loaded()
	}
	c.desk.TakeStep() // The address has made its own.
	if parked := host().Call("parked"); parked.Type() == app.TypeString {
		c.desk.Unpark(parked.String())
	}
}

func (c *Calculator) refuseLink(why string) {
	c.desk.Open(link.Keys{}.Open(), 0)
	c.loaded()
	c.linkError = "The fields are blank because " + why + "."
	c.status = c.linkError
}
