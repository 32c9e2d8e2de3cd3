package board_test

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tokenrate/app/internal/board"
	"tokenrate/app/internal/desk"
	"tokenrate/app/internal/handoff"
	"tokenrate/metrics"
	"tokenrate/web/e2e/samples"
)

// input takes paths and contents in turn.
func input(files ...string) (in board.Input) {
	in.IsCancelled = func() bool { return false }
	for i := 0; i < len(files); i += 2 {
		in.Files = append(in.Files, board.File{Path: files[i], Open: func() io.Reader { return strings.NewReader(files[i+1]) }})
	}
	return in
}

func run(throughput float64) string { return samples.Run(2, throughput, 200) }

// figures gives the series of the table of all figures, whether it is folded or not.
func figures(v *handoff.View) []handoff.Group {
	if v == nil {
		return nil
	}
	for _, section := range slices.Concat(v.Body.Sections, v.Folds.Sections) {
		if section.Title == "All figures" {
			return section.Tables[0].Groups
		}
	}
	return nil
}

// expect checks each series' name, and the first cells of its first row. The order does not matter.
func expect(t *testing.T, reply handoff.Reply, want ...string) {
	t.Helper()
	groups := figures(reply.View)
	for _, group := range groups {
		got := group.Name + ": "
		for _, cell := range group.Rows[0].Cells {
			got += cell.Text + " "
		}
		if !slices.ContainsFunc(want, func(start string) bool { return strings.HasPrefix(got, start+" ") }) {
			t.Errorf("a series is %q, want %q", got, want)
		}
	}
	if len(groups) != len(want) {
		t.Errorf("there are %d series, want %q. %s", len(groups), want, reply.Message)
	}
}

func do(b *board.Board, verb handoff.Verb, item int) handoff.Reply {
	return b.Do([]handoff.Command{{Do: verb, Item: item}})
}

func set(b *board.Board, verb handoff.Verb, name, text string) handoff.Reply {
	return b.Do([]handoff.Command{{Do: verb, Name: name, Text: text}})
}

func TestALoneResultGoesToTheCalculator(t *testing.T) {
	var b board.Board
	reply := b.Read(input("d/a.json", run(100), "d/readme.md", "Hello."))
	if reply.View != nil || reply.Open.Keys["tokens"] != "20000" || !strings.Contains(reply.Message, "Passed over readme.md: No timings") {
		t.Errorf("got %+v", reply)
	}
}

func TestInputAddsAndCanBeTakenBack(t *testing.T) {
	var b board.Board
	b.Read(input("after.json", run(90), "before.json", run(100)))
	expect(t, b.Read(input("later.json", run(80))), "before: 100", "after: 90.0", "later: 80.0")
	expect(t, do(&b, handoff.TakeBack, 0), "before: 100", "after: 90.0")

	refused, cancelled := b.Read(input("", "Hello.")), input("x.json", run(70))
	cancelled.IsCancelled = func() bool { return true }
	expect(t, refused, "before: 100", "after: 90.0")
	expect(t, b.Read(cancelled), "before: 100", "after: 90.0")
	if !refused.IsRefusal {
		t.Error("prose was not refused")
	}
}

func TestTypingInTheBoxAmendsItsResults(t *testing.T) {
	var b board.Board
	pasted := input("", run(100)+"\n"+run(102))
	pasted.ID = 1
	b.Read(pasted)
	typed := input("", run(100)+"\n"+run(102)+"\n"+run(104))
	typed.ID = 1
	expect(t, b.Read(typed), "small: 3 102")
}

func TestNothingJoinsAnExample(t *testing.T) {
	var b board.Board
	example := input("", run(100)+"\n"+run(102))
	example.IsExample = true
	b.Read(example)
	expect(t, b.Read(input("a", run(50), "b", run(60))), "a: 50.0", "b: 60.0")
}

func TestANameMayPassThroughAnothersAsItIsTyped(t *testing.T) {
	var b board.Board
	b.Read(input("tp.json", run(100), "dp.json", run(110)))
	expect(t, set(&b, handoff.Type, "1.label", "tp"), "tp: 110", "tp (2): 100")
	expect(t, set(&b, handoff.Type, "1.label", "tp4"), "tp4: 110", "tp: 100")
	expect(t, set(&b, handoff.Commit, "1.label", " "), "dp: 110", "tp: 100")
	expect(t, set(&b, handoff.Commit, "1.label", "tp"), "tp: 2 105")
}

