package samples

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// A Set is some files, and what their summary must be.
type Set struct {
	Paths, Args, Warnings []string
	X                     any
	Exit                  int
	Tolerance             float64
	Series, Changes       []map[string]any
}

// Sets reads the reference cases that are kept beside the repository, or skips the test.
func Sets(t *testing.T, dir string) []Set {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("there is no " + dir)
	}
	var all struct {
		Sets []Set
		// Summaries have expectations of another form, which their own checker holds them to.
		Summaries []struct{ Paths, Args []string }
	}
	err = errors.Join(err, json.Unmarshal(content, &all))
	sets := all.Sets
	for _, call := range all.Summaries {
		sets = append(sets, Set{Paths: call.Paths, Args: call.Args})
	}
	if err != nil || len(sets) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, set := range sets {
		for i, path := range set.Paths {
			set.Paths[i] = filepath.Join(dir, path)
		}
	}
	return sets
}

// Check holds a summary's JSON against the set.
func (s Set) Check(t *testing.T, printed string) {
	t.Helper()
	var got struct {
		X               any
		Series, Changes []map[string]any
	}
	if err := json.Unmarshal([]byte(printed), &got); err != nil {
		t.Fatalf("%v: %v in %s", s.Paths, err, printed)
	}
	if s.X != nil && got.X != s.X || s.Series != nil && len(got.Series) != len(s.Series) {
		t.Errorf("%v: x is %v with %d series, want %v and %d", s.Paths, got.X, len(got.Series), s.X, len(s.Series))
	}
	for _, code := range s.Warnings {
		if !slices.ContainsFunc(got.Series, func(series map[string]any) bool { return warns(series, code) }) {
			t.Errorf("%v: no point warns %s", s.Paths, code)
		}
	}
	unmatched := slices.Concat(got.Series, got.Changes)
	for _, want := range slices.Concat(s.Series, s.Changes) {
		at := slices.IndexFunc(unmatched, func(got map[string]any) bool { return s.matches("", got, want) })
		if at < 0 {
			t.Errorf("%v: nothing is like %.300v", s.Paths, want)
			continue
		}
		unmatched = slices.Delete(unmatched, at, at+1)
	}
}

func warns(series map[string]any, code string) bool {
	points, _ := series["points"].([]any)
	return slices.ContainsFunc(points, func(point any) bool {
		warnings, _ := point.(map[string]any)["warnings"].([]any)
		return slices.ContainsFunc(warnings, func(warning any) bool { return warning.(map[string]any)["code"] == code })
	})
}

// matches reports whether got has all that is wanted.
func (s Set) matches(key string, got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, inner := range want {
			if key != "about" && !s.matches(key, object[key], inner) {
				return false
			}
		}
		return true
	case []any:
		list, _ := got.([]any)
		return slices.EqualFunc(list, want, func(got, want any) bool { return s.matches("", got, want) })
	case float64:
		if figure, isFigure := got.(map[string]any); isFigure {
			got = figure["value"]
		}
		allowed := math.Abs(want) * max(s.Tolerance, 0.005)
		if key == "percent" || key == "low" || key == "high" {
			allowed = 0.02
		}
		number, isNumber := got.(float64)
		return isNumber && math.Abs(number-want) <= allowed
	}
	return got == want
}
