package chart_test

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tokenrate/app/internal/chart"
)

// A node is an element of a drawn plot.
type node struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []node     `xml:",any"`
}

func parse(t *testing.T, c chart.Chart) node {
	t.Helper()
	var root node
	if err := xml.Unmarshal([]byte(c.SVG), &root); err != nil {
		t.Fatalf("%v in %s", err, c.SVG)
	}
	if strings.Contains(c.SVG, "NaN") || strings.Contains(c.SVG, "Inf") {
		t.Fatalf("there is no place for something: %s", c.SVG)
	}
	return root
}

func (n node) get(name string) string {
	for _, a := range n.Attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (n node) number(name string) float64 {
	number, _ := strconv.ParseFloat(n.get(name), 64)
	return number
}

// start is where a path begins, which for a line's target is the centre of its mark.
func (n node) start() (x, y float64) {
	_, _ = fmt.Sscanf(strings.ReplaceAll(n.get("d"), "m", " "), "M%f %f", &x, &y)
	return x, y
}

func (n node) size() (width, height float64) {
	var left, top float64
	_, _ = fmt.Sscan(n.get("viewBox"), &left, &top, &width, &height)
	return width + 2*left, height + 2*top
}

func (n node) all(matches func(node) bool) (found []node) {
	for _, child := range n.Children {
		if matches(child) {
			found = append(found, child)
		}
		found = append(found, child.all(matches)...)
	}
	return found
}

func (n node) tagged(tag string) []node {
	return n.all(func(c node) bool { return c.XMLName.Local == tag })
}

func (n node) classed(class string) []node {
	return n.all(func(c node) bool { return c.get("class") == class })
}

func (n node) texts() (texts []string) {
	for _, text := range n.tagged("text") {
		texts = append(texts, text.Text)
	}
	return texts
}

func (n node) says(phrase string) bool { return strings.Contains(strings.Join(n.texts(), " "), phrase) }

// targetsOf finds the targets of the marks with a tip.
func (n node) targetsOf(tip string) []node {
	return slices.DeleteFunc(n.classed("target"), func(c node) bool { return c.get("aria-label") != tip })
}

// line has marks at 1, 2, 4 and so on, for one measure. Their tips are "name@x".
func line(name string, style chart.Style, values ...float64) chart.Series {
	var curve chart.Curve
	for i, value := range values {
		tip := fmt.Sprint(name, "@", 1<<i)
		curve.Marks = append(curve.Marks, chart.Mark{X: float64(int(1) << i), Y: value, Tip: func() string { return tip }})
	}
	return chart.Series{Contender: name, Style: style, Curves: []chart.Curve{curve}}
}

func panel(name string, series ...chart.Series) chart.Panel {
	return chart.Panel{Name: name, Series: series}
}

func measure(noun string) chart.Measure {
	format := func(y float64) string { return strconv.FormatFloat(y, 'g', 3, 64) }
	return chart.Measure{Label: "The " + noun, Noun: noun, Format: format}
}

func sweep(panels ...chart.Panel) chart.Plot {
	return chart.Plot{
		XLabel: "Users", XMayBeLog: true, Measures: []chart.Measure{measure("throughput")},
		Panels: panels, PanelNoun: "model",
		Key: chart.Key{
			Missed: "missed", Unchecked: "unchecked", Capacity: "capacity",
			Crashed: "crashed", Spread: "spread", Dot: "dot",
		},
	}
}

func asBars(p chart.Plot) chart.Plot {
	p.XLabel = ""
	return p
}

// withLatency gives a plot a second measure, with the same values.
func withLatency(p chart.Plot) chart.Plot {
	p.Measures = append(p.Measures, measure("latency"))
	for _, panel := range p.Panels {
		for i, series := range panel.Series {
			panel.Series[i].Curves = append(series.Curves, series.Curves[0])
		}
	}
	return p
}

// crowd has so many panels of so many contenders, of which the first eight stand out.
func crowd(panels, contenders int) chart.Plot {
	p := sweep()
	for i := range panels {
		one := chart.Panel{Name: fmt.Sprint("model ", i), Lead: "build 0 leads"}
		for j := range contenders {
			y := float64(1000 + 10*i - j)
			one.Series = append(one.Series, line(fmt.Sprint("build ", j), min(chart.Style(j), chart.Receded), y, 2*y, 3*y))
		}
		p.Panels = append(p.Panels, one)
	}
	return p
}
