package chart

import (
	"math"
	"slices"
	"strconv"
)

// A scale places amounts between two pixels.
type scale struct {
	from, to   float64
	start, end float64
	isLog      bool
	// beyond is the pixel for +Inf, if any amount is that.
	beyond float64
	ticks  []float64
}

func (s scale) at(amount float64) float64 {
	if math.IsInf(amount, 1) {
		return s.beyond
	}
	share := (amount - s.from) / (s.to - s.from)
	if s.isLog {
		share = math.Log(max(amount, s.from)/s.from) / math.Log(s.to/s.from)
	}
	if s.to == s.from {
		share = 0.5
	}
	return s.start + (s.end-s.start)*min(max(share, 0), 1)
}

// yScale starts at 0, unless the amounts span so much that most would lie on it.
func yScale(amounts []float64, mayBeLog bool, bottom, top float64) scale {
	least, most := slices.Min(amounts), slices.Max(amounts)
	if !mayBeLog || least <= 0 || most < 20*least {
		// A round top may be far above all points, and leave few ticks among them.
		a := newAxis(0, most*0.65)
		a.to = max(math.Floor(most*1.08/a.step), 1) * a.step
		return scale{to: max(a.to, most*1.02), start: bottom, end: top, ticks: a.ticks()}
	}
	steps := []float64{1, 3}
	if most > 1000*least {
		steps = steps[:1]
	}
	s := scale{start: bottom, end: top, isLog: true}
	for power := int(math.Floor(math.Log10(least))); s.to < most; power++ {
		for _, step := range steps {
			if tick := step * math.Pow10(power); tick <= least || s.ticks == nil {
				s.from, s.ticks = tick, []float64{tick}
			} else if s.to < most {
				s.to, s.ticks = tick, append(s.ticks, tick)
			}
		}
	}
	return s
}

// xScale has its ticks at the amounts, if those are few and round, as a sweep's are.
func xScale(amounts []float64, mayBeLog bool, left, right float64) scale {
	const mostTicks, inset, roomForInf = 16, 12, 44
	slices.Sort(amounts)
	amounts = slices.Compact(amounts)
	s := scale{start: left + inset, end: right - inset, beyond: right - inset, ticks: amounts}
	finite := slices.DeleteFunc(slices.Clone(amounts), func(x float64) bool { return math.IsInf(x, 1) })
	if len(finite) == 0 {
		return s
	}
	if len(finite) < len(amounts) {
		s.end -= max(roomForInf, (right-left)/float64(len(amounts)))
	}
	s.from, s.to = finite[0], finite[len(finite)-1]
	s.isLog = mayBeLog && s.from > 0 && s.to >= 8*s.from
	switch {
	case mayBeLog && len(amounts) <= mostTicks:
	case s.isLog:
		s.from, s.to, s.ticks = math.Exp2(math.Floor(math.Log2(s.from))), math.Exp2(math.Ceil(math.Log2(s.to))), nil
		for tick := s.from; tick <= s.to; tick *= 2 {
			s.ticks = append(s.ticks, tick)
		}
	default:
		a := newAxis(0, s.to)
		s.from, s.to, s.ticks = 0, max(s.to, a.to-a.step), a.ticks()
		if !mayBeLog {
			s.to = a.to
		}
		s.ticks = slices.DeleteFunc(s.ticks, func(tick float64) bool { return tick > s.to })
	}
	if s.isLog && len(finite) < len(amounts) && !slices.Contains(s.ticks, math.Inf(1)) {
		s.ticks = append(s.ticks, math.Inf(1))
	}
	return s
}

// xLabel writes contexts as people do: 65536 is 64k.
func xLabel(tick float64) string {
	switch {
	case math.IsInf(tick, 1):
		return "inf"
	case tick >= 1024 && math.Mod(tick, 1024) == 0 && math.Mod(tick, 1000) != 0:
		return strconv.FormatFloat(tick/1024, 'f', -1, 64) + "k"
	case tick >= 1000 && math.Mod(tick, 1000) == 0:
		return strconv.FormatFloat(tick/1000, 'f', -1, 64) + "k"
	}
	return strconv.FormatFloat(tick, 'g', 7, 64)
}
