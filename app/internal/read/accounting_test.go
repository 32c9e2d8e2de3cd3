package read

import (
	"strings"
	"testing"

	"tokenrate/metrics"
)

// The tests here hold that a table loses nothing, pools nothing unlike and leaks nothing.

const runsHeader = "users,requests,wall_s,total_output_tokens\n"

// A tableCase has what [compared] must give, and words that some result must say.
type tableCase struct{ text, want, says string }

func checkTables(t *testing.T, all map[string]tableCase, ids ...metrics.ID) {
	for name, c := range all {
		t.Run(name, func(t *testing.T) {
			if got := compared(c.text, ids...); got != c.want {
				t.Fatalf("got  %s\nwant %s\n%s", got, c.want, links(c.text))
			}
			said := ""
			for _, r := range mustRead(t, c.text) {
				said += " " + r.Title + " " + strings.Join(r.Headings, " ") + " " + remarks(r)
			}
			if !strings.Contains(said, c.says) {
				t.Errorf("%q is not in: %s", c.says, said)
			}
		})
	}
}

func TestEveryRunIsUsedOrNamed(t *testing.T) {
	const first, second = "2,10,20,1000\n", "6,30,10,3000\n"
	const both = "50 concurrency:2; 300 concurrency:6"
	object := func(users, tokens string) string {
		return `{"users": ` + users + `, "requests": 9, "wall_s": 10, "total_output_tokens": ` + tokens + "}"
	}
	checkTables(t, map[string]tableCase{
		"comments among the rows": {runsHeader + first + strings.Repeat("# restarted\n", 9) + second, both, ""},
		"far into the file":       {strings.Repeat("nothing to see here\n", 40_000) + runsHeader + first + second, both, ""},
		"two tables":              {runsHeader + first + "\nusers,output_throughput\n6,300\n", both, ""},
		"two headings":            {"## Old\n" + runsHeader + first + "\n## New\n" + runsHeader + second, both, "New"},
		"two lists":               {`{"old": [` + object("2", "500") + `], "new": [` + object("6", "3000") + "]}", both, `"new"`},
		"beside a tool": {
			"total duration: 4s\neval count: 100 token(s)\neval duration: 2s\n\n" + runsHeader + first + second, "25; " + both, "",
		},
		"a crash": {runsHeader + first + "4,20,OOM,OOM\n" + second, "50 concurrency:2 left-out; 300 concurrency:6", `line 3 (concurrency 4): it has "OOM"`},
		"cut off": {runsHeader + first + second + "8,40,10,4", "50 concurrency:2 left-out; 300 concurrency:6", "may be cut off"},
		"cut off before its border": {
			markdown("users | output_throughput; 2 | 50; 6 | 300") + "| 8 | 410", "50 concurrency:2 cut-off; 300 concurrency:6", "line 5 has no end",
		},
		"a short last number":    {"users\toutput_throughput\n6\t300.5\n2\t50.5", "300.5 concurrency:6; 50.5 concurrency:2", ""},
		"a warm-up":              {runsHeader + "# warm-up\n1,1,20,10\n# measured\n" + first, "50 concurrency:2 left-out", "is a warm-up"},
		"a total":                {runsHeader + first + second + "Overall,40,30,4000\n", "50 concurrency:2 left-out; 300 concurrency:6", "summary row on line 4"},
		"an unused column":       {"users,output_throughput,VRAM (GB)\n2,50,7.25\n", "50 concurrency:2", `not used: "VRAM (GB)"`},
		"a count of either kind": {"users,output_throughput,tokens\n2,50,333\n", "50 concurrency:2", `not used: "tokens"`},
		"an unused time":         {"users,output_throughput,drain_ms\n2,50,7.25\n", "50 concurrency:2 left-out", `a rate or a time: "drain_ms"`},
		"an unread table":        {runsHeader + first + "\nchip,tok/s\na,5.5\nb,7.5\n", "50 concurrency:2 left-out", "from line 4"},
		"loads along the top":    {",2,6\nconcurrency,2.0,6.0\noutput_throughput,50.0,300.0\n", both, ""},
		"loads under a corner":   {"users,2,6\noutput_throughput,50.0,300.0\n", both, ""},
		"versions along the top": {markdown("Metric | 0.9 | 0.9.1; output_throughput | 50 | 80"), "50 config:0.9; 80 config:0.9.1", ""},
		"a rate of all users":    {"users,tok/s,mean TPOT (ms)\n1,48,20\n8,300,25\n", "48 concurrency:1; 300 concurrency:8", ""},
		"changes beside counts": {
			markdown("Metric | a | b | Change; Total output tokens | 1000 | 1000 | 0%; Duration (s) | 20 | 10 | -50%; Requests | 5 | 5 | 0%"),
			"50 config:a; 100 config:b", `worked out from the other runs: "Change"`,
		},
	}, metrics.OutputThroughput)
}

