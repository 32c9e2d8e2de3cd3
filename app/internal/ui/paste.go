package ui

import (
	"cmp"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/result"
)

// readingStatus is what came of the last paste or file.
type readingStatus struct {
	progress progress
	message  string
	refused  bool
	// isOffered says that the reading waits for a click, as it would overwrite newer typing.
	isOffered bool
	// isAsked says that the refusal stands in the question's panel.
	isAsked bool
}

// progress is how far the worker has got. It has no stage while there is nothing to wait for.
type progress struct {
	stage string
	// share is negative if it is not known.
	share     float64
	canCancel bool
}

// showProgress takes what progressOf gives, in web/page/reader.js.
func (c *Calculator) showProgress(news app.Value) {
	p := progress{stage: news.Get("stage").String(), share: news.Get("share").Float(), canCancel: news.Get("canCancel").Truthy()}
	if p.canCancel { // The last input's message is out of date.
		c.paste = readingStatus{}
	}
	c.paste.progress = p
}

func (c *Calculator) offerReading() {
	c.status = "You typed while this was being read, so the fields were left alone."
	c.paste = readingStatus{message: c.status, isOffered: true}
}

// receive takes the worker's reply to an input or to commands.
func (c *Calculator) receive(reply handoff.Reply) {
	if reply.IsFollowed && reply.IsRefusal {
		c.endSummary()
		c.refuseLink(reply.Message)
		c.isFollowed = true
		return
	}
	c.desk.Lose(reply.Lost)
	c.receiveView(reply)
	if reply.Open != nil || reply.Place != handoff.AsItWas {
		c.receiveResult(reply)
		c.loaded()
	}
	c.receiveQuestion(reply)
	if isAskedFor := reply.Question != nil && reply.Message == "" && reply.Open == nil; isAskedFor {
		c.focus = ".asking summary"
	}
	if reply.Link != "" {
		c.openPasted(reply.Link)
	}
	if reply.IsRefusal {
		c.refuse(reply.Message)
		c.paste.isAsked = reply.Question != nil && c.asking.question != nil
	} else if reply.Message != "" {
		c.paste, c.status = readingStatus{message: reply.Message}, reply.Message+" "+c.status
	}
	if reply.File != nil {
		host().Call("save", reply.File.Name, reply.File.Text)
	}
	if awaited := c.sharing.awaited; awaited != "" {
		c.share(awaited, "")
	}
}

func (c *Calculator) receiveView(reply handoff.Reply) {
	switch isNew := c.view == nil && !c.desk.HasSummary() || reply.Place == handoff.Alone; {
	case reply.View == nil && c.view != nil:
		c.endSummary()
	case reply.View != nil && isNew:
		c.desk.SetSummary(true)
	}
	c.view, c.isFollowed = reply.View, reply.IsFollowed
	if c.view == nil {
		return
	}
	c.body, c.folds = cmp.Or(c.view.Body, c.body), cmp.Or(c.view.Folds, c.folds)
	if reply.Place != handoff.AsItWas {
		c.place, c.unfoldListing = reply.Place, reply.Place == handoff.Alone && c.folds.HasRequests
	}
	if c.pause == nil {
		c.status = c.view.Answer
		c.catchUp()
	}
}

// catchUp asks for what the answers to keystrokes have left out.
func (c *Calculator) catchUp() {
	if c.isBehind() && !host().Call("isBusy").Bool() {
		c.desk.Send(handoff.Command{Do: handoff.Look})
	}
}

func (c *Calculator) isBehind() bool { return c.view != nil && c.view.Folds == nil }

func (c *Calculator) receiveResult(reply handoff.Reply) {
	switch {
	case reply.Open == nil:
	case reply.View == nil:
		c.desk.Offer(reply.Open.Open())
	case reply.Item == 0:
		c.desk.Open(reply.Open.Open(), 0)
		c.desk.MarkKept()
	case c.place != handoff.Alone:
		c.desk.Open(reply.Open.Open(), reply.Item)
		if reply.Message != "" {
			c.desk.Send(handoff.Command{Do: handoff.Look})
		} else if !reply.IsFollowed {
			c.focus = "#calculator"
		}
	}
}

// openPasted goes to a link as if it were typed in the address, so that Back returns.
func (c *Calculator) openPasted(fragment string) {
	if host().Call("forget"); fragment != handoff.Taken {
		app.Window().Get("location").Call(map[bool]string{false: "assign", true: "replace"}[c.embedded], fragment)
	}
}

// endSummary leaves the calculator with what it had.
func (c *Calculator) endSummary() {
	c.view, c.place = nil, handoff.AsItWas
	c.desk.SetSummary(false)
}

// refuse reports input that could not be read, and leaves the fields alone.
func (c *Calculator) refuse(why string) {
	why = result.Plain(why)
	if why != "" {
		why = strings.ToUpper(why[:1]) + strings.TrimSuffix(why[1:], ".") + "."
	}
	c.paste, c.status = readingStatus{message: why, refused: true}, why
}
