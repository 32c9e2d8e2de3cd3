package factor

import "slices"

// This file has the few things that are done to lists throughout, here and in package summary.

// Partition keeps the order of the items, and of each key's first.
func Partition[T any, K comparable](items []T, keyOf func(T) K) (parts [][]T) {
	index := map[K]int{}
	for _, it := range items {
		key := keyOf(it)
		at, seen := index[key]
		if !seen {
			at = len(parts)
			index[key] = at
			parts = append(parts, nil)
		}
		parts[at] = append(parts[at], it)
	}
	return parts
}

// Keeping gives the items that something holds of, in a new list.
func Keeping[T any](items []T, holds func(T) bool) (kept []T) {
	for _, it := range items {
		if holds(it) {
			kept = append(kept, it)
		}
	}
	return kept
}

// Every reports whether something holds of all items.
func Every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(it T) bool { return !holds(it) })
}

// SetOf gives the items as a set.
func SetOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, it := range items {
		set[it] = true
	}
	return set
}

func without[T comparable](items, gone []T) []T {
	isGone := SetOf(gone)
	return Keeping(items, func(it T) bool { return !isGone[it] })
}

// countDistinct counts the keys that some items have.
func countDistinct[T any, K comparable](items []T, keyOf func(T) K) int {
	seen := map[K]bool{}
	for _, it := range items {
		seen[keyOf(it)] = true
	}
	return len(seen)
}

// areMost reports whether a part is over half of a whole.
func areMost(part, whole int) bool { return 2*part > whole }

// differ reports whether some items have more than one key.
func differ[T any, K comparable](items []T, keyOf func(T) K) bool {
	if len(items) == 0 {
		return false
	}
	first := keyOf(items[0])
	return slices.ContainsFunc(items[1:], func(it T) bool { return keyOf(it) != first })
}

// stated lists the texts that some items have, each once. An empty one is none.
func stated[T any](items []T, textOf func(T) string) (texts []string) {
	seen := map[string]bool{"": true}
	for _, it := range items {
		if text := textOf(it); !seen[text] {
			seen[text] = true
			texts = append(texts, text)
		}
	}
	return texts
}

// distinct keeps the first of each text, and no empty one.
func distinct(texts []string) []string {
	return stated(texts, func(text string) string { return text })
}

// agreed gives the one text that some items state, or "".
func agreed[T any](items []T, textOf func(T) string) string {
	if texts := stated(items, textOf); len(texts) == 1 {
		return texts[0]
	}
	return ""
}
