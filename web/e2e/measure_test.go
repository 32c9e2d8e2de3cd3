//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tokenrate/web/e2e/browser"
)

const (
	// step parts the moments of a reply: its headers, first token, last token and usage.
	step   = 300 * time.Millisecond
	apiKey = "a key's $value"
	usage  = `"usage": {"prompt_tokens": 7, "completion_tokens": 31, "total_tokens": 38}`
)

func delta(key string) string { return `{"choices": [{"delta": {"` + key + `": "word"}}]}` }

// A modelServer is an OpenAI-compatible server that takes only one model, path and key.
type modelServer struct {
	model, path string
	// chunks are streamed, with a step's wait for each empty one.
	chunks   []string
	requests atomic.Int32
}

func (s *modelServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Model  string
		Stream bool
	}
	err := json.NewDecoder(r.Body).Decode(&body)
	if err != nil || body.Model != s.model || r.URL.Path != s.path || r.Header.Get("Authorization") != "Bearer "+apiKey {
		http.Error(w, `{"error": "no such model"}`, http.StatusNotFound)
		return
	}
	s.requests.Add(1)
	for _, chunk := range s.chunks {
		_ = http.NewResponseController(w).Flush() // The snippet shows if it hung up.
		if chunk == "" {
			time.Sleep(step)
		} else if body.Stream {
			fmt.Fprintf(w, "data: %s\n\n", chunk)
		}
	}
	if !body.Stream {
		_, _ = io.WriteString(w, `{"choices": [{"message": {"content": "\"completion_tokens\": 9"}}], `+usage+"}")
	}
}

var interpreters = map[string][2]string{"Python": {"python3", "measure.py"}, "JavaScript": {"node", "measure.mjs"}, "curl": {"bash", "measure.sh"}}

// snippetsFor opens the panel, and copies each snippet with an address and a model typed in.
func snippetsFor(t *testing.T, tab *browser.Tab, address, model string) map[string]string {
	t.Helper()
	tab.Run(`document.querySelector("#measure").open = true`)
	tab.Wait(`document.querySelector("[name=server]")`)
	tab.Type("server", address)
	tab.Type("model", model)
	snippets := map[string]string{}
	for language := range interpreters {
		snippets[language] = tab.Copied("Copy the " + language)
		if strings.Contains(snippets[language], "localhost:8000") {
			t.Fatal("the address was not filled in:", snippets[language]) // That one is not ours to call.
		}
	}
	return snippets
}

func runSnippet(t *testing.T, language, snippet string) string {
	t.Helper()
	dir, interpreter := t.TempDir(), interpreters[language]
	if err := os.WriteFile(filepath.Join(dir, interpreter[1]), []byte(snippet), 0o644); err != nil {
		t.Fatal(err)
	}
	output := browser.Command(t, dir, "env", "API_KEY="+apiKey, "no_proxy=*", interpreter[0], interpreter[1])
	files, _ := os.ReadDir(dir)
	equal(t, "files after the snippet has run", len(files), 1)
	return output
}

// readOutput gives the values that the command line finds in a snippet's output.
func readOutput(t *testing.T, output string) map[string]float64 {
	t.Helper()
	command := exec.Command(binary, "read", "--json")
	command.Stdin = strings.NewReader(output)
	printed, err := command.Output()
	var read struct {
		Results []struct {
			Values map[string]struct{ Value float64 }
		}
	}
	if err != nil || json.Unmarshal(printed, &read) != nil || len(read.Results) != 1 {
		t.Fatalf("%s\nwas read as %s (%v)", output, printed, err)
	}
	values := map[string]float64{}
	for id, value := range read.Results[0].Values {
		values[id] = value.Value
	}
	return values
}

func TestEachSnippetTimesTheTokens(t *testing.T) {
	server := &modelServer{model: "tiny", path: "/v1/chat/completions", chunks: []string{
		`{"choices": [{"delta": {"role": "assistant", "content": ""}}]}`, "",
		delta("reasoning_content"), "", delta("content"), "", `{"choices": [], ` + usage + "}", "[DONE]",
	}}
	tab := calculator(t, "")
	snippets := snippetsFor(t, tab, browser.Serve(t, server).Listener.Addr().String(), server.model)
	equal(t, "requests made by the page", server.requests.Load(), 0)
	// A time is never early, and must come before the next moment.
	atStep := func(t *testing.T, id string, values map[string]float64, steps float64) {
		t.Helper()
		if got := values[id] / step.Seconds(); got < steps || got >= steps+1 {
			t.Errorf("%s is %.3f steps, want %v", id, got, steps)
		}
	}
	for language, snippet := range snippets {
		t.Run(language, func(t *testing.T) {
			output := runSnippet(t, language, snippet)
			values, requests := readOutput(t, output), 10
			if language == "curl" {
				requests = 1
				atStep(t, "elapsed", values, 3)
				equal(t, "a time to first token", values["ttft"], 0)
			} else {
				atStep(t, "ttft", values, 1)
				atStep(t, "latency", values, 2)
				equal(t, "the wall time spans the requests", values["elapsed"] >= 29*step.Seconds(), true)
			}
			equal(t, "failures", values["failed"], 0)
			equal(t, "requests", values["requests"], float64(requests))
			equal(t, "tokens", values["tokens"], float64(31*requests))

			tab.Press("Reset")
			tab.Click("[name=model]")
			tab.Paste(output)
			tab.Wait(`document.querySelector("[name=tokens]").value === %s`, strconv.Itoa(31*requests))
			equal(t, "the page has a throughput", hasNumber(tab.Metric("output_throughput")), true)
		})
	}
}

