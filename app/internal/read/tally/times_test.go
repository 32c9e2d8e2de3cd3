package tally

import (
	"testing"

	"tokenrate/app/internal/quantity"
)

func TestTime(t *testing.T) {
	for text, want := range map[string]int64{
		"0": 0, "2": 2e9, "-0.5": -5e8, ".25": 25e7, "3.": 3e9, "2.5e-1": 25e7, "1E+2": 1e11, "0e999": 0, "1e-30": 0,
		"0.0000000014": 1, "0.0000000015": 2, "5e-10": 1, "0.9999999996": 1e9,
		"1767225600.000000001": 1767225600000000001,

		"": Missing, "null": Missing, "NaN": Missing,
		"Infinity": Unreadable, "-": Unreadable, ".": Unreadable, "1.2.3": Unreadable, "1e": Unreadable, "1x2": Unreadable,
		"5e9": Unreadable, "18446744073709551617": Unreadable, "1e99999": Unreadable,
	} {
		if got := Time(text, quantity.Second); got != want {
			t.Errorf("Time(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestCount(t *testing.T) {
	for text, want := range map[string]int64{"12": 12, "12.0": 12, "1.2e1": 12, "12.5": Unreadable, "null": Missing} {
		if got := Count(text); got != want {
			t.Errorf("Count(%q) = %d, want %d", text, got, want)
		}
	}
}
