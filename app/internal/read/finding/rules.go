package finding

import (
	"slices"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A rule is what the definitions say of a quantity in a mode.
type rule struct {
	id   metrics.ID
	kind quantity.Kind
	// needs are the inputs that its formula cannot do without, or nil if it has none.
	needs []metrics.ID
}

func newRule(id metrics.ID, mode metrics.Mode) *rule {
	return &rule{id, result.KindOf(id, mode), slices.DeleteFunc(id.Inputs(mode), metrics.ID.IsOptional)}
}

// requestRules are worked out once, as a log asks for them at each value of each request.
var requestRules = func() (rules []*rule) {
	for _, field := range result.Inputs(metrics.Single) {
		rules = append(rules, newRule(field.ID, metrics.Single))
	}
	return rules
}()

func ruleOf(id metrics.ID, mode metrics.Mode) *rule {
	if mode == metrics.Single {
		for _, r := range requestRules {
			if r.id == id {
				return r
			}
		}
	}
	return newRule(id, mode)
}
