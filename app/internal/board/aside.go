package board

import (
	"path"
	"slices"
	"strings"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
)

// This file has what the page says of the files that are in no figure.

// asideOffers has the ways to bring some back.
func (b *Board) asideOffers() (offers []handoff.Option) {
	if slices.ContainsFunc(b.summary().SetAside, func(a summary.Aside) bool { return a.HasResults }) {
		offers = append(offers, offer(handoff.ToggleKeepAll, "Bring back their results"))
	}
	if t := b.lastWaiting(); t.waiting != nil {
		offers = append(offers, offer(handoff.Ask, "Say how to read "+result.Plain(path.Base(t.askedAbout.Path))))
	}
	return offers
}

// lastWaiting gives the latest input whose question about a side file has not been put. It may be empty.
func (b *Board) lastWaiting() (last intake) {
	lastID := 0
	for id, t := range b.intakes {
		if t.waiting != nil && id > lastID && slices.Contains(b.collection.PassedOver, t.askedAbout) {
			last, lastID = t, id
		}
	}
	return last
}

// holdBack keeps the question of a drop that gave results from standing above their answer.
// If it is about a file that gave none, it waits until it is asked for.
func (t *intake) holdBack(isAnswer bool) {
	t.question.IsAside = true
	if t.question.IsRefused && !isAnswer {
		t.waiting, t.question = t.question, &handoff.Question{}
	}
}

// passedOver is for a lone result, which has no summary to account for the files beside it.
func passedOver(sources []*summary.Source) string {
	const mostNamed = 5
	var sentences []string
	for _, source := range sources[:min(len(sources), mostNamed)] {
		sentences = append(sentences, " Passed over "+path.Base(source.Path)+": "+summary.Brief(source.Refusal))
	}
	if len(sources) > mostNamed {
		sentences = append(sentences, " "+result.Plural(len(sources)-mostNamed, "other file")+" gave no result.")
	}
	return result.Plain(strings.Join(sentences, ""))
}
