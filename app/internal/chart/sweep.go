package chart

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/report"
	"tokenrate/metrics"
)

const (
	minSweep = 3
	// maxNamed points get a line in the legend.
	maxNamed = 12
)

type sweepPoint struct {
	x, y       float64
	number     string
	name       string
	onFrontier bool
}

// Sweep plots the speed of each user against that of the whole server, with the
// frontier marked. ok is false unless at least three runs give both.
func Sweep(entries []report.Entry) (_ Chart, ok bool) {
	points, total := sweepPoints(entries)
	if len(points) < minSweep {
		return Chart{}, false
	}
	var maxX, maxY float64
	for _, p := range points {
		maxX, maxY = max(maxX, p.x), max(maxY, p.y)
	}
	var c canvas
	x, y := newAxis(0, maxX), newAxis(0, maxY)
	yLabel := "Total tokens/s"
	if total == metrics.GPUThroughput {
		yLabel = "Tokens/s per GPU"
	}
	c.yAxis(y, yLabel)
	c.xAxis(x, "Tokens/s per user (decode rate)")

	frontier := slices.DeleteFunc(slices.Clone(points), func(p sweepPoint) bool { return !p.onFrontier })
	slices.SortStableFunc(frontier, func(a, b sweepPoint) int { return cmp.Compare(a.x, b.x) })
	var corners, best []string
	for _, p := range frontier {
		corners = append(corners, point(x.x(p.x), y.y(p.y)))
		best = append(best, p.name+" at "+show(metrics.DecodeRate, p.x)+" per user and "+show(total, p.y))
	}
	c.stroke("decoding", "M"+strings.Join(corners, "L"), "stroke-width", "2")
	c.text("decoding", right, top-12, "end", "● on the frontier")

	legendY := float64(height)
	for i, p := range points {
		c.dot(x.x(p.x), y.y(p.y), p.onFrontier)
		if i < maxNamed {
			c.text("ink", x.x(p.x)+6, y.y(p.y)-5, "start", p.number)
			legendY += 16
			c.text("muted", 4, legendY, "start", p.number+": "+shorten(p.name))
		}
	}
	description := strconv.Itoa(len(points)) + " runs. On the frontier, which no other run beats on both axes: " +
		strings.Join(best[:min(len(best), maxNamed)], "; ") + "."
	return c.finish("sweep", "Speed per user against total", description, legendY+8), true
}

// sweepPoints places the runs, per GPU if all of them know that.
func sweepPoints(entries []report.Entry) ([]sweepPoint, metrics.ID) {
	var points []sweepPoint
	var results []metrics.Result
	total := metrics.GPUThroughput
	for i, entry := range entries {
		if entry.Mode != metrics.Run || !entry.Values[metrics.DecodeRate].Known() || !entry.Values[metrics.OutputThroughput].Known() {
			continue
		}
		if !entry.Values[metrics.GPUThroughput].Known() {
			total = metrics.OutputThroughput
		}
		results = append(results, entry.Result)
		p := sweepPoint{number: strconv.Itoa(i + 1), name: entry.Name}
		if entry.Read.Label == "" {
			p.name = cmp.Or(entry.Title, strings.TrimPrefix(entry.Name, "("+p.number+") "))
		}
		points = append(points, p)
	}
	for i, onFrontier := range metrics.Frontier(results, metrics.DecodeRate, total) {
		points[i].x = quantity.Float(results[i].Values[metrics.DecodeRate].Amount)
		points[i].y = quantity.Float(results[i].Values[total].Amount)
		points[i].onFrontier = onFrontier
	}
	return points, total
}

func (c *canvas) dot(x, y float64, solid bool) {
	circle := "M" + point(x-4, y) + "a4 4 0 1 0 8 0a4 4 0 1 0 -8 0"
	if solid {
		c.fill("decoding", circle)
		return
	}
	c.stroke("muted", circle, "stroke-width", "1.5")
}

func shorten(name string) string {
	const fits = 44
	if characters := []rune(name); len(characters) > fits {
		return string(characters[:fits-1]) + "…"
	}
	return name
}
