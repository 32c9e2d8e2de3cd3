package metrics

import (
	"math"
	"math/big"
)

const cachedAreInside = "Count the cached ones in both."

// promptRate lists the prompt's rate if anything was given towards it.
func (c *calculation) promptRate() {
	c.rejectAbove(CachedTokens, PromptTokens, cachedAreInside)
	_, counted := c.given[PromptTokens]
	if _, timed := c.given[Prompt]; !counted || !timed {
		c.takeIfGiven(PromptRate)
		return
	}
	if isZero(c.amount(Prompt)) || isZero(c.processedTokens()) {
		c.undefined("no time was spent on the prompt", PromptRate)
		return
	}
	c.derive(PromptRate, func() *big.Rat { return quo(c.processedTokens(), c.amount(Prompt)) })
	if value := c.Values[PromptRate]; value.Known() && c.amount(CachedTokens) == nil && c.Values[PromptTokens].Basis != Estimated {
		value.Basis, value.Note = Estimated, "Assumes that none of the prompt was cached. A cache hit would inflate it."
		c.Values[PromptRate] = value
	}
}

// processedTokens is the part of the prompt that was not cached.
func (r Result) processedTokens() *big.Rat {
	tokens, cached := r.Values[PromptTokens].Amount, r.Values[CachedTokens].Amount
	if tokens == nil || cached == nil {
		return tokens
	}
	return sub(tokens, cached)
}

// pooledPromptRate is all processed tokens over all the time spent on them, or NaN.
func pooledPromptRate(requests []Request) float64 {
	var tokens, seconds float64
	for i := range requests {
		if r := &requests[i]; !math.IsNaN(r.Value(PromptRate)) {
			tokens, seconds = tokens+float64(r.PromptTokens-r.CachedTokens), seconds+r.PromptTime
		}
	}
	return tokens / seconds
}
