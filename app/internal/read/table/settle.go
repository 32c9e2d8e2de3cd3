package table

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/column"
	"tokenrate/metrics"
)

// People use one name for several things: "output_tokens" for a total and for one reply's length, and
// "tokens/s" for all users and for one. This file settles which by the row's other figures, or asks.

// settleFigures fails unless the rows are runs that give some speed.
func (r *reading) settleFigures(series []string) error {
	r.setInputRatesAside()
	for _, name := range series {
		r.settleByNumbers(name)
	}
	l := r.lineupOf(series[0])
	if err := r.askAboutRate(l); err != nil {
		return err
	}
	if !r.givesSpeed(l) {
		return r.lackOfRuns()
	}
	return cmp.Or(r.askAboutRivals(l), r.askAboutCount(l), r.askAboutUnits(l))
}

// setInputRatesAside is for runs of many requests. Their "input tokens/s" is over the wall time, and so no prompt rate.
func (r *reading) setInputRatesAside() {
	isOfMany := func(f *field) bool {
		return f.isOf(metrics.RequestThroughput, metrics.Requests, column.Sent) || f.Of == column.Load && f.most > 1
	}
	for _, f := range r.fields {
		isOfPrefill := f.Rank == column.Chosen || column.Mentions(f.header, "prefill", "eval", "processing")
		if f.Of == metrics.PromptRate && !isOfPrefill && slices.ContainsFunc(r.fields, isOfMany) {
			f.Of = column.Other
		}
	}
}

// rateCandidates lists the columns that could be the output's rate, and are not yet known to be one.
func (r *reading) rateCandidates() (rates []*field) {
	for _, f := range r.fields {
		isOfOutput := f.isOf(column.SomeRate, metrics.OutputThroughput, metrics.DecodeRate)
		isTypical := f.Stat == "" || f.Stat == column.Mean || f.Stat == column.Median
		isKnown := f.IsSure() && f.Rank >= column.Clear && f.Stat == "" && f.Of != column.SomeRate
		if isOfOutput && isTypical && !isKnown && f.numbers > 0 {
			rates = append(rates, f)
		}
	}
	return rates
}

// settleByNumbers makes sure of the rates and the counts that the other figures bear out.
func (r *reading) settleByNumbers(series string) {
	for _, rate := range r.rateCandidates() {
		if !rate.IsSure() || rate.series != series || rate.Stat == column.Median {
			continue
		}
		switch l := r.lineupOf(series); {
		case r.isThroughput(rate, l), r.isAllUsers(rate, l):
			rate.Of, rate.Stat, rate.Rank = metrics.OutputThroughput, "", column.Clear
		case rate.Of == metrics.DecodeRate && r.isOneUsers(rate, l):
			rate.Rank = column.Clear
		}
	}
	l := r.lineupOf(series)
	if count, rate := l.of(metrics.Tokens, ""), l.of(metrics.OutputThroughput, ""); count != nil && rate != nil {
		r.isThroughput(rate, l)
	}
}

func (l lineup) requests() *field { return cmp.Or(l.of(metrics.Requests, ""), l.of(column.Sent, "")) }

// isThroughput reports whether a rate is the tokens over the wall time. That also shows what a bare count is.
func (r *reading) isThroughput(rate *field, l lineup) bool {
	wall, requests, perSecond := l.of(metrics.Elapsed, ""), l.requests(), l.of(metrics.RequestThroughput, "")
	isTotal := func(count *field) bool {
		return count != nil && r.follows(rate, 0.002, func(i int) quantity.Number { return count.amount(i).Over(wall.amount(i)) })
	}
	isLength := func(count *field) bool {
		byCount := func(i int) quantity.Number { return count.amount(i).Times(requests.amount(i)).Over(wall.amount(i)) }
		byRate := func(i int) quantity.Number { return count.amount(i).Times(perSecond.amount(i)) }
		return count != nil && (r.follows(rate, 0.002, byCount) || r.follows(rate, 0.002, byRate))
	}
	switch bare := l.of(metrics.Tokens, ""); {
	case isTotal(bare):
		bare.Stat = column.Total
	case isLength(bare):
		bare.Stat = column.Mean
	default:
		return isTotal(l.of(metrics.Tokens, column.Total)) || isLength(l.of(metrics.Tokens, column.Mean))
	}
	return true
}

