package table

import (
	"slices"
	"strconv"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/result"
)

// A part is the rows of one run, and what sets them apart.
type part struct {
	rows group
	by   []*column
	// number counts the parts that nothing else tells apart, or is 0.
	number int
}

// parts splits the rows by the columns that are asked for, and then into stages.
func (p *parser) parts(n *numbers) (parts []part) {
	all := part{rows: make(group, 0, len(p.rows))}
	for i, row := range p.rows {
		if row.state < aside {
			all.rows = append(all.rows, int32(i))
		}
	}
	split := []part{all}
	for _, c := range p.splitters() {
		var finer []part
		for _, coarse := range split {
			finer = append(finer, coarse.splitBy(c)...)
		}
		split = finer
	}
	for _, whole := range split {
		stages, by := p.stages(whole.rows, n)
		for i, rows := range stages {
			stage := part{rows: rows, by: whole.by}
			if by != nil {
				stage.by = append(slices.Clip(whole.by), by)
			} else if len(stages) > 1 {
				stage.number = i + 1
			}
			parts = append(parts, stage)
		}
	}
	p.tellOfOverlap(split, n)
	return parts
}

func (p *parser) splitters() []*column {
	asked := slices.DeleteFunc(slices.Clone(p.columns), func(c *column) bool { return !c.isSplit })
	if p.gateway != nil {
		if model := p.modelColumn(); model != nil && !model.isSplit && model.rank != chosenRank {
			model.isSplit, asked = true, append(asked, model)
		}
		return asked
	} else if !p.Plan.SplitsAll {
		return asked
	}
	return slices.DeleteFunc(slices.Clone(p.columns), func(c *column) bool {
		values := len(c.texts) - 1
		// A setting that differs from row to row, as max_tokens may, is a part of the workload.
		isOfRuns := values > 1 && (2*values <= len(p.rows) || c.settingName() == finding.Model)
		return !c.isSplit && (c.role != settingRole || !isOfRuns)
	})
}

// splitBy keeps the values in the order that they first come. Rows with none make a part of their own.
func (whole part) splitBy(c *column) (parts []part) {
	if len(whole.rows) == 0 {
		return []part{whole}
	}
	place := map[uint16]int{}
	for _, row := range whole.rows {
		at, known := place[c.levels[row]]
		if !known {
			at, parts = len(parts), append(parts, part{by: append(slices.Clip(whole.by), c)})
			place[c.levels[row]] = at
		}
		parts[at].rows = append(parts[at].rows, row)
	}
	return parts
}

func (p *parser) tellOfOverlap(parts []part, n *numbers) {
	groups := make([]group, len(parts))
	for i := range parts {
		groups[i] = parts[i].rows
	}
	if p.isInterleaved = len(parts) > 1 && !followOneAnother(groups, n) && !startOver(groups, n); p.isInterleaved && p.gateway == nil {
		p.shared.Warn(result.LeftOut, "The table's other rows ran within this wall time too, so the throughputs are only a share of what was served.")
	}
}

// describe gives a run its title and the settings that its rows share, and warns of those that they do not.
func (p *parser) describe(f *finding.Finding, run part) {
	for _, c := range slices.Concat(run.by, p.columns) {
		if !c.hasLevels() || p.gateway != nil && !c.isSplit && c.setting == "" {
			continue
		}
		if len(stretches(run.rows, c.levels)) > 1 {
			if c.rank >= clearRank {
				f.Warn(result.MixedSettings, "The rows differ in "+quote(c.header)+".")
				p.offer(Answer{"Split by " + quote(c.header), ByKey + "=" + c.header})
			}
		} else if at := slices.IndexFunc(run.rows, func(row int32) bool { return c.levels[row] != 0 }); at >= 0 {
			f.Setting(c.settingName(), c.texts[c.levels[run.rows[at]]])
		}
	}
	for _, c := range run.by {
		f.Entitle(c.header, f.Settings.Get(c.settingName()))
	}
	if run.number > 0 {
		f.Entitle("part", strconv.Itoa(run.number))
	}
}
