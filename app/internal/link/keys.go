package link

import (
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// Keys is one result as a link spells it. docs/link.md describes every key.
type Keys map[string]string

// The keys that say what a result is.
const (
	ModeKey   = "mode"
	SourceKey = "source"
	FormatKey = "format"
	// FactorsKey has what a summary knows of where the result came from.
	FactorsKey = "factors"
)

const (
	estimatedKey = "estimated" // the keys whose values are estimates
	derivedKey   = "derived"   // the keys that a reader computed exactly
	typedKey     = "typed"     // the keys that the user typed over a tool's result
	warnKey      = "warn"      // the warnings that only a reader could see
	notesKey     = "notes"

	printedPrefix = "printed_"
	sdPrefix      = "sd_"
	samplesPrefix = "samples_"
	detailPrefix  = "warn_"
	// readPrefix marks what a key held before the edits.
	readPrefix = "read_"

	countName = "count"
)

var wordKeys = []string{
	SourceKey, FormatKey, estimatedKey, derivedKey, typedKey, warnKey, result.LabelKey, FactorsKey, result.SettingsKey, notesKey,
}

// Mode is the result's mode, which may be an unknown one.
func (k Keys) Mode() metrics.Mode {
	if k[ModeKey] == "" {
		return metrics.Single
	}
	return metrics.Mode(k[ModeKey])
}

// Ordered lists the keys as a link has them: the mode, the form, and then the rest.
func (k Keys) Ordered() []string {
	order := []string{ModeKey}
	for _, field := range result.Fields(k.Mode()) {
		order = append(order, field.Key)
	}
	order = append(order, wordKeys...)

	keys := slices.DeleteFunc(slices.Clone(order), func(key string) bool { return !k.has(key) })
	ordered := len(keys)
	for key := range k {
		if !slices.Contains(order, key) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys[ordered:])
	return keys
}

func (k Keys) has(key string) bool {
	_, ok := k[key]
	return ok
}

// IsKey reports whether key means something in any mode.
func IsKey(key string) bool {
	key = strings.TrimPrefix(key, readPrefix)
	for _, prefix := range [...]string{printedPrefix, sdPrefix, samplesPrefix, detailPrefix} {
		if name, ok := strings.CutPrefix(key, prefix); ok {
			return name != "" && len(name) < quantity.MaxLength && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
		}
	}
	return key == ModeKey || slices.Contains(wordKeys, key) || isStatistic(key) || slices.ContainsFunc(result.Modes, func(mode metrics.Mode) bool {
		_, found := result.Input(mode, key)
		return found
	})
}

// holdsWords reports whether a key's text may be longer than a field's.
func holdsWords(key string) bool {
	key = strings.TrimPrefix(key, readPrefix)
	isChoice := slices.Contains([]string{ByKey, XKey, PanelKey, OnlyKey, TitleKey, OutKey}, key)
	isList := strings.HasPrefix(key, samplesPrefix) || strings.HasPrefix(key, detailPrefix)
	return isChoice || isList || key != result.LabelKey && slices.Contains(wordKeys, key)
}

func statisticKey(id metrics.ID, name string) string { return string(id) + "_" + name }

func isStatistic(key string) bool {
	at := strings.LastIndexByte(key, '_')
	return at > 0 && slices.Contains(result.Distributed, metrics.ID(key[:at])) &&
		(key[at+1:] == countName || slices.Contains(result.StatisticNames[:], key[at+1:]))
}

func detailKey(code result.Code) string {
	return detailPrefix + strings.ReplaceAll(string(code), "-", "_")
}

// words splits a list.
func (k Keys) words(key string) []string {
	return strings.FieldsFunc(k[key], func(r rune) bool { return r == ',' || r == ' ' })
}

func (k Keys) list(key, word string) { k[key] = strings.TrimPrefix(k[key]+","+word, ",") }

func (k Keys) put(key, text string) {
	if text != "" {
		k[key] = text
	}
}