func TestWhateverIsTypedStaysTextInASnippet(t *testing.T) {
	const awkward = `it's "$(touch a)" ` + "`touch b`" + ` \n ${c} {d,e} <b>é🙂\`
	const path = `/it's$(id)[1-2]/v1/chat/completions`
	server := &modelServer{model: awkward, path: path, chunks: []string{delta("content"), delta("content"), "{" + usage + "}"}}
	address := browser.Serve(t, server).URL + path
	for language, snippet := range snippetsFor(t, calculator(t, ""), address, awkward+"\u202e") {
		values := readOutput(t, runSnippet(t, language, snippet))
		equal(t, language+" has tokens and no failures", values["tokens"] > 0 && values["failed"] == 0, true)
	}
}

func TestASnippetGivesNoNumberThatItDidNotMeasure(t *testing.T) {
	tab := calculator(t, "")
	hidden := `{"usage": {"completion_tokens": 31, "completion_tokens_details": {"reasoning_tokens": 20}}}`
	for name, c := range map[string]struct {
		chunks         []string
		tokens, failed float64
	}{
		"hidden reasoning":       {[]string{delta("content"), delta("content"), hidden}, 310, 0},
		"no usage":               {[]string{delta("content"), "[DONE]"}, 0, 10},
		"an error in the stream": {[]string{delta("content"), `{"error": {"message": "out of memory"}}`, "{" + usage + "}"}, 0, 10},
	} {
		snippets := snippetsFor(t, tab, browser.Serve(t, &modelServer{model: "tiny", path: "/v1/chat/completions", chunks: c.chunks}).URL, "tiny")
		for _, language := range []string{"Python", "JavaScript"} {
			values := readOutput(t, runSnippet(t, language, snippets[language]))
			equal(t, name+" in "+language, [3]float64{values["tokens"], values["failed"], values["ttft"]}, [3]float64{c.tokens, c.failed, 0})
		}
	}
	for language, snippet := range snippetsFor(t, tab, browser.Serve(t, &modelServer{}).URL, "missing") {
		contains(t, "a refusal in "+language, runSnippet(t, language, snippet), map[bool]string{true: "no such model", false: "404"}[language == "curl"])
	}
}

func TestTheMeasuringPanelLeavesTheCalculatorAlone(t *testing.T) {
	const link = "#tokens=8&elapsed=2"
	tab := calculator(t, link)
	tab.Click(`a[href="#measure"]`)
	tab.Says("#measure", "first byte is not the first token")
	tab.Wait(`Math.abs(document.querySelector("#measure").getBoundingClientRect().top) < 50 && document.activeElement.matches("#measure summary")`)
	for typed, want := range map[string]string{
		"localhost:11434":                          "http://localhost:11434/v1/chat/completions",
		"api.example/openai/v1/":                   "https://api.example/openai/v1/chat/completions",
		"http://gpu.example/v1/chat/completions":   "http://gpu.example/v1/chat/completions",
		"https://a.example/d/chat/completions?v=1": "https://a.example/d/chat/completions?v=1",
	} {
		tab.Type("server", typed)
		equal(t, typed, tab.Text("[data-snippet=curl] [data-slot=server]"), want)
	}
	tab.Type("server", "")
	equal(t, "no address", tab.Text("[data-snippet=curl] [data-slot=server]"), "http://localhost:8000/v1/chat/completions")
	tab.Paste("http://gpu.example:8000")
	equal(t, "a pasted address in the paste box", tab.Value("paste"), "")
	equal(t, "address", hash(tab), link)
	tab.Shows("output_throughput", "4 tokens/s")
}

// openPanels checks that both of the guide's panels can be read.
func openPanels(tab *browser.Tab) {
	tab.Click("#tools summary")
	tab.Says("#tools table", "Ollama")
	tab.Says("#tools table:last-of-type", "vLLM")
	tab.Click("#measure summary")
	tab.Says("#measure pre", "include_usage")
}

func TestAPanelIsFetchedWhenOpenedAndAgainIfThatFailed(t *testing.T) {
	var mended atomic.Bool
	host := browser.BareHost(browser.Site())
	tab := browser.NewTab(t).Open(browser.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".txt") && !mended.Load() {
			r.URL.Path = "/"
		}
		host.ServeHTTP(w, r)
	})).URL)
	equal(t, "a panel was fetched unasked", strings.Contains(strings.Join(tab.Requests(), " "), ".txt"), false)
	tab.Click("#tools summary")
	tab.Says("#tools", "could not be loaded")
	mended.Store(true)
	tab.Click("#tools summary")
	openPanels(tab)
	tab.Resize(320, 720)
	equal(t, "the page's width", browser.Eval[int](tab, "document.documentElement.scrollWidth"), 320)
}