func TestANameIsNoStatistic(t *testing.T) {
	checkTables(t, map[string]tableCase{
		"chips":                   {markdown("Chip | tg128; Base | 20.5; Max | 70.5; Pro | 40.5; SD 7 | 9.5"), "20.5 device:Base; 70.5 device:Max; 40.5 device:Pro; 9.5 device:SD 7", ""},
		"a processor like a date": {markdown("CPU | tg128; Ryzen 7 7700X | 9.5; Ryzen 9 7950X | 12.5"), "9.5 cpu:Ryzen 7 7700X; 12.5 cpu:Ryzen 9 7950X", ""},
		"a quotient by chance":    {markdown("Chip | tg128; a | 60; b | 20; c | 3"), "60 device:a; 20 device:b; 3 device:c", ""},
	}, metrics.DecodeRate)
}

func TestUnlikeRowsAreNotPooled(t *testing.T) {
	checkTables(t, map[string]tableCase{
		"servers": {"tokens,latency_s,server\n50,1,quick\n50,4,slow\n50,1,quick\n50,4,slow\n", "1 server:quick; 4 server:slow", ""},
		"an unknown setting in turn": {
			"start_s,latency_s,tokens,fan\n0,1,50,high\n1,1,50,high\n9,4,50,low\n13,4,50,low\n", "1 fan:high; 4 fan:low", "",
		},
		"tasks that take turns": {
			"start_s,latency_s,tokens,task\n0,2,50,chat\n1,4,90,code\n2,2,50,chat\n3,4,90,code\n", "3 mixed-settings", `differ in "task"`,
		},
		"kinds of prompt, with no clock": {
			"users,kind,tokens,latency_s\n" + "1,a,50,1\n1,a,50,1\n1,b,50,1\n1,b,50,1\n" + "2,a,50,2\n2,b,50,2\n2,a,50,2\n2,b,50,2\n",
			"1 concurrency:1 mixed-settings; 2 concurrency:2 mixed-settings", `differ in "kind"`,
		},
		"a summary of the same requests": {
			"model,decode tok/s,mean latency (s)\na,50.5,1.25\nb,20.5,3.75\n\nmodel,tokens,latency_s\na,50,1\na,50,1.5\nb,50,3.5\nb,50,4\n",
			"1.25 model:a; 3.75 model:b", "sums up the same requests",
		},
		"a column for each": {markdown("Metric | quick | slow; Output tokens | 50 | 50; Latency (s) | 1 | 4"), "1 config:quick; 4 config:slow", ""},
	}, metrics.Latency)
	checkTables(t, map[string]tableCase{
		"the last column": {"users,output_throughput,cache\n2,50,cold\n2,80,hot\n", "50 concurrency:2 cache:cold; 80 concurrency:2 cache:hot", ""},
		"decimals":        {"share,output_throughput\n0.85,50\n0.95,80\n", "50 share:0.85; 80 share:0.95", ""},
		"remarks":         {"users,output_throughput,notes\n2,50,idle\n6,80,full\n", "50 concurrency:2; 80 concurrency:6", `not used: "notes"`},
	}, metrics.OutputThroughput)
}

