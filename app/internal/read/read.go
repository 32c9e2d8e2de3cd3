// Package read turns a paste, a file or a pipe into results, in one pass.
//
// The bytes are decoded, and cleaned line by line (package text). A line is then a
// row of a user's own table (table), or data (stream), or prose. Whatever is found in
// the last two goes to the readers (tools), and their findings to one list (finding).
package read

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"runtime/debug"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/stream"
	"tokenrate/app/internal/read/table"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/read/tools"
	"tokenrate/app/internal/result"
)

const (
	// MaxBytes is the most content that is read, once it is decompressed.
	MaxBytes = 2 << 30
	// maxIdleBytes is how far the input may go before anything in it is recognised.
	maxIdleBytes = 64 << 20
)

const (
	errEmpty    finding.Refusal = "There is nothing to read: the input is empty."
	errBinary   finding.Refusal = "This is a binary file. Give the tool's output as text, JSON or CSV, plain or gzipped."
	errTooLarge finding.Refusal = "The content is over 2 GiB, so it was not read. Split the file."
	errTooLong  finding.Refusal = "The first 64 MiB hold no timings, so the rest was not read. Give only the part with the timings."
	errCutOff   finding.Refusal = "The compressed file is cut off before any result. Get the complete file."
	errUnknown  finding.Refusal = "No timings were recognised. tokenrate reads the output of Ollama, llama.cpp and its benchmarks, " +
		"llama-benchy, MLX-LM, LM Studio, KoboldCpp, text-generation-webui, TabbyAPI, vLLM, SGLang, AIPerf, GenAI-Perf, " +
		"trtllm-bench, LLMPerf, GuideLLM (JSON), inference-perf (JSON), EvalScope and MLPerf; the usage in a reply from Groq, Cerebras, " +
		"Bedrock, OpenAI, Anthropic or Gemini; and a table with a row for each request."
)

// TuneCollector suits a program whose main work is [Read]. Nearly all that it
// allocates is input, and garbage at once, so collecting can wait: but not past 240 MiB.
func TuneCollector() {
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(240 << 20)
}

// CheckSize refuses a file that is too large before any of it is read.
func CheckSize(bytes int64) error {
	if bytes > MaxBytes {
		return errTooLarge
	}
	return nil
}

// Read gives the results in r, in their order there. With no error there is at
// least one. Errors are sentences for the user.
func Read(r io.Reader) ([]*result.Result, error) { return readUpTo(r, MaxBytes) }

func readUpTo(r io.Reader, limit int64) ([]*result.Result, error) {
	p := newPass(limit)
	content, err := decode(r)
	if err == nil {
		err = p.cleaner.Read(content, p.feed)
	}
	var refusal finding.Refusal
	switch {
	case err == nil, errors.Is(err, io.ErrUnexpectedEOF):
		return p.finish(err != nil)
	case errors.As(err, &refusal):
		return nil, err
	}
	return nil, finding.Refusal("The input could not be read: " + err.Error() + ".")
}

func decode(r io.Reader) (io.Reader, error) {
	content := bufio.NewReader(r)
	if start, _ := content.Peek(2); string(start) == "\x1f\x8b" { // A failed read fails again.
		unzipped, err := gzip.NewReader(bufio.NewReaderSize(content, 256<<10))
		return withoutMark(unzipped), err
	} else if len(start) == 2 && start[0] < utf8.RuneSelf { // No byte-order mark begins so.
		return content, nil
	}
	return withoutMark(content), nil
}

func withoutMark(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// A pass is the reading of one input.
type pass struct {
	limit   int64
	found   finding.List
	cleaner text.Cleaner
	tables  table.Finder
	parser  stream.Parser
	tools   *tools.Input
	// runs has the requests so far in each open list, and under nil the outermost.
	runs map[*text.Block]*run
	// listed has the runs of each list of rows that is not outermost.
	listed []listed
	// followsResult says that the last outermost object gave one.
	followsResult bool
	// lines counts those that are not blank.
	lines int
}

func newPass(limit int64) *pass {
	p := &pass{limit: limit, cleaner: text.Cleaner{Known: tools.Vocabulary()}, runs: map[*text.Block]*run{}}
	p.tables.Found, p.found.Outline.Known = &p.found, p.cleaner.Known
	p.tools = tools.NewInput(&p.found, p.tables.Miss)
	p.tools.Listed = p.takeListed
	p.parser = stream.Parser{Wants: p.wants, Reads: p.tools.Reads, Needs: tools.Needs, Found: p.readRecord, Stray: p.stray}
	return p
}

func (p *pass) wants(key string) stream.Keeping {
	switch keeping := p.tools.Wants(key); {
	case keeping != stream.Nothing:
		return keeping
	case key == "data": // pandas
		return stream.Rows
	case p.tables.Wants(key):
		return stream.Cells
	}
	return stream.Nothing
}

func (p *pass) feed(line *text.Line) error {
	if line.Text == "" {
		p.found.Outline.Feed(line)
	} else {
		p.lines++
		if (p.parser.InData() || !p.tables.Feed(line)) && p.found.Err == nil {
			if prose := p.parser.Feed(line); prose != "" && (!line.IsCut || p.lines == 1) {
				p.tools.Prose(line, prose)
				p.found.Outline.Feed(line)
			}
		}
	}
	return p.fault()
}

// fault says why the reading must stop, or is nil.
func (p *pass) fault() error {
	const enoughToJudge = 1 << 20
	switch {
	case p.found.Err != nil:
		return p.found.Err
	case errors.Is(p.parser.Err, stream.ErrTooMany):
		return tally.ErrTooMany
	case p.parser.Err != nil:
		return finding.Refusal("The input was not read, as " + p.parser.Err.Error() + ". Give only the part with the timings.")
	case p.cleaner.Bytes > p.limit:
		return errTooLarge
	case p.cleaner.Bytes < enoughToJudge || p.found.Progress() > 0:
		return nil
	case p.isBinary() && p.cleaner.Controls < p.cleaner.Bytes/3: // A log can begin with a hole of zeros.
		return errBinary
	case p.cleaner.Bytes > maxIdleBytes && !p.parser.InData():
		return errTooLong
	}
	return nil
}

func (p *pass) isBinary() bool { return p.cleaner.Controls > p.cleaner.Bytes/50 }

// finish gives the results once the input has ended, or has broken off in a compressed file.
func (p *pass) finish(isCutOff bool) ([]*result.Result, error) {
	p.parser.Close()
	p.finishRun(nil, isCutOff)
	p.tables.Close(isCutOff)
	p.tools.Close()
	p.numberLists()
	if err := p.fault(); err != nil {
		return nil, err
	}
	results, err := p.found.Results(p.tools.Sift)
	switch {
	case len(results) > 0:
		if isCutOff {
			results[len(results)-1].Warn(result.CutOff, "")
		}
		return results, nil
	case p.isBinary():
		return nil, errBinary
	case isCutOff:
		return nil, errCutOff
	case err != nil:
		return nil, err
	case p.lines == 0:
		return nil, errEmpty
	case p.tables.Lack != "":
		return nil, finding.Refusal(p.tables.Lack)
	}
	return nil, errUnknown
}
