package read_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"tokenrate/app/internal/read"
	"tokenrate/app/internal/read/readtest"
	"tokenrate/metrics"
)

func isOfTheRun(r metrics.Request) bool {
	return slices.Contains([][3]float64{{0.5, 2.5, 101}, {0.25, 2.25, 51}, {0.75, 2, 126}}, [3]float64{r.TTFT, r.Latency, float64(r.Tokens)})
}

// Wherever a file is cut, it gives only true requests, and says that it is cut.
func TestCutAtEveryByte(t *testing.T) {
	for _, s := range samples {
		text := sample(t, s.file)
		for size := range len(text) - 1 {
			cut := text[:size]
			for _, compressed := range []bool{false, true} {
				input := io.Reader(strings.NewReader(cut))
				if compressed {
					input = io.MultiReader(input, iotest.ErrReader(io.ErrUnexpectedEOF))
				}
				results, err := read.Read(input)
				if err != nil {
					continue
				}
				if !compressed && strings.HasSuffix(cut, ",9,0,") {
					continue // Nothing shows that this row has lost its error.
				}
				r := results[0]
				if slices.ContainsFunc(r.Requests, func(r metrics.Request) bool { return !isOfTheRun(r) }) {
					t.Fatalf("%q gave %v", cut, r.Requests)
				}
				// Plain text that is cut between rows, or in a last cell of text, looks whole.
				looksWhole := !compressed && (strings.HasSuffix(cut, "\n") || text[size] == '\n' || s.file == "table.csv")
				isSummary := r.Requests == nil && strings.Contains(strings.Join(r.Notes, ""), "cut short")
				if len(r.Requests) < 3 && !isSummary && !looksWhole && !warns(r, "cut-off") {
					t.Fatalf("%q gave no warning", cut)
				}
				if r.Amount(metrics.Elapsed).Is(5) && len(r.Requests) > 0 && len(r.Requests) < 3 {
					t.Fatalf("%q divides a part of the run by all its time", cut)
				}
			}
		}
	}
}

func TestCutOffKeepsWholeRecords(t *testing.T) {
	for file, endsIn := range map[string]string{
		"aiperf.jsonl": `"value":12`, "llmperf.json": `"number_output_tokens": 12`, "vllm.json": "[1.2", "table.csv": "4,2,750,2,12",
	} {
		text := sample(t, file)
		r := readOne(t, text[:strings.LastIndex(text, endsIn)+len(endsIn)])
		checkValues(t, r, values{metrics.Requests: 2, metrics.Tokens: 101 + 51})
		checkFlags(t, r, "cut-off")
	}
}

// Wherever a line in the middle is cut, it alone is lost, and it is counted.
func TestDamagedLine(t *testing.T) {
	aiperf := slices.Collect(strings.Lines(sample(t, "aiperf.jsonl")))
	for _, lines := range [][]string{aiperf, {objectA + "\n", objectB + "\n", objectC + "\n"}} {
		line := strings.TrimSpace(lines[1])
		for size := 1; size < len(line); size++ {
			for _, damaged := range []string{line[:size], line[size:]} {
				r := readOne(t, lines[0]+damaged+"\n"+strings.Join(lines[1:], ""))
				checkValues(t, r, theRun)
				checkFlags(t, r, "skipped-rows")
				if checkNote(t, r, "line 2 "); t.Failed() {
					t.Fatalf("with the line %s", damaged)
				}
			}
		}
	}
}

func TestDamagedRecordInAList(t *testing.T) {
	r := readOne(t, strings.Replace(sample(t, "llmperf.json"), `"error_code": 429,`, `"error_code" 429`, 1))
	checkValues(t, r, theRun.with(metrics.Elapsed, unknown))
	checkNote(t, r, "1 row: line 11 is damaged.")

	r = readOne(t, "{\"run\": [\n"+objectA+",\n"+objectA[:20]+"\n"+objectB+",\nnull,\n"+objectC+"\n]}")
	checkValues(t, r, theRun)
	checkNote(t, r, "2 rows: line 3 is damaged; line 5 is damaged.")
}

func TestReadErrorsPassThrough(t *testing.T) {
	broken := errors.New("the disk is gone")
	for _, s := range samples {
		for _, padding := range []int{0, 1 << 20} {
			text := sample(t, s.file) + strings.Repeat("\n", padding)
			if _, err := read.Read(io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken))); err == nil || !strings.Contains(err.Error(), broken.Error()) {
				t.Errorf("%s: got %v", s.file, err)
			}
		}
	}
}

