package factor

import "math"

// This file sets a number from a name against what a row's figures show.

// A match says how well a number suits a row. Of two, the greater is the better.
type match uint8

const (
	mismatch match = iota
	possible       // only if the word says what it counts
	near
	exact
)

func possibleIf(holds bool) match {
	if holds {
		return possible
	}
	return mismatch
}

// matchUsers allows for a run's start and end, when fewer are in flight.
func matchUsers(r *Row, users float64) match {
	if r.Kind != OfRuns {
		return possibleIf(r.Kind == OfTests && users == 1)
	}
	share := r.Measured.InFlight / users
	if isBetween(0.6, share, 1.05) {
		return near
	}
	return possibleIf(share <= 1.1)
}

// matchRate allows for arrivals at random. A server that cannot keep up completes fewer.
func matchRate(r *Row, rate float64) match {
	return possibleIf(r.Kind == OfRuns && r.Measured.RequestsPerSecond <= 1.3*rate)
}

// matchContext takes no "2D" for a depth.
func matchContext(r *Row, tokens float64) match {
	const shortest = 128
	return possibleIf(r.Kind == OfRuns && tokens >= shortest)
}

func matchPrompt(r *Row, length float64) match {
	return matchLength(r, length, r.Measured.PromptTokens)
}

func matchReply(r *Row, length float64) match { return matchLength(r, length, r.Measured.ReplyTokens) }

// matchLength allows for a chat template, and for lengths that are drawn from up to the number.
func matchLength(r *Row, length, measured float64) match {
	const shortest, template = 16, 64
	switch {
	case r.Kind == OfLog || math.IsInf(length, 1):
		return mismatch
	case length > 2 && isBetween(0.99*length, measured, 1.01*length):
		return exact
	case length < shortest:
		return mismatch
	case measured > 0 && isBetween(0.85*length, measured, 1.05*length+min(template, length/3)):
		return near
	}
	return possibleIf(measured == 0 || isBetween(0.35*length, measured, 1.3*length+template))
}

func matchCount(r *Row, count float64) match {
	if r.Measured.Requests == count {
		return exact
	}
	return possibleIf(r.Measured.Requests > 0 && isBetween(0.8*count, r.Measured.Requests, count))
}
