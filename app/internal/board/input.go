package board

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"path"
	"slices"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/read"
	"tokenrate/app/internal/read/table"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
	"tokenrate/app/internal/summary/factor"
)

// An Input is a paste, or the files of one drop.
type Input struct {
	// ID is that of an earlier input if this one replaces what that gave. It may be 0 for no ID.
	ID    int
	Files []File
	// Answers are about its tables, as [table.Plan.Add] takes them. IsAnswer says that only they are new.
	Answers  []string
	IsAnswer bool
	// IsExample marks one of the page's own, which the next input replaces.
	IsExample bool
	// IsCancelled is asked after each file.
	IsCancelled func() bool
}

// A File has no Path if it was pasted.
type File struct {
	Path string
	Size int64
	Open func() io.Reader
}

var errCancelled = errors.New("cancelled")

// Read takes an input. A lone result goes to the calculator, and the board keeps nothing.
func (b *Board) Read(in Input) handoff.Reply {
	unread := *b
	unread.unread, unread.intakes = nil, maps.Clone(b.intakes)
	b.unread = &unread

	base, earlier := b.collection, b.intakes[in.ID]
	replaced := slices.DeleteFunc(slices.Clone(base.Items), func(it *summary.Item) bool { return !earlier.has(it) })
	if b.isExample {
		base.Return(summary.Collection{})
	}
	base.Withdraw(earlier.sources)
	got, pastedLink, err := readAll(in, &base)
	switch {
	case errors.Is(err, errCancelled):
		return handoff.Reply{View: b.view()}
	case pastedLink != "":
		return b.takeLink(base, pastedLink)
	case err != nil:
		if in.IsAnswer { // The answers that gave its results no longer hold.
			*b.change("") = base
		}
		return handoff.Reply{Message: err.Error(), IsRefusal: true, View: b.view(), Question: got.question}
	}
	had, c := len(base.Items), b.change("")
	if b.isExample, b.editing = in.IsExample, 0; b.intakes == nil {
		b.intakes = map[int]intake{}
	}
	if *c = base; in.ID != 0 {
		b.intakes[in.ID] = got
	}
	added := c.Add(got.sources...)
	carryOver(c, replaced, added)
	reply := handoff.Reply{Message: "Read " + result.Plural(len(added), "result") + ".", Place: handoff.Alone, Question: got.question}
	switch {
	case had > 0 && len(added) == 0:
		reply.Message, reply.Place = "Nothing new: those results are here already.", handoff.AsItWas
	case had > 0:
		if b.undo = "Added " + result.Plural(len(added), "result") + "."; len(added) == 1 {
			reply.Open, reply.Item, reply.Place = spell(added[0].Result), added[0].ID, handoff.AsItWas
		}
	case len(added) == 1 && len(added[0].Result.Course) > 0:
		reply.Open, reply.Item, reply.Place = spell(added[0].Result), added[0].ID, handoff.Above
	case len(added) == 1:
		reply.Open, reply.Message = spell(added[0].Result), "Read from "+added[0].ToolName()+"."+passedOver(c.PassedOver)
		reply.Question = cmp.Or(got.waiting, got.question) // There is no line for it to wait behind.
		b.collection = summary.Collection{}
	}
	if reply.Place == handoff.Above {
		b.editing = reply.Item
	}
	reply.View = b.view()
	return reply
}

// TakeBackReading leaves no trace of the [Board.Read] just before it, whose reply the page did not show.
func (b *Board) TakeBackReading() {
	if b.unread != nil {
		*b = *b.unread
	}
}

// takeLink adds a link's results to the summary, or with none has the page open it.
func (b *Board) takeLink(base summary.Collection, fragment string) handoff.Reply {
	had := len(base.Items)
	if had == 0 {
		return handoff.Reply{Link: fragment, View: b.view()}
	}
	l, _ := link.Parse(fragment) // It has been read.
	if _, err := base.AddLink(l); err != nil {
		return handoff.Reply{Message: link.ErrDamaged.Error(), IsRefusal: true, View: b.view()}
	}
	message := "Added " + result.Plural(len(base.Items)-had, "result") + " from the link."
	*b.change(message) = base
	return handoff.Reply{Message: message, Link: handoff.Taken, View: b.view(), Question: &handoff.Question{}}
}

// readAll fails unless some file has a result. Its question is about the first table that was refused, or else read.
func readAll(in Input, base *summary.Collection) (got intake, pastedLink string, _ error) {
	if len(in.Files) > summary.MaxFiles {
		return got, "", summary.ErrTooManyFiles
	}
	isMany := len(in.Files) > 1
	options := read.Options{Explains: true, Plan: table.Plan{IsForMany: isMany}}
	for _, answer := range in.Answers {
		_ = options.Plan.Add(answer) // One that is blank leaves things as they were assumed.
	}
	files := slices.Clone(in.Files)
	slices.SortStableFunc(files, func(a, b File) int { return factor.ComparePaths(a.Path, b.Path) }) // Browsers list them in any order.
	found, count := 0, base.Count()
	got.question = &handoff.Question{}
	for _, file := range files {
		var reading read.Reading
		source, err := &summary.Source{Path: file.Path}, read.CheckSize(file.Size)
		if err == nil {
			reading, err = options.Read(file.Open())
		}
		if source.Results = reading.Results; in.IsCancelled() {
			return got, "", errCancelled
		} else if reading.Link != "" && !isMany {
			return got, reading.Link, nil
		} else if err != nil {
			source.Refusal, source.ShowsSpeed = err.Error(), reading.ShowsSpeed
		} else if err := count.Add(source.Results...); err != nil {
			return got, "", err
		}
		if !isMany || reading.Table != nil && (got.question.Columns == nil || err != nil && !got.question.IsRefused) {
			got.question, options.Explains = questionAbout(in, file.Path, reading, err), false
			got.askedAbout = source
		}
		got.sources, found = append(got.sources, source), found+len(source.Results)
	}
	if isMany && found > 0 && summary.CountUnread(got.sources) == 0 {
		got.holdBack(in.IsAnswer)
	}
	return got, "", whyNone(got.sources, found)
}

func whyNone(sources []*summary.Source, found int) error {
	switch {
	case found > 0:
		return nil
	case len(sources) == 0:
		return errors.New("the folder has no files")
	case len(sources) == 1:
		return errors.New(sources[0].Refusal)
	}
	return errors.New("none of the " + result.Plural(len(sources), "file") + " has a result. " + path.Base(sources[0].Path) + ": " + sources[0].Refusal)
}
