package board_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"tokenrate/app/internal/board"
	"tokenrate/app/internal/handoff"
	"tokenrate/web/e2e/samples"
)

func dropped(files map[string]string) (*board.Board, handoff.Reply) {
	var list []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		list = append(list, "results/"+name, files[name])
	}
	b, in := &board.Board{Width: 900}, input(list...)
	in.ID = 1
	return b, b.Read(in)
}

// sentence reads the controls aloud.
func sentence(controls []handoff.Control) string {
	var words []string
	for _, c := range controls {
		text := c.Text
		if at := slices.IndexFunc(c.Options, func(o handoff.Option) bool { return o.Value == c.Text }); at >= 0 {
			text = c.Options[at].Label
		}
		if c.Name != "" {
			words = append(words, c.Label+" ["+text+"]")
		}
	}
	return strings.Join(words, " ")
}

func reads(t *testing.T, controls []handoff.Control, want string) {
	t.Helper()
	if got := sentence(controls); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheControlsReadAsASentence(t *testing.T) {
	b, reply := dropped(samples.Grid(2, 2))
	reads(t, reply.View.Menus, "Show [throughput] against [users] compare [name] for each [model] Only []")
	reads(t, reply.View.Limits, "Baseline [build-b] Limits: TTFT under [] ITL under [] at the [p99]")

	set(b, handoff.Commit, "metric", "ttft")
	reads(t, set(b, handoff.Commit, "statistic", "ttft_p99").View.Menus[:2], "Show [time to first token] as its [p99]")
}

func TestOneSeriesOfTestsIsOfferedNothingThatCannotApply(t *testing.T) {
	const rows = "| model | test | t/s |\n|---|---|---|\n" +
		"| small | tg128 | 50.00 ± 0.10 |\n| small | tg128 @ d512 | 45.00 ± 0.10 |\n"
	_, reply := dropped(map[string]string{"bench.md": rows})
	reads(t, reply.View.Menus[1:], "against [context]")
	reads(t, reply.View.Limits, "")
}

func TestADefaultChosenAgainLeavesTheLinkAsItWas(t *testing.T) {
	b, first := dropped(samples.Grid(2, 2))
	for _, menu := range slices.Concat(first.View.Menus, first.View.Limits) {
		for _, option := range menu.Options {
			changed := set(b, handoff.Commit, menu.Name, option.Value).View.Link
			if (changed == first.View.Link) != (option.Value == menu.Text) {
				t.Errorf("%s=%s gave %.80s", menu.Name, option.Value, changed)
			}
			if back := set(b, handoff.Commit, menu.Name, menu.Text).View.Link; back != first.View.Link {
				t.Errorf("after %s=%s the link is %.80s", menu.Name, option.Value, back)
			}
		}
	}
}

func TestARefusedOnlyHasItsProblem(t *testing.T) {
	b, _ := dropped(samples.Grid(2, 2))
	menus := set(b, handoff.Type, "only", "other").View.Menus
	if only := menus[len(menus)-1]; only.Text != "other" || !strings.Contains(only.Error, "build-b, build-c") {
		t.Errorf("got %+v", only)
	}
}

func TestAHastyKeystrokeGivesTheSameViewWithoutItsFolds(t *testing.T) {
	b, _ := dropped(samples.Grid(3, 2))
	set(b, handoff.Type, "limit_ttft", "5")
	hasty := b.Do([]handoff.Command{{Do: handoff.Type, Name: "limit_ttft", Text: "500", IsHasty: true}}).View

	fresh, _ := dropped(samples.Grid(3, 2))
	set(fresh, handoff.Type, "limit_ttft", "500")
	set(fresh, handoff.Type, "only", "build-b") // These have it summed up anew.
	whole := set(fresh, handoff.Type, "only", "").View
	if hasty.Folds != nil || whole.Folds == nil || !strings.Contains(hasty.Link, "limit_ttft=500&") {
		t.Fatalf("the folds are %v and %v, and the link %.80s", hasty.Folds, whole.Folds, hasty.Link)
	}
	whole.Folds = nil
	if !slices.Equal(handoff.Pack(hasty), handoff.Pack(whole)) {
		t.Errorf("got  %s\nwant %s", hasty.Answer, whole.Answer)
	}
}

func TestALargeSetsPictureFollowsItsAnswer(t *testing.T) {
	b, _ := dropped(samples.Grid(6, 2))
	first := b.Do([]handoff.Command{{Do: handoff.Type, Name: "limit_ttft", Text: "500", IsHasty: true}}).View
	if !strings.Contains(first.Answer, "500 ms") || first.Body != nil {
		t.Errorf("got %q with %v", first.Answer, first.Body)
	}
	if then := b.Do(nil).View; !strings.Contains(then.Body.Chart, "Limit: 500 ms") || then.Folds != nil {
		t.Errorf("got %+v", then)
	}
}

func TestWithEverythingLeftOutThereIsAWayBack(t *testing.T) {
	b, _ := dropped(map[string]string{"a.json": run(100), "b.json": run(110)})
	do(b, handoff.Toggle, 1)
	v := do(b, handoff.Toggle, 2).View
	reads(t, slices.Concat(v.Menus, v.Limits), "")
	if len(v.Offers) == 0 || v.Offers[0].Value != string(handoff.BringBack) {
		t.Errorf("got %v", v.Offers)
	}
}

func TestAServersLogCanBeBroughtBack(t *testing.T) {
	b, reply := dropped(map[string]string{"a.json": run(100), "b.json": run(110), "server.log": samples.Log(12)})
	if folds := reply.View.Folds; folds.AsideLine != "Set aside: 1 server log." || len(folds.Offers) != 1 {
		t.Fatalf("got %q and %v", folds.AsideLine, folds.Offers)
	}
	for _, series := range []int{3, 2} {
		if got := len(figures(do(b, handoff.ToggleKeepAll, 0).View)); got != series {
			t.Errorf("there are %d series, want %d", got, series)
		}
	}
}

func TestAQuestionAboutASideFileWaits(t *testing.T) {
	b, reply := dropped(map[string]string{"a.json": run(100), "b.json": run(110), "resources.csv": samples.SideTable})
	offers := reply.View.Folds.Offers
	if reply.Question.Columns != nil || len(offers) != 1 || offers[0].Label != "Say how to read resources.csv" {
		t.Fatalf("got %+v and %v", reply.Question, offers)
	}
	if q := do(b, handoff.Ask, 0).Question; q == nil || !q.IsAside || len(q.Columns) != 4 {
		t.Errorf("got %+v", q)
	}
}