func TestAnErrorRateCountsAsFailures(t *testing.T) {
	checkTables(t, map[string]tableCase{
		"of a count":             {"requests,error_rate,output_throughput\n40,25%,50\n", "30 10 failed-requests", ""},
		"beside a tool's labels": {"completed,Mean TTFT (ms),Output token throughput (tok/s),Errors (%)\n30,80.0,50.0,25\n", "30 10 failed-requests", ""},
		"alone":                  {"users,error_rate,output_throughput\n8,0.25,50\n", "concurrency:8 failed-share", "25% of the requests failed"},
	}, metrics.Requests, metrics.Failed)
}

func TestARunsInputRateIsNoPromptRate(t *testing.T) {
	checkTables(t, map[string]tableCase{
		"many users": {"users,output_throughput,input tok/s\n8,400,1600\n", "concurrency:8", `not used: "input tok/s"`},
		"one user":   {"model,decode tok/s,prompt tok/s\nsmall,40,1600\n", "1600 model:small", ""},
	}, metrics.PromptRate)
}

func TestALogIsNoTable(t *testing.T) {
	const reply = "total duration: 4s\neval count: 100 token(s)\neval duration: 2s\n"
	for _, noise := range []string{
		"Namespace(num_prompts=10, trace_total_rate=2.0, pause_minutes=5)\nNamespace(num_prompts=20, trace_total_rate=4.0, pause_minutes=5)\n",
		"Building for range (1, 64) takes 2.5 s\nCache size: 12,288 tokens\nRoom for 4,096 tokens each\n",
		`{"level": "info", "msg": "loaded", "duration_ms": 950}` + "\n",
	} {
		if got, want := links(noise+"\n"+reply), links(reply); got != want {
			t.Errorf("under\n%sgot  %s\nwant %s", noise, got, want)
		}
	}
}

func TestNothingPrivateReachesALink(t *testing.T) {
	const figures = `"duration": 5, "completed": 3, "total_output_tokens": 278, "output_throughput": 55.6}`
	for _, text := range []string{
		`{"extra_headers": "Authorization=Bearer hush1234", "peer": "hush.lab.internal", "by": "hush@example.org", "team": "hush", ` + figures,
		`{"metadata": {"apiKey": "hush", "out": "/home/hush/runs"}, "runs": [{"users": 2, "output_throughput": 50}]}`,
		"endpoint,output_throughput\nhttps://hush.example/a,50\nhttps://hush.example/b,80\n",
		"hush@example.org,output_throughput\nfp8,50\nbf16,80\n",
		"https://hush.example,tokens,latency_s\nquick,50,1\nslow,50,4\n",
		"prompt,tokens,latency_s\nTell me about the hush deal,50,1\nWho knows of the hush deal?,50,4\n",
		"tokens,latency_s,error\n50,1,\n0,1,no access to hush.example.org\n50,tell me about the hush deal,\n",
		markdown("Metric | hush.example.org | 10.0.0.7; Output token throughput (tok/s) | 50 | 80"),
	} {
		got := links(text)
		for _, r := range mustRead(t, text) {
			got += " " + r.Title + " " + remarks(r)
		}
		if strings.Contains(got, "hush") {
			t.Errorf("from\n%s\ngot %s", text, got)
		}
	}
	const twoServers = "endpoint,output_throughput\nhttps://a.example,50\nhttps://b.example,80\n"
	if got, want := compared(twoServers), "endpoint:endpoint 1; endpoint:endpoint 2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACountAndItsTimeNeedNoQuestion(t *testing.T) {
	cases{
		"a sentence":         {"850 tokens in 12.5 seconds", want("text tokens=850 output_throughput=68")},
		"minutes":            {"Generated 127 tokens in 1m 3.5s.", want("text elapsed=63.5 output_throughput=2")},
		"with a first token": {"TTFT: 500 ms\n101 tokens in 2.5 s", want("text ttft=0.5 decode_rate=50")},
	}.check(t)
}
