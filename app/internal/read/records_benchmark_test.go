package read_test

import (
	"bytes"
	"io"
	"runtime"
	"strconv"
	"testing"

	"tokenrate/app/internal/read"
	"tokenrate/app/internal/read/readtest"
)

// BenchmarkAIPerf reads 37 MB and 370 MB. The file repeats one block of records,
// so that the heap holds little but what the reader keeps.
func BenchmarkAIPerf(b *testing.B) {
	const blockRecords = 1000
	var block bytes.Buffer
	if err := readtest.WriteAIPerf(&block, blockRecords); err != nil {
		b.Fatal(err)
	}
	for _, count := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			pass := func(wrap func(io.Reader) io.Reader) {
				if _, err := read.Read(wrap(repeat(block.Bytes(), count/blockRecords))); err != nil {
					b.Fatal(err)
				}
			}
			b.SetBytes(int64(block.Len() * count / blockRecords))
			b.ReportAllocs()
			for b.Loop() {
				pass(func(r io.Reader) io.Reader { return r })
			}
			heap := watchHeap()
			pass(heap.during)
			b.ReportMetric(heap.peakMB(), "peak-MB")
		})
	}
}

func repeat(block []byte, times int) io.Reader {
	copies := make([]io.Reader, times)
	for i := range copies {
		copies[i] = bytes.NewReader(block)
	}
	return io.MultiReader(copies...)
}

// A heapWatch samples the heap, garbage included, at each read of its input.
type heapWatch struct {
	input        io.Reader
	before, peak uint64
}

func watchHeap() *heapWatch {
	runtime.GC()
	var w heapWatch
	w.sample()
	w.before = w.peak
	return &w
}

func (w *heapWatch) during(r io.Reader) io.Reader {
	w.input = r
	return w
}

func (w *heapWatch) Read(p []byte) (int, error) {
	w.sample()
	return w.input.Read(p)
}

func (w *heapWatch) sample() {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	w.peak = max(w.peak, stats.HeapAlloc)
}

func (w *heapWatch) peakMB() float64 {
	w.sample()
	return float64(w.peak-w.before) / 1e6
}