func TestTooManyRequests(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 2 million rows")
	}
	for start, row := range map[string]string{
		"tokens,latency\n": "5,1\n",
		`{"completed": 1, "input_lens": [1], "output_lens": [`: "5,",
		`[`: `{"error_code": 1, "end_to_end_latency_s": 1, "number_output_tokens": 1},`,
	} {
		_, err := read.Read(io.MultiReader(strings.NewReader(start), repeat(bytes.Repeat([]byte(row), 1000), 2001)))
		checkError(t, err, "more than 2 million requests")
	}
}

// Text and lists that no statistic needs pass through, however long they are.
func TestMemoryStaysSmall(t *testing.T) {
	const megabytes = 24
	defer debug.SetGCPercent(debug.SetGCPercent(10)) // Otherwise garbage counts, by however much earlier tests have kept.
	filler := bytes.Repeat([]byte("0,"), 1<<19)
	for name, around := range map[string][2]string{
		"vLLM text":  {`{"output_lens": [2], "ttfts": [1], "itls": [[1]], "generated_texts": ["`, `"]}`},
		"vLLM gaps":  {`{"output_lens": [2], "ttfts": [1], "itls": [[`, `1]]}`},
		"JSON list":  {`[{"tokens": 2, "latency": 2, "ids": [`, `0]}]`},
		"quoted CSV": {"tokens,latency,reply\n2,2,\"", "\"\n"},
	} {
		heap := watchHeap()
		results, err := read.Read(heap.during(io.MultiReader(
			strings.NewReader(around[0]), repeat(filler, megabytes), strings.NewReader(around[1]))))
		if peak := heap.peakMB(); err != nil || peak > megabytes/3 {
			t.Fatalf("%s: took %.0f MB, with error %v", name, peak, err)
		}
		checkValues(t, results[0], values{metrics.Tokens: 2, metrics.Latency: 2})
	}
}

func TestGeneratedRun(t *testing.T) {
	const count = 500
	var file bytes.Buffer
	if err := readtest.WriteAIPerf(&file, count); err != nil {
		t.Fatal(err)
	}
	if size := file.Len() / count; size < 3600 || size > 3800 {
		t.Errorf("a record has %d bytes", size)
	}
	r := readOne(t, file.String())
	checkValues(t, r, values{metrics.Failed: count / readtest.FailEvery, metrics.Requests: count - count/readtest.FailEvery})
	checkFlags(t, r)
}

// FuzzRecords starts from the files of requests, and FuzzRead from the tools' summaries.
func FuzzRecords(f *testing.F) {
	for _, s := range samples {
		f.Add(sample(f, s.file))
	}
	for _, forms := range []map[string]string{jsonForms, delimitedForms} {
		for _, name := range slices.Sorted(maps.Keys(forms)) {
			f.Add(forms[name])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		results, err := read.Read(strings.NewReader(text))
		if (err == nil) == (len(results) == 0) {
			t.Fatalf("got %d results and error %v", len(results), err)
		}
		for _, r := range results {
			if r.Requests != nil {
				checkValues(t, r, nil)
			}
			for _, request := range r.Requests {
				if request.Tokens < 0 || request.TTFT < 0 || request.Latency < 0 || request.TTFT > request.Latency || math.IsInf(request.Start, 0) {
					t.Fatalf("got %+v", request)
				}
			}
		}
	})
}

// A log's memory grows with its results, and not with its text.
func TestALogStreams(t *testing.T) {
	const requests, megabytes = 2000, 24
	chatter := strings.Repeat("slot update_slots: id 0 | task 1 | prompt processing progress, n_tokens = 512\n", megabytes<<20/requests/78)
	var log []io.Reader
	for task := range requests {
		timings := fmt.Sprintf("slot print_timing: id 0 | task %d |\nprompt eval time = 100.00 ms / 20 tokens\neval time = 1000.00 ms / 51 tokens\n", task)
		log = append(log, strings.NewReader(chatter), strings.NewReader(timings))
	}
	heap := watchHeap()
	results, err := read.Read(io.MultiReader(log...))
	runtime.GC()
	if kept := heap.peakMB(); err != nil || len(results) != requests || kept > megabytes/4 {
		t.Errorf("%d results keep %.0f MB, with error %v", len(results), kept, err)
	}
}