func TestLeavingOutSurvivesAReload(t *testing.T) {
	var b, reloaded board.Board
	b.Read(input("run1", run(100), "run2", run(102), "run3", run(10)))
	reply := do(&b, handoff.Toggle, 3)
	expect(t, reply, "small: 2 101")
	expect(t, set(&reloaded, handoff.Follow, "", reply.View.Link), "small: 2 101")
	expect(t, do(&reloaded, handoff.BringBack, 0), "small: 3 70.7")
	if link := do(&b, handoff.Discard, 0).View.Link; strings.Contains(link, "3.mode") {
		t.Errorf("what was removed is still in %s", link)
	}
}

func TestSettingsCanBeTakenOutOfAllThatLeaves(t *testing.T) {
	var b board.Board
	b.Read(input("a", run(100), "b", run(102)))
	if v := set(&b, handoff.Commit, "0.settings", "backend: mine").View; strings.Contains(v.Link+v.Folds.Markdown, "model") || !strings.Contains(v.Link, "backend:mine") {
		t.Errorf("got %s", v.Folds.Markdown)
	}
}

func TestRequestsSort(t *testing.T) {
	var b board.Board
	b.Read(input("", samples.Log(30)))
	for _, first := range []int{30, 1} { // by decode rate, up and then down
		results := do(&b, handoff.Sort, 1).View.Folds.Results
		row := results.Tables[0].Groups[0].Rows[0]
		if row.Cells[0].Text != strconv.Itoa(first) || results.More != "Show the 10 other rows" {
			t.Errorf("the first row is %v, and then: %s", row.Cells, results.More)
		}
	}
}

func TestTooManyRunsAreRefusedWhole(t *testing.T) {
	var b board.Board
	var rows strings.Builder
	for i := range 5001 {
		rows.WriteString("| small | tg128 @ d" + strconv.Itoa(i) + " | 50.00 ± 0.10 |\n")
	}
	if reply := b.Read(input("a", rows.String(), "b", rows.String())); !reply.IsRefusal || reply.View != nil || !strings.Contains(reply.Message, "10,000 runs") {
		t.Errorf("got %q", reply.Message)
	}
}

func TestTheDeskAndTheBoardStayInStep(t *testing.T) {
	var b board.Board
	d := desk.New()
	sync := func() handoff.Reply { return b.Do(d.Outbox()) }
	d.Keep()
	d.Keep()
	expect(t, sync(), "One request: 50.0")
	d.Edit("elapsed", "2")
	d.Edit("elapsed", "5")
	expect(t, sync(), "One request 1: 50.0", "One request 2: 25.0")

	d.SwitchMode(metrics.Run)
	d.SwitchMode(metrics.Single)
	d.Edit("elapsed", "11")
	d.Reset()
	expect(t, sync(), "One request 1: 50.0", "One request 2: 10.0")

	opened := do(&b, handoff.Open, 1)
	d.Open(opened.Open.Open(), opened.Item)
	d.Edit("tokens", "201")
	d.Keep()
	d.Edit("tokens", "41")
	expect(t, sync(), "One request 1: 100", "One request 2: 10.0", "One request 3: 20.0")
}

func TestTheBaselineOutlivesItsFirstResult(t *testing.T) {
	var b board.Board
	b.Read(input("a/run1", run(100), "b/run1", run(10), "b/run2", run(125)))
	set(&b, handoff.Commit, "baseline", "2")
	expect(t, do(&b, handoff.Toggle, 2), "a: 100 −20.0%", "b: 125 baseline")
}

func TestAReadingThatIsTakenBackLeavesNoTrace(t *testing.T) {
	var b board.Board
	b.Read(input("a", run(50), "b", run(60)))
	b.Read(input("c", run(70)))
	b.Read(input("d", run(80), "e", run(90)))
	b.TakeBackReading()
	expect(t, do(&b, handoff.Look, 0), "a: 50.0", "b: 60.0", "c: 70.0")
	expect(t, do(&b, handoff.TakeBack, 0), "a: 50.0", "b: 60.0")
	expect(t, b.Read(input("d", run(80))), "a: 50.0", "b: 60.0", "d: 80.0")
}
