package metrics

import "math/big"

func (c *calculation) estimate() {
	c.take(Tokens, TTFT, DecodeRate)
	c.given = nil // A projection's results have no stand-ins.
	c.rejectZero(Tokens)
	c.rejectZero(DecodeRate)

	c.derive(Elapsed, func() *big.Rat {
		return add(c.amount(TTFT), DecodeTime(c.amount(Tokens), c.amount(DecodeRate)))
	})
	if isZero(c.amount(Elapsed)) {
		c.undefined("the reply would take no time", OutputThroughput)
	} else {
		c.divide(OutputThroughput)
	}
	if equals(c.amount(Tokens), whole(1)) {
		c.undefined(needsTwoTokens, ITL)
	} else {
		c.itlFromDecodeRate()
	}
	for _, id := range []ID{Elapsed, OutputThroughput} {
		if value := c.Values[id]; value.Known() {
			value.Basis, value.Note = Estimated, "A projection: it assumes that the wait and the decode rate hold at this length."
			c.Values[id] = value
		}
	}
	c.splitIntoPhases()
}
