//go:build !js

package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

// The parts of the WebAssembly binary format that joinSegments meets.
const (
	wasmHeaderSize = 8
	dataSection    = 11
	i32Const       = 0x41
	endOfCode      = 0x0b
)

var errOddWasm = errors.New("the wasm's data is not laid out as segments.go expects")

// joinSegments puts a program's data in one segment. Go's linker cuts it at each run of
// zeros, and the offsets of those 90,000 pieces weigh more, compressed, than the zeros do.
func joinSegments(wasm []byte) ([]byte, error) {
	in := wasmReader{rest: wasm[wasmHeaderSize:]}
	for len(in.rest) > 0 && !in.failed {
		before := wasm[:len(wasm)-len(in.rest)]
		id, content := in.number(), in.take(in.number())
		if id != dataSection {
			continue
		}
		memory, err := memoryOf(content)
		// One segment, for memory 0, at offset 0.
		joined := append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, endOfCode}, uint64(len(memory))), memory...)
		return slices.Concat(before, binary.AppendUvarint([]byte{dataSection}, uint64(len(joined))), joined, in.rest), err
	}
	return nil, errOddWasm
}

// memoryOf lays the segments out as a browser would.
func memoryOf(section []byte) (memory []byte, _ error) {
	in := wasmReader{rest: section}
	for range in.number() {
		// The offset is signed, which reads the same as it is never negative.
		kind, opening, offset, closing := in.number(), in.number(), in.number(), in.number()
		data := in.take(in.number())
		if in.failed || kind != 0 || opening != i32Const || closing != endOfCode {
			return nil, errOddWasm
		}
		memory = append(memory, make([]byte, max(0, offset+len(data)-len(memory)))...)
		copy(memory[offset:], data)
	}
	return memory, nil
}

type wasmReader struct {
	rest   []byte
	failed bool
}

func (r *wasmReader) number() int {
	n, size := binary.Uvarint(r.rest)
	r.failed = r.failed || size <= 0
	r.take(max(size, 0))
	return int(n)
}

func (r *wasmReader) take(size int) (taken []byte) {
	if r.failed = r.failed || size > len(r.rest); !r.failed {
		taken, r.rest = r.rest[:size], r.rest[size:]
	}
	return taken
}
