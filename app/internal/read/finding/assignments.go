package finding

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/text"
)

// assignments follows the "key = value" lines of an input. Each holds until its key comes again.
type assignments struct {
	// inForce has them under the names of their settings.
	inForce []text.Assignment
	// sureKeys are those that stand, somewhere, where no reply can.
	sureKeys map[string]bool
	// source is that of the last finding's tool, and ownLoad the concurrency that it stated itself.
	source, ownLoad string
}

func newAssignments(preambles []text.Preamble) assignments {
	a := assignments{sureKeys: map[string]bool{}}
	for _, p := range preambles {
		for _, one := range p.Assignments {
			a.sureKeys[one.Key] = a.sureKeys[one.Key] || !one.IsDoubtful
		}
	}
	return a
}

// follow takes those just above a finding. Near a reply, only the plain name of a setting will do.
// So it is for a new key under another tool's result, as that tool may have printed it.
func (a *assignments) follow(p text.Preamble, f *Finding) {
	const most = 32
	if p.IsLost {
		a.inForce = nil
	}
	followsOtherTool := a.source != "" && a.source != f.Tool.Source
	loadAbove := a.ownLoad
	a.source, a.ownLoad = f.Tool.Source, f.Settings.Get(column.Concurrency)
	for _, one := range p.Assignments {
		m := column.Read(one.Key)
		isPlainSetting := m.IsSetting() && m.IsSure() && m.Rank == column.Clear && !column.IsProse(one.Value)
		name := settingNamed(one.Key, one.Value)
		isOfReportAbove := name == column.Concurrency && one.Value == loadAbove
		if name == "" || isOfReportAbove || !a.sureKeys[one.Key] || f.followsReply() && !isPlainSetting {
			continue
		}
		at := slices.IndexFunc(a.inForce, func(other text.Assignment) bool { return other.Key == name })
		switch {
		case at >= 0:
			a.inForce[at].Value = one.Value
		case len(a.inForce) < most && (isPlainSetting || !followsOtherTool):
			a.inForce = append(a.inForce, text.Assignment{Key: name, Value: one.Value})
		}
	}
}

func (a *assignments) forget(name string) {
	a.inForce = slices.DeleteFunc(a.inForce, func(one text.Assignment) bool { return one.Key == name })
}

func (a *assignments) giveTo(f *Finding) {
	for _, one := range a.inForce {
		f.UsersSetting(one.Key, one.Value)
	}
}

// Assign records a value that stands beside a result, if it says how that was run.
func (f *Finding) Assign(key, value string) {
	if name := settingNamed(key, value); name != "" {
		f.UsersSetting(name, value)
	}
}

// settingNamed gives the name that a key has as a setting. It is "" for what was measured, or differs in repeats.
func settingNamed(key, value string) string {
	m, cell := column.Read(key), column.ReadCell(value)
	_, decimals, _ := strings.Cut(cell.Numeral, ".")
	isLength := m.IsCount() && m.Stat == column.Each
	switch {
	case m.Of == column.Load && m.IsSure() && cell.Numeral == "" && value != "inf":
		return ""
	case m.Setting != "" && m.IsSure():
		return m.Setting
	case differsInRepeats(key, value):
		return ""
	case m.IsSetting() && m.IsSure(), isLength:
		return key
	case m.Of != "" && m.IsSure(), m.IsDuration(), m.IsTokenRate():
		return ""
	case cell.Unit.Kind != column.NoUnit, len(decimals) > 2: // Nobody chooses so fine a number.
		return ""
	}
	return key
}
