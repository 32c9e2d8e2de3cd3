//go:build !js

package main

import "testing"

func TestSegmentsAreJoinedWithZerosBetween(t *testing.T) {
	const before, after = "\x00asm\x01\x00\x00\x00" + "\x01\x01\x00", "\x00\x02\x01x"
	got, err := joinSegments([]byte(before + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + after))
	if want := before + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + after; err != nil || string(got) != want {
		t.Errorf("got %q and error %v, want %q", got, err, want)
	}
	if _, err := joinSegments([]byte(before + "\x0b\x04\x01\x01\x01c")); err == nil {
		t.Error("a passive segment was taken")
	}
}
