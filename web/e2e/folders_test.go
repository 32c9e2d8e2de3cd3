//go:build e2e

package e2e

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tokenrate/web/e2e/browser"
	"tokenrate/web/e2e/samples"
)

// A grouping is the part of a summary's JSON that says how its results were put together.
type grouping struct {
	Answer string
	X      any
	Panels []any
	Series []struct {
		Name     string
		Capacity any
		Points   []struct{ X, N any }
	}
}

func groupingIn(t *testing.T, printed string) (g grouping) {
	t.Helper()
	if err := json.Unmarshal([]byte(printed), &g); err != nil || g.Series == nil {
		t.Fatalf("%v in %.300s", err, printed)
	}
	return g
}

// The command's tests hold its answers against these cases, so the page has only to agree with it.
func TestThePageGroupsTheSharedFoldersAsTheCommandDoes(t *testing.T) {
	for _, kind := range []string{"grouping", "folders"} {
		for _, set := range samples.Sets(t, browser.Repo("../shared/cases/"+kind)) {
			t.Run(filepath.Base(set.Paths[0])+strings.Join(set.Args, " "), func(t *testing.T) {
				tab := droppedWithFlags(t, set)
				tab.Press("Share")
				_, saved := tab.Downloaded("Download JSON")
				printed := browser.Command(t, ".", binary, slices.Concat([]string{"summary", "--json"}, set.Args, set.Paths)...)
				if got, want := groupingIn(t, saved), groupingIn(t, printed); !reflect.DeepEqual(got, want) {
					t.Errorf("the page has %.600v, and the command %.600v", got, want)
				}
			})
		}
	}
}

// droppedWithFlags drops a set's files, and does in the page what its flags say.
func droppedWithFlags(t *testing.T, set samples.Set) *browser.Tab {
	t.Helper()
	tab := calculator(t, "")
	tab.Drop(set.Paths...)
	tab.Wait(`document.querySelector(%s)`, answer)
	for i := 0; i < len(set.Args); i += 2 {
		switch name, text, _ := strings.Cut(set.Args[i+1], "="); set.Args[i] {
		case "--slo":
			tab.Type("limit_"+name, text)
		case "--at":
			tab.Select("at", name)
		}
	}
	return tab
}
