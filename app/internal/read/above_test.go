package read

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// An aboveCase is a text for [readFilled], and the settings of each of its results.
type aboveCase struct {
	text string
	want []string
}

func gives(text string, want ...string) aboveCase { return aboveCase{text, want} }

func checkSettings(t *testing.T, cases ...aboveCase) {
	t.Helper()
	for _, c := range cases {
		if got := settingsOf(readFilled(t, c.text)); !slices.Equal(got, c.want) {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestAssignmentsHoldUntilTheirKeyComesAgain(t *testing.T) {
	checkSettings(t,
		gives("model_name =  a:1b\nTIMINGS\nTIMINGS\nmodel_name = b:7b\nTIMINGS", "model: a:1b", "model: a:1b", "model: b:7b"),
		gives("model = a\nprompt = Why is it blue\nIt scatters.\nTIMINGS", "model: a"),
		gives("It runs on my Mac.\nmodel = a\nTIMINGS\nmodel = b\nTIMINGS", "model: a", "model: b"),
		gives("gpu = RTX 4090\nusers = 4\nRUN\nusers = 8\nRUN", "gpu: RTX 4090; concurrency: 4", "gpu: RTX 4090; concurrency: 8"),
		gives("TP=2 ISL=600\nRUN\nTP=4, ISL=600\nRUN", "TP: 2; ISL: 600", "TP: 4; ISL: 600"),
		gives("MODEL=\"/home/me/small.gguf\"\nRUN", "model: small.gguf"),
		gives("export HF_TOKEN=abc\nurl = http://10.0.0.7\nRUN", ""),
		gives("concurrency = 9\n"+strings.Replace(sample(t, "vllm.txt"), "Benchmark dur", "Maximum request concurrency: 4\nBenchmark dur", 1),
			"concurrency: 4"),
	)
}

func TestALoadThatAScriptAnnounces(t *testing.T) {
	checkSettings(t,
		gives("TEST RESULTS - Concurrency: 1\nRUN\nTEST RESULTS - Concurrency: 10\nRUN", "concurrency: 1", "concurrency: 10"),
		gives("Running with concurrency 8...\nRUN", "concurrency: 8"),
		gives("Concurrency: 7.98\nRUN", ""),
		gives("Peak concurrency:      12\nRUN", ""),
	)
}

func TestWhatIsNoAssignment(t *testing.T) {
	var dump strings.Builder
	for i := range 20 {
		dump.WriteString("option_" + strconv.Itoa(i) + " = on\n")
	}
	checkSettings(t,
		gives(dump.String()+"model = a\nRUN", ""),
		gives("print_info: n_ctx = 512\nINFO threads = 4\n  threads = 4\ntime=2026-01-05T10:00:00Z model=a\nRUN", ""),
		gives("seed = 1\ndate = 2026-01-05\nelapsed = 12\nloss = 0.12345\nusers = 1 2 4\nRUN", ""),
		gives("RUN\nrc=0\nRUN\nrc=0", "", ""),
		gives("TIMINGS\nn_accepted = 60\nRUN", "", ""),
		gives("x = 5\nTIMINGS", ""),
		gives("Try this:\nmodel = gpt2\nTIMINGS", ""),
		gives("FENCEpython\nbatch_size = 32\nFENCE\nTIMINGS", ""),
		gives(">>> Show me a config\nmodel = gpt2\nTIMINGS", ""),
		gives("model = a\nTIMINGS\nLike so.\nFENCE\nmodel = b\nFENCE\nTIMINGS", "model: a", "model: a"),
		gives("model = a\nTIMINGS\nmodel = load(\"b\")\nmodel = \"b\"\nTIMINGS", "model: a", "model: a"),
	)
}

func TestTheModelOfACommand(t *testing.T) {
	for command, model := range map[string]string{
		`$ ollama run small:1b --verbose "Use --model secret"`:  "small:1b",
		`$ ollama run --verbose --format json small why is it`:  "small",
		`me@mac ~ % ollama run small`:                           "small",
		`(venv) me@box:~/work$ ollama run small`:                "small",
		`[me@box work]$ ollama run small`:                       "small",
		`PS C:\Users\me> ollama.exe run small`:                  "small",
		`docker exec -it ollama ollama run small`:               "small",
		`./llama-cli -p "Try -m x.gguf" -m /home/me/small.gguf`: "small.gguf",
		"llama-server \\\n  --port 80 \\\n  -hf org/small":      "org/small",
		`GPUS=0,1 vllm serve org/small --dtype=half`:            "org/small",
		`python -m sglang.launch_server --model-path org/small`: "org/small",
		`Running: python3 go.py --model=org/small | tee log`:    "org/small",
		`$ python -m bench`:                                     "",
		`$ git commit -m small`:                                 "",
		`$ vllm serve $MODEL`:                                   "",
		`$ python go.py --model http://10.0.0.7/small`:          "",
		`I used ollama run small for this.`:                     "",
	} {
		for _, output := range []string{"TIMINGS", "RUN"} {
			if got := readFilled(t, command+"\n"+output)[0].Settings.Get("model"); got != model {
				t.Errorf("%q above %s gives the model %q, want %q", command, output, got, model)
			}
		}
	}
}

func TestWhatACommandsModelHoldsFor(t *testing.T) {
	const served = "model: a; server: vllm"
	checkSettings(t,
		gives("$ ollama run a\n>>> Hi\nTIMINGS\n>>> Hi\nTIMINGS\n>>> /load b\n>>> Hi\nTIMINGS", "model: a", "model: a", "model: b"),
		gives("$ ollama run a\nError: no such model\n$ ollama run b\nTIMINGS", "model: b"),
		gives("$ ollama run a\nTIMINGS\n$ sh other.sh\nTIMINGS", "model: a", ""),
		gives("$ ollama run a\nTIMINGS\nRUN", "model: a", ""),
		gives("$ ollama run a\nType this.\nFENCEsh\n$ ollama run b\nFENCE\nTIMINGS", "model: a"),
		gives("FENCE\n$ ollama run a\nFENCE\n$ ollama run b\nFENCE\nTIMINGS\nFENCE", "model: a"),
		gives("$ ollama run a How do I start\nollama run b\nTIMINGS", "model: a"),
		gives("Type this.\nFENCEsh\nollama run b\nFENCE\nTIMINGS", ""),
		gives("$ vllm serve a\n$ sh go.sh\nRUN\n$ sh go.sh\nRUN\n$ vllm serve $NEXT\nRUN", served, served, "server: vllm"),
		gives("## Setup\nvllm serve a\n## One\nRUN\n## Two\nRUN", served, served),
		gives("## One\nvllm serve a\nRUN\n## Two\nRUN", served, ""),
		gives("FENCE\nvllm serve a\nvllm serve b\nFENCE\nRUN\nRUN", "server: vllm", "server: vllm"),
		gives("RUN\npython go.py --model a\nRUN\npython go.py --model b", "", ""),
		gives("model = a\nTIMINGS\n$ ollama run b\nTIMINGS", "model: a", "model: b"),
	)
	if got := readFilled(t, "$ llama-bench -m other.gguf\nTABLE")[0].Settings.Get("model"); got != "small" {
		t.Errorf("the tool's own model gave way to %q", got)
	}
}

func TestTheWorkloadOfACommand(t *testing.T) {
	const bench = "vllm bench serve --api-key abc --base-url http://10.0.0.7 "
	const space = "Namespace(host='10.0.0.7', random_input_len=1024, sharegpt_output_len=None, max_concurrency=None, request_rate=2.0, "
	checkSettings(t,
		gives(bench+"--max-concurrency 8 --dataset-name random --random-input-len=600 --num-prompts 52\nRUN",
			"dataset: random; concurrency: 8; num_prompts: 52; random_input_len: 600"),
		gives(bench+"--random-input-len 600\nRUN", "random_input_len: 600"),
		gives(bench+"--random-input-len 4000\nRUN", ""),
		gives(space+"dataset_name='sharegpt', model='/home/me/small')\nRUN", "dataset: sharegpt; request_rate: 2; model: small"),
		gives(space+"dataset_name='random')\nRUN", "dataset: random; request_rate: 2; random_input_len: 1024"),
		gives(bench+"--max-concurrency 8\nRUN\nRUN", "concurrency: 8", "concurrency: 8"),
		gives("$ "+bench+"--max-concurrency 8\nRUN\n## More\nRUN", "concurrency: 8", ""),
		gives(bench+"--max-concurrency 8\n## Few\nRUN\n## More\nRUN", "", ""),
		gives(bench+"--max-concurrency 8\n"+bench+"--max-concurrency 16\nRUN\nRUN", "", ""),
		gives(bench+"--max-concurrency $C --request-rate 1 2 4\nRUN", ""),
		gives(bench+"--max-concurrency 8 --num-prompts 10\nRUN", ""),
	)
}

func TestAKeyThatComesAgainHeadsOnce(t *testing.T) {
	const list = `{"rows": [{"output_tokens": 10, "latency_s": 1}, {"output_tokens": 20, "latency_s": 2}]}`
	got := headingsOf(t, `{"runs": {"runs": {"old": `+list+`, "new": `+list+`}}}`)
	if !slices.Equal(got, []string{"runs > old > rows", "runs > new > rows"}) {
		t.Errorf("got %q", got)
	}
}
