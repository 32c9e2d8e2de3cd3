package summary

import (
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary/factor"
)

// CountUnread counts the files that show speeds and gave no result, if they outnumber those that gave some. Otherwise it is 0.
func CountUnread(sources []*Source) int {
	unread := len(factor.Keeping(sources, func(source *Source) bool { return source.ShowsSpeed }))
	read := len(factor.Keeping(sources, func(source *Source) bool { return len(source.Results) > 0 }))
	if unread <= read {
		return 0
	}
	return unread
}

// countUnread is [CountUnread] for all that the collection holds, or else what its link said.
func (c *Collection) countUnread() int {
	if len(c.PassedOver) == 0 {
		return c.unread
	}
	sources := factor.Keeping(c.PassedOver, func(source *Source) bool { return source.ShowsSpeed })
	if len(sources) == 0 { // That is usual, and spares each keystroke a pass over all items.
		return 0
	}
	for _, items := range factor.Partition(c.Items, func(it *Item) *Source { return it.Source }) {
		sources = append(sources, items[0].Source)
	}
	return CountUnread(sources)
}

// scoped keeps an answer from a few files from passing for that of their folder.
func (s *Summary) scoped(answer Sentence) Sentence {
	unread := s.collection.countUnread()
	if unread == 0 {
		return answer
	}
	missing := say(result.Plural(unread, "file"), " with speeds could not be read")
	return firstToFit(say(missing, ". Of the rest: ", answer), say(missing, ", so the figures below are only a part."))
}
