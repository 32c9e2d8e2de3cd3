package ui

import "github.com/maxence-charriere/go-app/v9/pkg/app"

// cleared is what Reset took away beside the fields.
type cleared struct {
	pasted string
	paste  readingStatus
	asking askingState
}

func (c *Calculator) reset() {
	c.cleared = cleared{c.element("#paste").Get("value").String(), c.paste, askingState{question: c.asking.question, gaveResult: c.asking.gaveResult}}
	c.desk.Reset()
	c.paste, c.asking = readingStatus{}, askingState{}
	host().Call("paste", "")
	c.loaded()
}

func (c *Calculator) undoReset() {
	c.desk.UndoReset()
	c.element("#paste").Set("value", c.cleared.pasted)
	if c.asking = c.cleared.asking; c.cleared.paste.message != "" {
		c.paste = c.cleared.paste
	}
	c.loaded()
}

// undoButton stands beside Reset for as long as that can be undone.
func undoButton(isOffered bool) app.UI {
	return app.Span().Body(when(isOffered, func() app.UI { return button("Undo", undoReset, "").Class("quiet").Aria("label", "Undo the reset") }))
}
