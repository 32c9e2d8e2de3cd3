package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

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
		c.paste.readingStatus = readingStatus{busy: true, progress: detail.Float()}
	case "read":
		packed := make([]byte, detail.Length())
		app.CopyBytesToGo(packed, detail)
		c.receive(packed)
	case "refused":
		c.refuse(detail.String())
	case "idle":
		c.paste.readingStatus = readingStatus{}
	case "copied":
		c.copied(detail.Bool())
	}
}

// publish tells the host what is on show: for the address, and for a page that
// embeds this one.
func (c *Calculator) publish() {
	host().Call("show", c.desk.Link().String())
	if c.embedded {
		host().Call("announce", report.EntryOf(c.outcome, 0, 1).JSON())
	}
}

// syncInputs writes the desk's text into the inputs that hold other text.
// go-app's own Value trims spaces, which would garble "1 m 30 s" as it is typed.
func (c *Calculator) syncInputs() {
	inputs := c.JSValue().Call("querySelectorAll", "input[type=text], [name=settings]")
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
}

func (c *Calculator) element(selector string) app.Value {
	return c.JSValue().Call("querySelector", selector)
}
