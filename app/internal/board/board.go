// Package board is the state of the page's summary: its results, and what the user
// has done to them. It lives in the worker, and knows no browser.
package board

import (
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
)

// A Board answers each input, and each list of commands, with a reply.
type Board struct {
	// Width is the chart's, in pixels. Address is where links can be opened, and may be empty.
	Width   int
	Address string
	// IsCompact says that the chart is for the compact embed.
	IsCompact bool

	collection summary.Collection
	// summed is nil after a change.
	summed *summary.Summary
	// before is the collection as it was before the change that undo names.
	before summary.Collection
	undo   string
	// intakes has what came of each input, by its ID.
	intakes   map[int]intake
	isExample bool
	// unread is the board as it was before the last input.
	unread *Board

	// own maps the page's numbers for its typed results to their IDs. editing is the ID of the one in the calculator.
	own     map[int]int
	editing int

	sortedBy   int
	descending bool
	// pages is how often more rows were asked for.
	pages int
}

func (b *Board) summary() *summary.Summary {
	if b.summed == nil {
		b.summed = b.collection.Summarise()
	}
	return b.summed
}

// change gives the collection for changing it. If the change has a name, it can be undone until the next one.
func (b *Board) change(name string) *summary.Collection {
	b.before, b.undo, b.summed = b.collection, name, nil
	return &b.collection
}

// Do carries out commands, and gives the reply to them all.
func (b *Board) Do(commands []handoff.Command) (reply handoff.Reply) {
	b.unread = nil
	for _, c := range commands {
		b.do(c, &reply)
		if b.editing = b.idOf(c.Editing); reply.Open != nil {
			b.editing = reply.Item
		} else if b.collection.Find(b.editing) == nil {
			reply.Lost = c.Editing
		}
	}
	reply.View = b.view()
	return reply
}

func (b *Board) idOf(item int) int {
	if item < 0 {
		return b.own[item]
	}
	return item
}

func (b *Board) do(c handoff.Command, reply *handoff.Reply) {
	switch c.Do {
	case handoff.Follow:
		*reply = b.follow(c.Text)
	case handoff.Add:
		b.add(c.Item, c.Result.Open())
	case handoff.Type, handoff.Commit:
		b.set(c.Name, c.Text, c.Do == handoff.Commit)
	case handoff.BringBack:
		b.change("").LeaveOut(slices.DeleteFunc(slices.Clone(b.collection.Items), func(it *summary.Item) bool { return !it.LeftOut }), false)
	case handoff.Discard:
		b.change("Removed what was left out.").Remove(func(it *summary.Item) bool { return it.LeftOut })
	case handoff.TakeBack:
		if before := b.before; b.undo != "" {
			b.change("").Return(before)
		}
	case handoff.Sort:
		b.sortedBy, b.descending = c.Item, b.sortedBy == c.Item && !b.descending
	case handoff.More:
		b.pages++
	case handoff.Export:
		reply.File = b.export(c.Text)
	default:
		if it := b.collection.Find(b.idOf(c.Item)); it != nil {
			b.doWith(it, c, reply)
		}
	}
}

func (b *Board) doWith(it *summary.Item, c handoff.Command, reply *handoff.Reply) {
	switch c.Do {
	case handoff.Edit:
		b.change("").Revise(it, func(r *result.Result) *result.Result { return r.Edit(c.Name, c.Text) })
	case handoff.Restore:
		b.change("").Revise(it, (*result.Result).Undo)
	case handoff.Open:
		reply.Open, reply.Item, reply.Place, reply.Question = spell(it.Result), it.ID, handoff.Below, b.questionOf(it)
	case handoff.Toggle:
		b.change("").LeaveOut([]*summary.Item{it}, !it.LeftOut)
	case handoff.OutPoint, handoff.OutSeries:
		series, p := b.find(it)
		if series != nil && c.Do == handoff.OutSeries {
			b.change("").LeaveOut(series.Items, true)
		} else if p != nil {
			b.change("").LeaveOut(p.Items, true)
		}
	}
}

// find gives an item's series and point, or nil if it is left out.
func (b *Board) find(it *summary.Item) (*summary.Series, *summary.Point) {
	for _, series := range b.summary().Series {
		for _, p := range series.Points {
			if slices.Contains(p.Items, it) {
				return series, p
			}
		}
		if slices.Contains(series.Items, it) {
			return series, nil
		}
	}
	return nil, nil
}

// spell readies a result for the page. A run's profile is made here, since it would hold up the page's thread.
func spell(r *result.Result) *handoff.Result {
	spelt := handoff.Spell(r)
	if r.Profile == nil && len(r.Requests) > 0 {
		spelt.Profile = result.NewProfile(r.Requests)
	}
	return spelt
}

func (b *Board) follow(fragment string) handoff.Reply {
	*b = Board{Width: b.Width, Address: b.Address, IsCompact: b.IsCompact}
	l, _ := link.Parse(fragment) // The page has read it.
	opened, err := b.collection.AddLink(l)
	if err != nil || len(b.collection.Items) == 0 {
		b.collection = summary.Collection{}
		return handoff.Reply{Message: link.ErrDamaged.Error(), IsRefusal: true, IsFollowed: true}
	}
	reply := handoff.Reply{Place: handoff.Alone, IsFollowed: true}
	if opened != nil {
		reply.Open, reply.Item, reply.Place = spell(opened.Result), opened.ID, handoff.Above
	}
	if opened != nil && len(b.collection.Items) == 1 && len(opened.Result.Course) == 0 { // It is kept, for another to come beside it.
		reply.Item, reply.Place = 0, handoff.Below
	}
	return reply
}

// add takes a result that the page had.
func (b *Board) add(number int, r *result.Result) {
	if r.Kept = true; b.own == nil {
		b.own = map[int]int{}
	}
	b.own[number], b.isExample = b.change("").Add(&summary.Source{Results: []*result.Result{r}})[0].ID, false
}

// set takes the text of a control.
func (b *Board) set(name, text string, isFinal bool) {
	number, key, _ := strings.Cut(name, ".")
	id, _ := strconv.Atoi(number)
	series, _ := b.find(b.collection.Find(id))
	switch {
	case key == result.LabelKey && series != nil:
		b.rename(series, text, isFinal)
	case key == result.SettingsKey && isFinal:
		b.reword(series, result.ParseSettings(text))
	case name == link.BaselineKey:
		b.change("").Choices.BaselineItem, _ = strconv.Atoi(text)
	case key == "":
		b.change("").Choose(name, text)
	}
}

// rename names a series' contender in every panel. A blank name brings back its own.
func (b *Board) rename(series *summary.Series, name string, isFinal bool) {
	b.change("").Rename(series.Contender.Items(), strings.TrimSpace(name), isFinal)
}

// reword changes the settings of a series, or for nil those that all share.
func (b *Board) reword(series *summary.Series, settings result.Settings) {
	s := b.summary()
	items, old := s.Items(), s.Settings
	if series != nil {
		items, old = series.Items, s.OwnSettings(series)
	}
	b.change("Changed the settings.").Reword(items, old, settings)
}