// isAllUsers reports whether a rate is about what all users get at the gaps between their tokens, or rises
// and falls with the requests per second. It is never more than the former, as one that counts prompts would be.
func (r *reading) isAllUsers(rate *field, l lineup) bool {
	const least, most, steady = 0.6, 1.02, 1.25
	users := r.users()
	if users == nil || users.least > 1 || users.most < 2 || rate.Of == metrics.DecodeRate {
		return false
	}
	var shares, lengths []float64
	for i, amount := range rate.amounts {
		if share := amount.Times(l.gapAt(i)).Over(users.amounts[i]); share.Known() {
			shares = append(shares, share.Float())
		}
		if length := amount.Over(l.of(metrics.RequestThroughput, "").amount(i)); length.Known() {
			lengths = append(lengths, length.Float())
		}
	}
	if len(shares) < len(rate.amounts) || slices.Max(shares) > most || column.Mentions(rate.header, "total") {
		return false
	}
	return slices.Min(shares) > least || len(lengths) > 1 && slices.Max(lengths) < steady*slices.Min(lengths)
}

// gapAt is a row's time between one user's tokens, if a column surely gives that.
func (l lineup) gapAt(row int) quantity.Number {
	if gap := l.of(metrics.ITL, column.Mean); gap != nil && !gap.isBareTime() {
		return gap.amount(row)
	}
	if each := l.of(metrics.DecodeRate, ""); each != nil && each.Rank >= column.Clear {
		return quantity.Exactly(1).Over(each.amount(row))
	}
	return quantity.Number{}
}

// isOneUsers reports whether a column that is named as a decode rate is surely one. Under load, it may be all users'.
// "Generation speed" may also count the wait, unless the table has that apart.
func (r *reading) isOneUsers(rate *field, l lineup) bool {
	if r.isLikeGaps(rate, l) {
		return true
	}
	isOfWait := func(f *field) bool { return f.isOf(metrics.PromptRate, metrics.TTFT, metrics.Prompt) }
	if rate.Rank < column.Vague && !slices.ContainsFunc(r.fields, isOfWait) {
		return false
	}
	load := r.load()
	return load == nil || load.most <= 1 || r.trendOf(rate) < 1
}

// load gives the column that says how many requests ran at once, or nil.
func (r *reading) load() *field {
	return cmp.Or(r.users(), r.find(func(f *field) bool { return f.Of == column.Load && f.numbers > 0 }))
}

func (r *reading) isLikeGaps(rate *field, l lineup) bool {
	gap := cmp.Or(l.of(metrics.ITL, column.Mean), l.of(metrics.ITL, column.Median))
	length, decoding := l.of(metrics.Tokens, column.Mean), l.of(metrics.Decoding, column.Mean)
	return r.follows(rate, 0.1, func(i int) quantity.Number {
		return quantity.Exactly(1).Over(gap.amount(i)).Or(length.amount(i).Over(decoding.amount(i)))
	})
}

// trendOf is a rate's mean at the highest load over that at the lowest. It is 1 if the load does not vary.
func (r *reading) trendOf(rate *field) float64 {
	load := r.load()
	if load == nil || load.least == load.most {
		return 1
	}
	meanAt := func(level float64) float64 {
		var sum, count float64
		for i, amount := range rate.amounts {
			if amount.Known() && load.amounts[i].Float() == level {
				sum, count = sum+amount.Float(), count+1
			}
		}
		return sum / count
	}
	if trend := meanAt(load.most) / meanAt(load.least); trend > 0 { // It is NaN if a load has no figure.
		return trend
	}
	return 1
}

// askAboutRate asks about a rate that would tell more than the rest of the table does.
func (r *reading) askAboutRate(l lineup) error {
	isRate := func(f *field) bool { return f.isOf(metrics.OutputThroughput, metrics.DecodeRate) }
	if r.givesThroughput(l) || slices.ContainsFunc(l, func(f *field) bool { return isRate(f) && f.Rank == column.Chosen }) {
		return nil
	}
	for _, rate := range r.rateCandidates() {
		saysNoMore := r.load() == nil && l.requests() == nil && r.isLikeGaps(rate, l)
		mayBeThroughput := rate.Stat == "" && rate.Of != metrics.DecodeRate && !saysNoMore && r.mayBeThroughput(rate, l)
		if r.isOnlySpeed(rate, l) || mayBeThroughput && r.showsRuns() && r.givesSpeed(l) {
			return &question{why: r.doubtAbout(rate), lacksColumns: true, isOfRate: true}
		}
	}
	return nil
}

// isOnlySpeed reports whether a rate is all that a table has, as it lacks either the count or any time to divide it by.
func (r *reading) isOnlySpeed(rate *field, l lineup) bool {
	isTime := func(f *field) bool {
		return f.numbers > 0 && f.isOf(metrics.Latency, metrics.Elapsed, metrics.Decoding, column.SomeTime)
	}
	hasCount := r.sure(metrics.Tokens) != nil || slices.ContainsFunc(r.fields, r.countsTokens)
	isSurelyRate := rate.IsSure() || rate.Unit.Kind == column.OfTokenRate
	return !r.givesSpeed(l) && isSurelyRate && (!hasCount || !slices.ContainsFunc(r.fields, isTime))
}

