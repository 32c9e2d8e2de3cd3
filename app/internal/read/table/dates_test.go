package table

import "testing"

func TestIsDate(t *testing.T) {
	for cell, want := range map[string]bool{
		"2026-01-02":          true,
		"2026.1.2 10:00":      true,
		"2026-01-02T10:00:00": true,
		"Jan 2, 2026":         true,
		"20260102":            false,
		"1000.00.852.531":     false, // llama-server's clock, after 1,000 minutes
	} {
		if got := isDate(cell); got != want {
			t.Errorf("isDate(%q) = %v, want %v", cell, got, want)
		}
	}
}
