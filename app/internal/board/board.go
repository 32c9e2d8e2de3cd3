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
	"tokenrate/app/internal/summary/factor"
)

// A Board answers each input, and each list of commands, with a reply.
type Board struct {
	// Width is the chart's, in pixels. Address is where links can be opened, and may be empty.
	Width   int
	Address string
	// IsCompact says that the chart is for the compact embed.
	IsCompact bool

	collection summary.Collection
	// summed is out of date unless isSummed.
	summed   *summary.Summary
	isSummed bool
	// isHasty says that the last commands were.
	isHasty bool
	// madeMenus are those of the summary menusOf.
	madeMenus []handoff.Control
	menusOf   *summary.Summary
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
	switch {
	case b.summed == nil:
		b.summed = b.collection.Summarise()
	case !b.isSummed:
		b.summed = b.summed.Update(&b.collection)
	}
	b.isSummed = true
	return b.summed
}

// change gives the collection for changing it. If the change has a name, it can be undone until the next one.
func (b *Board) change(name string) *summary.Collection {
	b.before, b.undo, b.isSummed = b.collection, name, false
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
	if len(commands) > 0 { // With none, the page wants the last view again, with its picture.
		b.isHasty = factor.Every(commands, func(c handoff.Command) bool { return c.IsHasty })
	}
	if b.isHasty {
		reply.View = b.hastyView(len(commands) > 0)
	} else {
		reply.View = b.view()
	}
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
	case handoff.ToggleKeepAll:
		choices := &b.change("").Choices
		choices.KeepsAll = !choices.KeepsAll
	case handoff.Ask:
		reply.Question = b.lastWaiting().waiting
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
		b.leaveOut([]*summary.Item{it}, !it.LeftOut)
	case handoff.OutPoint, handoff.OutSeries:
		series, p := b.find(it)
		if series != nil && c.Do == handoff.OutSeries {
			b.leaveOut(series.Items, true)
		} else if p != nil {
			b.leaveOut(p.Items, true)
		}
	}
}

// leaveOut keeps the user's baseline for as long as any of its results stay.
func (b *Board) leaveOut(items []*summary.Item, out bool) {
	baseline := b.seriesOf(b.collection.Choices.BaselineItem)
	c := b.change("")
	c.LeaveOut(items, out)
	if baseline == nil {
		return
	}
	for _, it := range baseline.Contender.Items() {
		if !c.Find(it.ID).LeftOut {
			c.Choices.BaselineItem = it.ID
			return
		}
	}
}

// find gives an item's series and point, or nil if it is left out.
func (b *Board) find(it *summary.Item) (*summary.Series, *summary.Point) {
	series := b.summary().SeriesOf(it)
	if series == nil {
		return nil, nil
	}
	for _, p := range series.Points {
		if slices.Contains(p.Items, it) {
			return series, p
		}
	}
	return series, nil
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
	switch {
	case key == result.LabelKey:
		b.rename(b.seriesOf(id), text, isFinal)
	case key == result.SettingsKey && isFinal:
		b.reword(b.seriesOf(id), result.ParseSettings(text))
	case name == link.BaselineKey:
		b.change("").Choices.BaselineItem, _ = strconv.Atoi(text)
	case name == statisticKey:
		b.pick(link.MetricKey, text)
	case settled[name] != nil:
		b.pick(name, text)
	case key == "":
		b.change("").Choose(name, text)
	}
}

// seriesOf may be nil.
func (b *Board) seriesOf(item int) *summary.Series {
	return b.summary().SeriesOf(b.collection.Find(item))
}

// rename names a series' contender in every panel. A blank name brings back its own.
func (b *Board) rename(series *summary.Series, name string, isFinal bool) {
	if series == nil {
		return
	}
	items, name := series.Contender.Items(), strings.TrimSpace(name)
	if isFinal {
		items = append(items, b.namesakes(items, name)...)
	}
	b.change("").Rename(items, name, isFinal)
}

// namesakes gives the results that would have a name, if some others did not take it. To share it is to be repeats.
func (b *Board) namesakes(others []*summary.Item, name string) []*summary.Item {
	unnamed := b.collection
	unnamed.Rename(others, "", false)
	for _, c := range unnamed.Summarise().Contenders {
		if c.Name == name {
			return c.Items()
		}
	}
	return nil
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
