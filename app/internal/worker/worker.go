//go:build js

// Package worker reads the input and keeps the summary, off the page's thread.
package worker

import (
	"errors"
	"io"
	"syscall/js"

	"tokenrate/app/internal/board"
	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/read"
)

// job is set up by web/worker.js.
var job = js.Global().Get("job")

// HasJob reports whether this program was started in a worker.
func HasJob() bool { return job.Truthy() }

// Run answers the page's messages, until the page ends the worker.
func Run() {
	read.TuneCollector()
	var b board.Board
	for {
		message := await(job.Call("next"))
		if message.Get("takesBack").Truthy() {
			b.TakeBackReading()
		}
		b.Width, b.Address = message.Get("width").Int(), message.Get("address").String()
		b.IsCompact = message.Get("isCompact").Truthy()
		var reply handoff.Reply
		if message.Get("files").Truthy() {
			reply = b.Read(inputIn(message))
		} else {
			reply = b.Do(commandsIn(message.Get("commands")))
		}
		packed := handoff.Pack(reply)
		bytes := js.Global().Get("Uint8Array").New(len(packed))
		js.CopyBytesToJS(bytes, packed)
		job.Call("reply", bytes, map[string]any{
			"holdsSummary":    reply.View != nil,
			"holdsExample":    reply.View != nil && reply.View.IsExample,
			"lacksPicture":    reply.View != nil && reply.View.Body == nil,
			"takesCalculator": reply.TakesCalculator(),
		})
	}
}

func commandsIn(list js.Value) (commands []handoff.Command) {
	for i := range list.Length() {
		packed := make([]byte, list.Index(i).Length())
		js.CopyBytesToGo(packed, list.Index(i))
		commands = append(commands, handoff.Unpack[handoff.Command](packed))
	}
	return commands
}

func inputIn(message js.Value) board.Input {
	in := board.Input{
		ID: message.Get("id").Int(), IsAnswer: message.Get("isAnswer").Truthy(), IsExample: message.Get("isExample").Truthy(),
		IsCancelled: func() bool { return job.Get("isCancelled").Truthy() },
	}
	for i := range message.Get("answers").Length() {
		in.Answers = append(in.Answers, message.Get("answers").Index(i).String())
	}
	files := message.Get("files")
	for i := range files.Length() {
		in.Files = append(in.Files, board.File{
			Path: files.Index(i).Get("path").String(), Size: int64(files.Index(i).Get("size").Float()),
			Open: func() io.Reader { return portions{job.Call("open", i)} },
		})
	}
	return in
}

// portions reads a file through a function that gives its next bytes, null at its end, or why it cannot.
type portions struct{ next js.Value }

func (p portions) Read(into []byte) (int, error) {
	switch bytes := await(p.next.Invoke(len(into))); {
	case bytes.IsNull():
		return 0, io.EOF
	case bytes.Type() == js.TypeString:
		return 0, errors.New(bytes.String())
	default:
		return js.CopyBytesToGo(into, bytes), nil
	}
}

// await is for a promise that is never rejected.
func await(promise js.Value) js.Value {
	arrived := make(chan js.Value, 1)
	deliver := js.FuncOf(func(_ js.Value, args []js.Value) any {
		arrived <- args[0]
		return nil
	})
	defer deliver.Release()
	promise.Call("then", deliver)
	return <-arrived
}
