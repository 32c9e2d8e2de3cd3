package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/report"
)

// host is the page's JavaScript: the address, the clipboard, the worker and the
// embedding page. web/page/main.js describes it.
func host() app.Value { return app.Window().Get("tokenrate") }

// hear takes the host's news.
func (c *Calculator) hear(news string, detail app.Value) {
	switch news {
	case "open":
		c.open(detail.String())
	case "progress":
		c.showProgress(detail)
	case "offer":
		c.offerReading()
	case "reply":
		packed := make([]byte, detail.Length())
		app.CopyBytesToGo(packed, detail)
		c.receive(handoff.Unpack[handoff.Reply](packed))
	case "refused":
		c.refuse(detail.String())
	case "idle":
		c.paste, c.asking = readingStatus{}, askingState{}
	case "copied":
		c.copied(detail.Bool())
	}
}

// publish tells the host what is on show: for the address, and for a page that
// embeds this one.
func (c *Calculator) publish() {
	c.sendCommands()
	host().Call("park", c.desk.Parked())
	if c.focus != "" {
		host().Call("focus", c.focus)
	}
	if c.place == handoff.Alone && c.view == nil {
		host().Call("awaitLink")
	} else {
		host().Call("show", c.fragment(), c.isFollowed)
	}
	if c.focus, c.isFollowed = "", false; c.embedded && c.place != handoff.Alone {
		host().Call("announce", report.EntryOf(c.outcome, 0, 1).JSON())
	}
}

func (c *Calculator) sendCommands() {
	for _, command := range c.desk.Outbox() {
		packed := handoff.Pack(command)
		bytes := app.Window().Get("Uint8Array").New(len(packed))
		app.CopyBytesToJS(bytes, packed)
		host().Call("command", bytes)
	}
}

// fragment is the link to all that is on show. It is empty if that does not fit.
func (c *Calculator) fragment() string {
	if c.view != nil {
		return c.view.Link
	}
	return link.To(link.Spell(c.desk.Current())).String()
}

// syncInputs writes the desk's text into the inputs that hold other text.
// go-app's own Value trims spaces, which would garble "1 m 30 s" as it is typed.
func (c *Calculator) syncInputs() {
	inputs := c.JSValue().Call("querySelectorAll", ".entry > [name], [name=settings]")
	for i := range inputs.Length() {
		input := inputs.Index(i)
		if text := c.textOf(input.Get("name").String()); input.Get("value").String() != text {
			input.Set("value", text)
		}
	}
	if optional := c.element(".optional"); optional.Truthy() && (c.refold || c.hasOptionalProblem()) {
		optional.Set("open", c.usesOptional())
	}
	c.refold = false
	if c.view == nil || c.view.Body == nil || c.view == c.synced && c.pause != nil {
		return
	}
	c.synced = c.view
	// The summary's text comes from the worker, and so trails what is being typed.
	controls := c.JSValue().Call("querySelectorAll", ".summary [data-text]:not(:focus)")
	for i := range controls.Length() {
		controls.Index(i).Set("value", controls.Index(i).Get("dataset").Get("text"))
	}
	if listing := c.element(".listing"); listing.Truthy() && c.unfoldListing {
		listing.Set("open", true)
	}
	c.unfoldListing = false
}

func (c *Calculator) element(selector string) app.Value {
	return c.JSValue().Call("querySelector", selector)
}
