package read

import (
	"strings"
	"testing"
)

// Both hold 152 tokens in 2 completed requests over 4 s. A prefix or a colour
// code touches the first or the last column, so those are ones that matter.
const (
	requestsCSV   = "start,ttft,latency,output_tokens,error\n0,0.5,2.5,101,\n1,,9,0,timed out\n2,1,2,51,\n"
	requestsJSONL = `{"start": 0, "ttft": 0.5, "latency": 2.5, "output_tokens": 101, "error": null}
{"start": 1, "latency": 9, "error": "it's late"}
{"start": 2, "ttft": 1, "latency": 2, "output_tokens": 51, "error": false}
`
	requestsResult = "table tokens=152 requests=2 elapsed=4 failed=1 decode_rate=50 !failed-requests"
)

func TestRequestsSurviveNoise(t *testing.T) {
	for _, text := range []string{requestsCSV, strings.Replace(requestsCSV, "latency", "duration", 1), requestsJSONL} {
		checkResults(t, text, requestsResult)
		checkNoise(t, text, "fence", "quote", "indent", "ISO time", "bracket time", "journal", "compose", "compose, time",
			"time and bar", "uptime", "PM2", "colour", "Docker's log", "CRLF", "UTF-16")
	}
}

func TestRequestsAsPythonPrintsThem(t *testing.T) {
	checkResults(t, `[{'start': 0, 'ttft': 0.5, 'latency': 2.5, 'output_tokens': 101, 'error': None, 'text': 'a "b" \'c\''},
 {'start': 1, 'latency': 9, 'error': "it's late"},
 {'start': 2, 'ttft': 1, 'latency': 2, 'output_tokens': 51, 'error': False}]`, requestsResult)
}

func TestProseIsALostRowOnlyAmongTheRequests(t *testing.T) {
	const remark = "Is that slow? It was faster, I think, last week"
	for _, text := range []string{requestsCSV, requestsJSONL} {
		for _, ending := range []string{"", "\n"} {
			checkResults(t, text+"\n"+remark+ending, requestsResult)
		}
		if notes := mustRead(t, text+remark)[0].Notes; !strings.Contains(strings.Join(notes, " "), "holds no requests") {
			t.Errorf("the remark has no note: %q", notes)
		}
		last := strings.LastIndexByte(strings.TrimSpace(text), '\n') + 1
		checkResults(t, text[:last]+remark+"\n"+text[last:], requestsResult+" !skipped-rows")
	}
}
