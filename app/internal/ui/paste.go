package ui

import (
	"strconv"
	"strings"

	"tokenrate/app/internal/chart"
	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/report"
	"tokenrate/app/internal/result"
)

// pasteState is what came of the last paste or file.
type pasteState struct {
	readingStatus

	total   int
	choices *[]choice
	sweep   chart.Chart
}

type readingStatus struct {
	busy     bool
	progress float64
	message  string
	refused  bool
}

func (c *Calculator) receive(packed []byte) {
	batch, err := handoff.Unpack(packed)
	if err != nil {
		c.refuse(err.Error())
		return
	}
	entries := report.List(batch.Results).Entries
	c.paste = pasteState{total: batch.Total, choices: choicesOf(entries)}
	c.paste.message = "Read from " + entries[0].Tool.Name + "."
	if batch.Total > 1 {
		c.paste.message = "Read " + strconv.Itoa(batch.Total) + " results."
	}
	c.paste.sweep, _ = chart.Sweep(entries)
	c.desk.Offer(batch.Results)
	c.loaded()
	c.status = c.paste.message + " " + c.status
}

// refuse reports input that could not be read, and leaves the fields alone.
func (c *Calculator) refuse(why string) {
	why = result.Plain(why)
	if why != "" {
		why = strings.ToUpper(why[:1]) + strings.TrimSuffix(why[1:], ".") + "."
	}
	c.paste.readingStatus, c.status = readingStatus{message: why, refused: true}, why
}
