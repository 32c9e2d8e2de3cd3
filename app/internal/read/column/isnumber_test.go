package column

import "testing"

func TestIsNumberAgreesWithReadCell(t *testing.T) {
	cells := []string{
		"", "ok", "12", "850 ms", "1,204.5 ± 3.1 t/s", "~40 tok/s", "850 ms (+9%)", "1m 3.5s", "1:30", "2e-3", "1.2x",
		"10-20", "2026-01-01", "4 GPUs", "task 5", "0.00.001.234 I slot print_timing: id  0",
	}
	for _, cell := range cells {
		if got, want := IsNumber(cell), ReadCell(cell).Numeral != ""; got != want {
			t.Errorf("IsNumber(%q) = %v, want %v", cell, got, want)
		}
	}
}
