package summary

import (
	"cmp"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
)

// A Fit says how much of a summary its link holds.
type Fit int

// The fits.
const (
	WholeResults Fit = iota
	OnlyPoints       // some series have their points and statistics, but not their results
	NoFit            // the link is empty
)

const (
	// mostWhole is the most results that could fit whole, and mostPoints the same for points.
	mostWhole  = 300
	mostPoints = 600
	// fewRequests in a series are kept whole: they were more likely compared than logged.
	fewRequests = 10

	courseKey = "course"
)

// Link holds all that is on show. opened is the ID of the item in the calculator, or 0.
func (s *Summary) Link(opened int) (link.Link, Fit) {
	isLog := func(series *Series) bool {
		return series.Kind == OfRequests && (len(series.Items) > fewRequests || series.Items[0].IsStored())
	}
	hasLogs := slices.ContainsFunc(s.Series, isLog)
	for _, asPoints := range []func(*Series) bool{
		func(series *Series) bool { // Requests are stored all alike, or their bins would not meet.
			return hasLogs && series.Kind == OfRequests || slices.ContainsFunc(series.Items, (*Item).IsStored)
		},
		func(series *Series) bool { return series.Kind != OfLog },
	} {
		if l, ok := s.linkWith(asPoints, opened); ok && slices.ContainsFunc(s.Series, asPoints) {
			return l, OnlyPoints
		} else if ok {
			return l, WholeResults
		}
	}
	return link.Link{}, NoFit
}

func (s *Summary) linkWith(asPoints func(*Series) bool, opened int) (_ link.Link, ok bool) {
	reduced := slices.DeleteFunc(slices.Clone(s.Series), func(series *Series) bool { return !asPoints(series) })
	seriesOf, points := map[*Item]*Series{}, 0
	for _, series := range reduced {
		points += len(series.Points)
		for _, it := range series.Items {
			seriesOf[it] = series
		}
	}
	if points > mostPoints || len(s.items)-len(seriesOf) > mostWhole {
		return link.Link{}, false
	}

	l := link.Link{Opened: link.NoneOpen, Choices: s.spellChoices()}
	var lines []url.Values
	var out []string
	number, gone := 0, s.collection.gone // number counts the items that the link will open to
	for _, it := range s.collection.Items {
		series := seriesOf[it]
		if len(s.Series) > 0 && it == s.Baseline.Items[0] {
			l.Baseline = number
		}
		switch {
		case it.LeftOut && (len(reduced) > 0 || it.IsStored() || len(s.collection.Items) > mostWhole):
			gone++
		case series == nil:
			if it.ID == opened {
				l.Opened = number
			}
			if number++; it.LeftOut {
				out = append(out, strconv.Itoa(number))
			}
			l.Results = append(l.Results, s.spellItem(it))
			lines = append(lines, lineOf(l.Results[len(l.Results)-1], it.Result.Course))
		case it == series.Items[0]:
			lines, number = append(lines, s.storeSeries(series)...), number+len(series.Points)
		}
	}
	l.Choices[link.OutKey] = strings.Join(out, ",")
	for key, count := range map[string]int{link.GoneKey: gone, link.TwiceKey: s.collection.twice} {
		l.Choices[key] = strings.TrimPrefix(strconv.Itoa(count), "0")
	}
	if len(lines) > min(len(l.Results), link.MaxCompared) || slices.ContainsFunc(lines, func(line url.Values) bool { return line.Has(courseKey) }) {
		l.Results = nil
		l.Many, ok = link.Pack(lines)
		return l, ok
	}
	return l, true
}

func (s *Summary) spellChoices() link.Keys {
	keys := link.Keys{}
	for key, choice := range s.collection.Choices.byKey() {
		keys[key] = *choice
	}
	for _, problem := range s.Problems {
		delete(keys, problem.Key)
	}
	if keys[link.XKey] == "" && s.X != NoAxis && !s.X.IsLoad() && s.X != Context && s.X != Order && s.X != Time {
		keys[link.XKey] = string(s.X) // The default went by the files' names, which the link does not have.
	}
	return keys
}

// spellItem puts the name that is on show in the place of the path and the heading.
func (s *Summary) spellItem(it *Item) link.Keys {
	keys := link.Spell(it.Result)
	keys[result.LabelKey] = s.labels[it]
	return keys
}

func lineOf(keys link.Keys, course []result.Moment) url.Values {
	line := url.Values{}
	for key, text := range keys {
		line.Set(key, text)
	}
	for _, moment := range course {
		line.Add(courseKey, joinNumbers(moment.At, moment.Throughput, moment.Running))
	}
	return line
}

// AddLink takes a link's results, and those of its choices that are not made
// yet. It gives the item that the link has in the calculator, or nil.
func (c *Collection) AddLink(l link.Link) (opened *Item, err error) {
	lines, err := link.Unpack(l.Many)
	if err != nil {
		return nil, err
	}
	for _, keys := range l.Results {
		lines = append(lines, lineOf(keys, nil))
	}
	for key, choice := range c.Choices.byKey() {
		*choice = cmp.Or(*choice, l.Choices[key])
	}
	c.Items = slices.Clone(c.Items)
	c.gone, c.twice = c.gone+countIn(l.Choices[link.GoneKey]), c.twice+countIn(l.Choices[link.TwiceKey])
	had := len(c.Items)
	var series *storedSeries
	for _, line := range lines {
		switch {
		case line.Has(seriesKey):
			series = openSeries(line)
		case line.Has(pointKey) && series != nil:
			c.append(series.openPoint(line))
		default:
			c.append(Item{}.measured(openResult(line)))
		}
	}
	added := c.Items[had:]
	for number := range strings.SplitSeq(l.Choices[link.OutKey], ",") {
		if n, _ := strconv.Atoi(number); 0 < n && n <= len(added) {
			added[n-1].LeftOut = true
		}
	}
	if had == 0 && 0 < l.Baseline && l.Baseline < len(added) {
		c.Choices.BaselineItem = added[l.Baseline].ID
	}
	if 0 <= l.Opened && l.Opened < len(added) && !added[l.Opened].IsStored() {
		opened = added[l.Opened]
	}
	held := c.Count()
	return opened, held.Add()
}

// append takes an item that came by itself.
func (c *Collection) append(it *Item) {
	c.lastID, c.batches = c.lastID+1, c.batches+1
	it.ID, it.Source = c.lastID, &Source{batch: c.batches}
	c.Items = append(c.Items, it)
}

func openResult(line url.Values) *result.Result {
	keys := link.Keys{}
	for key := range line {
		if link.IsKey(key) {
			keys[key] = line.Get(key)
		}
	}
	r := keys.Open()
	for _, text := range line[courseKey][:min(len(line[courseKey]), mostMoments)] {
		if numbers := numbersIn(text, 3); !math.IsNaN(numbers[0]) && numbers[1] >= 0 {
			r.Course = append(r.Course, result.Moment{At: numbers[0], Throughput: numbers[1], Running: numbers[2]})
		}
	}
	return r
}
