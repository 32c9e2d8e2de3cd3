package chart

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

const timeLabel = "Seconds from the first request"

// A Plan is all that one of a run's charts depends on. Plans can be compared, to
// draw again only what has changed.
type Plan struct {
	Profile *result.Profile
	Metric  metrics.ID
	// Mark is the wall time or the limit to draw in, in seconds, if Marked.
	Mark   float64
	Marked bool
}

// Plans lists the charts of a run's requests. Those whose numbers an edit has
// set aside go with them.
func Plans(o *result.Outcome) []Plan {
	p := o.Shown.Profile
	if p == nil {
		return nil
	}
	var plans []Plan
	add := func(id metrics.ID, mark *big.Rat) {
		plan := Plan{Profile: p, Metric: id, Marked: mark != nil}
		if plan.Marked {
			plan.Mark = quantity.Float(mark)
		}
		plans = append(plans, plan)
	}
	if len(p.Rows) > 0 && o.IsAsRead(metrics.TTFT) && o.IsAsRead(metrics.Latency) {
		add(metrics.Requests, o.Values[metrics.Elapsed].Amount)
		if o.IsAsRead(metrics.Tokens) && o.IsAsRead(metrics.Elapsed) {
			add(metrics.OutputThroughput, nil)
		}
		if o.IsAsRead(metrics.Elapsed) {
			add(metrics.Concurrency, nil)
		}
	}
	for _, id := range result.Limited {
		if _, ok := p.Histograms[id]; ok && o.Shown.Distribution(id).Count > 0 {
			add(id, o.Limits[id])
		}
	}
	return plans
}

// Draw carries out the plan.
func (plan Plan) Draw() Chart {
	switch p := plan.Profile; plan.Metric {
	case metrics.Requests:
		return timeline(p, plan.Mark)
	case metrics.OutputThroughput:
		return series(p.Span, p.Throughput, plan.Metric, "Throughput", "Tokens/s",
			" It is an estimate: each request's tokens are spread evenly over its decoding.")
	case metrics.Concurrency:
		return series(p.Span, p.Concurrency, plan.Metric, "Concurrency", "Requests in flight", "")
	default:
		return histogram(p.Histograms[plan.Metric], plan.Metric, plan.Mark, plan.Marked)
	}
}

func timeline(p *result.Profile, wall float64) Chart {
	var c canvas
	x := newAxis(0, max(p.Span, wall))
	pitch := float64(bottom-top-14) / float64(max(len(p.Rows), 10))
	var waiting, decoding strings.Builder
	for i, row := range p.Rows {
		y := top + float64(i)*pitch
		waiting.WriteString(box(x.x(row.Start), y, max(x.x(row.FirstToken)-x.x(row.Start), 0.8), pitch*0.75))
		decoding.WriteString(box(x.x(row.FirstToken), y, x.x(row.End)-x.x(row.FirstToken), pitch*0.75))
	}
	c.fill("decoding", decoding.String())
	c.fill("waiting", waiting.String())
	c.xAxis(x, timeLabel)
	c.yLabel("Requests, by start")
	if _, split := p.Histograms[metrics.TTFT]; split {
		c.key("waiting", left, bottom-4, "Waiting")
		c.key("decoding", left+70, bottom-4, "Decoding")
	}
	description := "All " + strconv.Itoa(p.Requests) + " completed requests"
	if len(p.Rows) < p.Requests {
		description = strconv.Itoa(len(p.Rows)) + " of " + strconv.Itoa(p.Requests) + " completed requests, evenly picked"
	}
	description += ", each from its start to its last token. The last reply ends at " + Show(metrics.Elapsed, p.Span) + "."
	if wall > 0 {
		c.marker("ink", x, wall, "Wall time "+Show(metrics.Elapsed, wall))
	}
	return c.finish("requests", "Requests over time", description, height)
}

func series(span float64, values []float64, id metrics.ID, name, axisLabel, caveat string) Chart {
	var c canvas
	peak := slices.Max(values)
	x, y := newAxis(0, span), newAxis(0, max(peak, 1))
	slice := span / float64(len(values))
	path := "M" + point(left, bottom)
	for i, value := range values {
		path += "V" + number(y.y(value)) + "H" + number(x.x(float64(i+1)*slice))
	}
	c.yAxis(y, axisLabel)
	c.stroke("decoding", path+"V"+number(bottom), "stroke-width", "2", "stroke-linejoin", "round")
	c.xAxis(x, timeLabel)
	description := "Means over slices of " + Show(metrics.Elapsed, slice) + ", from " + Show(id, slices.Min(values)) +
		" to " + Show(id, peak) + "." + caveat
	return c.finish(strings.ToLower(name), name+" over time", description, height)
}

func histogram(h result.Histogram, id metrics.ID, limit float64, limited bool) Chart {
	var c canvas
	scale, unit := 1.0, "Seconds"
	if h.Max < 1 || id == metrics.ITL {
		scale, unit = 1000, "Milliseconds"
	}
	from, to := h.Min, h.Max
	if spread := max(to-from, to/10); limited && limit > from-spread && limit < to+spread {
		from, to = min(from, limit), max(to, limit)
	}
	tallest := slices.Max(h.Counts)
	x, y := newAxis(from*scale, to*scale), newAxis(0, float64(max(tallest, 4)))
	bin := (h.Max - h.Min) / float64(len(h.Counts))
	var bars strings.Builder
	for i, count := range h.Counts {
		if count > 0 {
			start, end := x.x((h.Min+float64(i)*bin)*scale), x.x((h.Min+float64(i+1)*bin)*scale)
			// One request in the tail must show beside thousands.
			barHeight := max(bottom-y.y(float64(count)), 2)
			bars.WriteString(box(start, bottom-barHeight, max(end-start-1, 2), barHeight))
		}
	}
	c.yAxis(y, "Requests")
	c.fill("decoding", bars.String())
	c.xAxis(x, unit)
	commonest := h.Min + (float64(slices.Index(h.Counts, tallest))+0.5)*bin
	description := "From " + Show(id, h.Min) + " to " + Show(id, h.Max) + ", most often near " + Show(id, commonest) + "."
	if limited {
		c.marker("limit", x, limit*scale, "Limit "+Show(id, limit))
		description += " The limit is " + Show(id, limit) + "."
	}
	return c.finish(string(id), result.StatisticLabel(id), description, height)
}

// Show rounds an amount as the calculator does.
func Show(id metrics.ID, value float64) string {
	return result.Show(id, quantity.FromFloat(value).Rat())
}
