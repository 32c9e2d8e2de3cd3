package factor

import (
	"cmp"
	"slices"
	"strings"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/result"
)

// This file has the keys by which the user chooses factors.

var ownKeys = []string{Name, File, Label, Folder, Heading, Tool, Workload, Nothing}

func (l *Layout) chooseKeys(rows []*Row, c Choices) {
	l.By = l.findKeys(rows, link.ByKey, c.By)
	if slices.Equal(l.By, []string{Name}) {
		l.By = nil
	}
	l.Panel = l.findKeys(rows, link.PanelKey, c.Panel)
}

func (l *Layout) findKeys(rows []*Row, choice string, typed []string) (keys []string) {
	for _, text := range typed {
		if key := findKey(rows, text); key != "" {
			keys = append(keys, key)
		} else {
			l.refuseKey(rows, choice, text)
		}
	}
	return keys
}

func (l *Layout) refuseKey(rows []*Row, choice, text string) {
	l.Refused = append(l.Refused, Refusal{choice, text, slices.Concat([]string{Name}, varying(rows), []string{Nothing})})
}

// findKey takes a setting in any case, and under the header that a table had for it. It gives "" if there is none.
func findKey(rows []*Row, typed string) string {
	if slices.Contains(ownKeys, typed) && typed != Workload && typed != Folder && typed != Heading {
		return typed
	}
	usual := column.Read(typed)
	for _, isIt := range []func(result.Setting) bool{
		func(s result.Setting) bool { return s.Name == typed },
		func(s result.Setting) bool { return compact(s.Name) == compact(typed) },
		func(s result.Setting) bool { return usual.IsSure() && s.Name == usual.Setting },
	} {
		for _, r := range rows {
			if at := slices.IndexFunc(r.Settings, isIt); at >= 0 {
				return r.Settings[at].Name
			}
		}
	}
	if key := strings.ToLower(typed); slices.Contains(ownKeys, key) {
		return key
	}
	return ""
}

// textBy gives a row's text for a key. A setting goes before a key of the same name that is no setting.
func (l *Layout) textBy(r *Row, key string) string {
	o := l.origins[r]
	isNames := key == Name || key == Label || key == File
	if own := r.setting(key); own != "" && (!isNames || r.Label == "" && o.Name() == "") {
		return own
	}
	switch key {
	case Name, Label:
		return cmp.Or(r.Label, o.Name())
	case File:
		if r.IsPinned {
			return r.Label
		}
		return cmp.Or(join(" ", o.Name(), o.Repeat), r.Label)
	case Folder:
		return o.Folder
	case Heading:
		return o.Heading
	case Tool:
		return r.Tool
	case Workload:
		return l.lineOf[r].workload.label
	}
	return ""
}

func (l *Layout) textsBy(r *Row, keys []string) (texts string) {
	for _, key := range keys {
		texts += l.textBy(r, key) + ";"
	}
	return texts
}

// wordBy is a row's text for a key, as a name has it.
func (l *Layout) wordBy(r *Row, key string) string {
	if slices.Contains(ownKeys, key) {
		return l.textBy(r, key)
	}
	return trait(key, r.setting(key))
}

// A Condition keeps the rows that have a text. With no Key, it is in their contender's or their panel's name.
type Condition struct{ Key, Text string }

// ParseConditions reads "model=qwen3,concurrency=32".
func ParseConditions(text string) (all []Condition) {
	for part := range strings.SplitSeq(text, ",") {
		key, value, hasKey := strings.Cut(part, "=")
		if !hasKey {
			key, value = "", key
		}
		if value = strings.TrimSpace(value); value != "" {
			all = append(all, Condition{strings.TrimSpace(key), value})
		}
	}
	return all
}

// The keys that only a condition has.
const (
	contenderKey = "contender"
	panelKey     = "panel"
)

// keepOnly hides the rows that fail the conditions. Of those with one key, any will do. The names stay as they were.
func (l *Layout) keepOnly(conditions []Condition) {
	type test func(*Series, *Row) bool
	tests := map[string][]test{}
	for _, c := range conditions {
		if key, passes := l.testOf(c); passes != nil {
			tests[key] = append(tests[key], passes)
		}
	}
	if len(tests) == 0 {
		return
	}
	for _, s := range l.Series {
		for _, any := range tests {
			s.Rows = Keeping(s.Rows, func(r *Row) bool {
				return slices.ContainsFunc(any, func(passes test) bool { return passes(s, r) })
			})
		}
	}
	isShown := func(s *Series) bool { return len(s.Rows) > 0 }
	for _, p := range l.Panels {
		p.Series = Keeping(p.Series, isShown)
	}
	l.Series = Keeping(l.Series, isShown)
	l.Panels = Keeping(l.Panels, func(p *Panel) bool { return len(p.Series) > 0 })
}

// testOf wants the whole text if any row has it, and otherwise its words. It gives nil if no row has those.
func (l *Layout) testOf(c Condition) (key string, passes func(*Series, *Row) bool) {
	rows := Keeping(l.survey.rows, func(r *Row) bool { return !r.IsLeftOut })
	keys := []string{strings.ToLower(c.Key)}
	switch keys[0] {
	case "":
		keys = []string{contenderKey, panelKey}
	case contenderKey, panelKey:
	default:
		keys[0] = findKey(rows, c.Key)
	}
	if keys[0] == "" {
		l.refuseKey(rows, link.OnlyKey, c.Key)
		return "", nil
	}
	var offered []string
	for _, matches := range []func(text, wanted string) bool{strings.EqualFold, HasWords} {
		for _, key := range keys {
			texts := l.textsOf(key)
			wanted := setOf(Keeping(texts, func(text string) bool { return matches(text, c.Text) }))
			if len(wanted) > 0 {
				return key, func(s *Series, r *Row) bool { return wanted[l.textIn(s, r, key)] }
			}
			offered = append(offered, texts...)
		}
	}
	l.Refused = append(l.Refused, Refusal{link.OnlyKey, c.Text, offered[:len(offered)/2]})
	return "", nil
}

func (l *Layout) textIn(s *Series, r *Row, key string) string {
	switch {
	case key == contenderKey:
		return s.Contender
	case key == panelKey:
		return s.Panel.Name
	case r.Kind == OfTests && (key == ReplyTokens || key == PromptTokens):
		return Exactly(r.At(key))
	}
	return l.textBy(r, key)
}

func (l *Layout) textsOf(key string) []string {
	var texts []string
	for _, s := range l.Series {
		texts = append(texts, stated(s.Rows, func(r *Row) string { return l.textIn(s, r, key) })...)
	}
	return stated(texts, func(text string) string { return text })
}