// doubtAbout says what the values leave open about a rate.
func (r *reading) doubtAbout(rate *field) string {
	name := quote(rate.header)
	switch {
	case countsPrompts(rate.header):
		return name + " counts the prompts' tokens too, and no column is known to hold the rate of the output alone."
	case r.risesWithLoad(rate):
		return name + " rises with the load, so it is of all users together. It is not clear whether it counts the prompts' tokens too."
	case r.isOfEachUser(rate):
		return name + " falls with the load, so it is one user's speed. It is not clear whether it counts the wait for the first token."
	}
	return "It is not clear whether " + name + " is of all users together, or one user's speed."
}

// farApart is a ratio of two rates that no noise explains.
const farApart = 1.5

func (r *reading) risesWithLoad(rate *field) bool {
	return r.trendOf(rate) >= farApart && !r.changesModelWithLoad() || r.risesAcross(rate)
}

// changesModelWithLoad reports whether each load has a model of its own, which may as well explain a trend.
func (r *reading) changesModelWithLoad() bool {
	model := r.find(func(f *field) bool { return f.Setting == column.Model })
	return model != nil && model.distinct > 1 && model.distinct == model.filled
}

// isOfEachUser finds a mean or a median that falls far with the load. A total has no statistic, and may fall when a server is swamped.
func (r *reading) isOfEachUser(rate *field) bool {
	return rate.named.IsStatistic() && r.trendOf(rate) < 1/farApart && !r.changesModelWithLoad()
}

// mayBeThroughput rules out a rate that is no more than one user gets, while there are several.
// With one, it rules out a rate above that of decoding, which must count the prompt.
func (r *reading) mayBeThroughput(rate *field, l lineup) bool {
	if countsPrompts(rate.header) || r.isOfEachUser(rate) {
		return false
	}
	isSlowerDecoding := func(f *field) bool {
		return f.Of == metrics.DecodeRate && f.numbers > 0 && farApart*f.most < rate.least && !r.areSiblings(f, rate)
	}
	if load := r.load(); load != nil && load.most <= 1 && slices.ContainsFunc(r.fields, isSlowerDecoding) {
		return false
	}
	users := r.users()
	return users == nil || users.most < 2 || !r.isLikeGaps(rate, l)
}

// countsPrompts finds "total token throughput", which every serving benchmark defines so.
func countsPrompts(header string) bool {
	return strings.Contains(strings.Join(column.Words(header), " "), "total token throughput")
}

// mayBeDecodeRate rules out a rate that rises with the load, or is far above what the gaps between tokens allow.
func (r *reading) mayBeDecodeRate(rate *field, l lineup) bool {
	gap := cmp.Or(l.of(metrics.ITL, column.Mean), l.of(metrics.ITL, column.Median))
	isAboveGaps := gap != nil && gap.Unit.Kind == column.OfTime && slices.ContainsFunc(rate.amounts, func(n quantity.Number) bool {
		return n.Float()*gap.least*gap.Unit.Time.Size().Float() > farApart*farApart
	})
	return !isAboveGaps && !r.risesWithLoad(rate)
}

// risesAcross finds a rate that has a column for each load, and is far higher in that of a higher one.
func (r *reading) risesAcross(rate *field) bool {
	loadOf := func(f *field) float64 {
		if m, number := column.ReadNumbered(f.named.Rest); m.Of == column.Load {
			return quantity.Decimal(number).Float()
		}
		return math.NaN()
	}
	return slices.ContainsFunc(r.fields, func(other *field) bool {
		low, high := rate, other
		if loadOf(low) > loadOf(high) {
			low, high = high, low
		}
		return r.areSiblings(low, high) && loadOf(low) < loadOf(high) && high.median > farApart*low.median
	})
}

func (l lineup) count() *field {
	return cmp.Or(l.of(metrics.Tokens, column.Total), l.of(metrics.Tokens, column.Mean), l.of(metrics.Tokens, ""))
}

func (r *reading) givesThroughput(l lineup) bool {
	wall, mean := l.of(metrics.Elapsed, ""), l.of(metrics.Tokens, column.Mean)
	hasTotals := wall != nil && (l.count() != nil && l.count() != mean || mean != nil && l.requests() != nil)
	hasRequestRate := l.of(metrics.RequestThroughput, "") != nil && cmp.Or(mean, l.of(metrics.Tokens, "")) != nil
	return l.of(metrics.OutputThroughput, "") != nil || r.showsRuns() && (hasTotals || hasRequestRate)
}

