package board

import (
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/read"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
)

// An Input is a paste, or the files of one drop.
type Input struct {
	Files []File
	// Amends says that the paste box was typed in, so this replaces what it gave before.
	Amends bool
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
	base := b.collection
	if b.isExample {
		base.Return(summary.Collection{})
	} else if in.Amends {
		base.Remove(func(it *summary.Item) bool { return it.Source == b.pasted })
	}
	sources, err := readAll(in, base.Count())
	if errors.Is(err, errCancelled) {
		return handoff.Reply{View: b.view()}
	} else if err != nil {
		return handoff.Reply{Message: err.Error(), IsRefusal: true, View: b.view()}
	}
	had, c := len(base.Items), b.change("")
	if b.pasted, b.isExample, b.editing = nil, in.IsExample, 0; sources[0].Path == "" {
		b.pasted = sources[0]
	}
	*c = base
	added := c.Add(sources...)
	reply := handoff.Reply{Message: "Read " + result.Plural(len(added), "result") + ".", Place: handoff.Alone}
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
		reply.Open, reply.Message = spell(added[0].Result), strings.Join(append([]string{"Read from " + added[0].ToolName() + "."}, b.passedOver()...), " ")
		b.collection = summary.Collection{}
	}
	if reply.Place == handoff.Above {
		b.editing = reply.Item
	}
	reply.View = b.view()
	return reply
}

// readAll fails unless some file has a result.
func readAll(in Input, count summary.Count) (sources []*summary.Source, _ error) {
	if len(in.Files) > summary.MaxFiles {
		return nil, summary.ErrTooManyFiles
	}
	files := slices.Clone(in.Files)
	slices.SortStableFunc(files, func(a, b File) int { return summary.ComparePaths(a.Path, b.Path) }) // Browsers list them in any order.
	found := 0
	for _, file := range files {
		source, err := &summary.Source{Path: file.Path}, read.CheckSize(file.Size)
		if err == nil {
			source.Results, err = read.Read(file.Open())
		}
		if in.IsCancelled() {
			return nil, errCancelled
		} else if err != nil {
			source.Refusal = err.Error()
		} else if err := count.Add(source.Results...); err != nil {
			return nil, err
		}
		sources, found = append(sources, source), found+len(source.Results)
	}
	switch {
	case len(sources) == 0:
		return nil, errors.New("the folder has no files")
	case found == 0 && len(sources) == 1:
		return nil, errors.New(sources[0].Refusal)
	case found == 0:
		return nil, errors.New("none of the " + result.Plural(len(sources), "file") + " has a result. " + path.Base(sources[0].Path) + ": " + sources[0].Refusal)
	}
	return sources, nil
}

// passedOver names the files that gave nothing, by their reason.
func (b *Board) passedOver() (sentences []string) {
	const mostNamed = 20
	var reasons []string
	names := map[string][]string{}
	for _, source := range b.collection.PassedOver {
		reason := summary.Brief(source.Refusal)
		if names[reason] == nil {
			reasons = append(reasons, reason)
		}
		_, inFolder, _ := strings.Cut(source.Path, "/")
		names[reason] = append(names[reason], map[bool]string{true: source.Path, false: inFolder}[inFolder == ""])
	}
	for _, reason := range reasons[:min(len(reasons), mostNamed)] {
		files := names[reason]
		if len(files) > mostNamed {
			files = append(files[:mostNamed], "and "+result.Plural(len(files)-mostNamed, "other"))
		}
		sentences = append(sentences, result.Plain("Passed over "+strings.Join(files, ", ")+": "+reason))
	}
	return sentences
}
