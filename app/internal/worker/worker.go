//go:build js

// Package worker reads one paste or file off the page's thread.
package worker

import (
	"io"
	"syscall/js"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/read"
)

// job is set up by web/worker.js.
var job = js.Global().Get("job")

// HasJob reports whether this program was started in a worker.
func HasJob() bool { return job.Truthy() }

// Run reads the job's input, and hands over what came of it.
func Run() {
	read.TuneCollector()
	packed, err := readJob()
	if err != nil {
		job.Call("fail", err.Error())
		return
	}
	bytes := js.Global().Get("Uint8Array").New(len(packed))
	js.CopyBytesToJS(bytes, packed)
	job.Call("succeed", bytes)
}

func readJob() ([]byte, error) {
	if err := read.CheckSize(int64(job.Get("size").Float())); err != nil {
		return nil, err
	}
	results, err := read.Read(blob{})
	if err != nil {
		return nil, err
	}
	return handoff.Pack(results)
}

// blob reads the job's input.
type blob struct{}

func (blob) Read(into []byte) (int, error) {
	arrived := make(chan js.Value, 1)
	deliver := js.FuncOf(func(_ js.Value, args []js.Value) any {
		arrived <- args[0]
		return nil
	})
	defer deliver.Release()
	job.Call("read", len(into), deliver)
	bytes := <-arrived
	if bytes.IsNull() {
		return 0, io.EOF
	}
	return js.CopyBytesToGo(into, bytes), nil
}