// givesSpeed reports whether the figures make a throughput, or one user's speed.
func (r *reading) givesSpeed(l lineup) bool {
	gap, length := l.of(metrics.ITL, column.Mean), l.of(metrics.Tokens, column.Mean)
	hasGaps := gap != nil && (gap.asRead.Stat != "" || gap.Rank >= column.Clear)
	tellsMore := l.requests() != nil || l.of(metrics.TTFT, column.Mean) != nil
	timesReply := l.of(metrics.Decoding, column.Mean) != nil || l.of(metrics.Latency, column.Mean) != nil && tellsMore || r.isOfMeanRequest(l)
	return r.givesThroughput(l) || l.of(metrics.DecodeRate, "") != nil || hasGaps || length != nil && timesReply && r.showsRuns()
}

// isOfMeanRequest reports whether a row has only a mean length and a mean latency, and no sign of a load.
func (r *reading) isOfMeanRequest(l lineup) bool {
	length, latency := l.of(metrics.Tokens, column.Mean), l.of(metrics.Latency, column.Mean)
	tellsMore := func(f *field) bool { return f != length && f != latency && f.Of != metrics.PromptTokens }
	return length != nil && latency != nil && !slices.ContainsFunc(l, tellsMore) && r.load() == nil
}

func (r *reading) lackOfRuns() error {
	if !r.showsRuns() {
		return r.lackOfRequests()
	}
	const why = "This table seems to have a row for each run, but no columns are known to hold its output tokens and wall time."
	return &question{why: withHeaders(why, r.headers), lacksColumns: true}
}

// askAboutRivals asks which of two columns is meant, if their names are as sure and a speed depends on it.
func (r *reading) askAboutRivals(l lineup) error {
	for _, best := range l {
		if !best.isOf(metrics.Tokens, metrics.Elapsed, metrics.OutputThroughput, metrics.DecodeRate) || best.Rank == column.Chosen {
			continue
		}
		rival := r.find(func(f *field) bool {
			isAlike := f.Of == best.Of && f.Stat == best.Stat && f.series == best.series
			isAsSure := !best.outranks(f) || f.Of == metrics.Tokens && f.Stat == ""
			return f != best && isAlike && f.IsSure() && f.numbers > 0 && isAsSure && !r.agree(f, best)
		})
		if rival == nil || best.Of == metrics.Tokens && l.of(metrics.OutputThroughput, "") != nil {
			continue
		}
		why := "Both " + quote(best.header) + " and " + quote(rival.header) + " could be the same figure, but they differ."
		return ask(why, slices.Concat(r.answersFor(best, l), r.answersFor(rival, l))...)
	}
	return nil
}

func (r *reading) answersFor(f *field, l lineup) (answers []Answer) {
	if f.Of != metrics.Tokens || f.Stat != "" {
		return []Answer{f.answerAs(roleOf(runRoles, figure{f.Of, f.Stat}))}
	}
	requests := l.requests()
	isTooFew := requests != nil && f.median < 3*requests.median
	if f.isWhole && !isTooFew && l.of(metrics.Elapsed, "") != nil {
		answers = append(answers, Answer{quote(f.header) + " counts all of a run's", "output_tokens=" + f.header})
	}
	return append(answers, Answer{quote(f.header) + " counts one request's", "mean_output_tokens=" + f.header})
}

// askAboutCount asks whether a count is a total or a length, if a speed depends on that.
func (r *reading) askAboutCount(l lineup) error {
	count := l.of(metrics.Tokens, "")
	isNeeded := l.of(metrics.Elapsed, "") != nil || l.of(metrics.RequestThroughput, "") != nil
	if count == nil || l.count() != count || !isNeeded || l.of(metrics.OutputThroughput, "") != nil || !r.showsRuns() {
		return nil
	}
	why := "It is not clear whether " + quote(count.header) + " counts all of a run's output tokens, or those of one request."
	return ask(why, r.answersFor(count, l)...)
}

// askAboutUnits asks about the times with no unit that would fit as milliseconds. The statistics of one time go together.
func (r *reading) askAboutUnits(l lineup) error {
	const longestWall = 7200 // seconds
	for _, f := range l {
		mayBeMilliseconds := f.isBareTime() && r.fitsIn(f, f.Of, quantity.Millisecond)
		if !mayBeMilliseconds || f.Of == metrics.Elapsed && (f.median < longestWall || l.of(metrics.OutputThroughput, "") != nil) {
			continue
		}
		var answers []Answer
		for _, unit := range r.fittingUnits(f, f.Of) {
			a := Answer{Label: quote(f.header) + " is in " + unit.Name()}
			for _, same := range l {
				if key := roleOf(runRoles, figure{same.Of, same.Stat}).key; same.Of == f.Of && same.isBareTime() && key != "" {
					a = a.and(Answer{Text: key + "=" + same.header + ":" + unit.Symbol()})
				}
			}
			answers = append(answers, a)
		}
		return ask("The times in "+quote(f.header)+" have no unit, and are long for seconds.", answers...)
	}
	return nil
}

func (f *field) isBareTime() bool {
	return f.IsDuration() && f.Unit.Kind == column.NoUnit && f.hasBare
}
