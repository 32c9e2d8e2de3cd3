package read

import (
	"strings"
	"testing"
)

func TestTheCommandThatStartedTheServer(t *testing.T) {
	checkSettings(t,
		gives("$ vllm serve a --tp 2\nRUN\nRUN\n$ vllm serve a --tp=4 --enforce-eager\nRUN",
			"model: a; server: vllm; tp: 2", "model: a; server: vllm; tp: 2",
			"model: a; server: vllm; tp: 4; enforce_eager: true"),
		gives("vllm serve a\nRUN\ntrtllm-serve a\nRUN\npython -m sglang.launch_server --model-path a\nRUN",
			"model: a; server: vllm", "model: a; server: trtllm-serve", "model: a; server: sglang.launch_server"),
		gives("$ USE_V1=0 nohup vllm serve a \\\n --max-num-seqs 8 > one.log 2>&1 &\nRUN",
			"model: a; server: vllm; USE_V1: 0; max_num_seqs: 8"),
		gives("docker run -p 80:80 --rm vllm/vllm-openai:v1 --model a --tp 2\nRUN", "model: a; server: vllm-openai:v1; tp: 2"),
		gives("./llama-server -m a.gguf -c 512 -ot x -ot y\nRUN", "model: a.gguf; server: llama-server; c: 512; ot: x y"),
		gives("trtllm-serve a --backend torch\nRUN", "model: a; server: trtllm-serve; server backend: torch"),
		gives("$ FLASH=1 ollama serve\n$ ollama run a\nTIMINGS", "model: a; server: ollama; FLASH: 1"),
		gives("## One\nvllm serve a --tp 2\nRUN\n## Two\nRUN", "model: a; server: vllm; tp: 2", ""),
		gives("## Failed\nvllm serve a --tp 8\n## Worked\nvllm serve b --tp 2\nRUN", "model: b; server: vllm; tp: 2"),
		gives("## One\nvllm serve a --tp 1\nvllm serve a --tp 2\nRUN\n## Two\nvllm serve a --tp 1\nvllm serve a --tp 4\nRUN",
			"model: a; command: command 1", "model: a; command: command 2"),
	)
}

func TestWhatStartsNoServer(t *testing.T) {
	checkSettings(t,
		gives("$ cmake --build out --target llama-server -j 4\n$ tail -f server.log\nRUN", ""),
		gives("$ python go.py --backend llama-server --model a --rounds 2\nRUN", "model: a"),
		gives("$ ollama run a please serve --tea now\nTIMINGS", "model: a"),
		gives("$ llama-server -m a.gguf -c 512\nTABLE", "model: small; context: 0; test: tg64"),
	)
}

func TestFlagsThatPartNoRepeats(t *testing.T) {
	const command = "$ HF_TOKEN=tN vllm serve a --port 800N --host boxN --api-key kN --seed N --log-file outN " +
		"--result-dir /tmp/N --tp $TPN | tee N.log\nRUN\n"
	text := strings.NewReplacer("RUN", "RUN", "TOKEN", "TOKEN", "N", "1").Replace(command) +
		strings.NewReplacer("RUN", "RUN", "TOKEN", "TOKEN", "N", "2").Replace(command)
	checkSettings(t, gives(text, "model: a; server: vllm", "model: a; server: vllm"))
}

func TestAHeadingMayChangeTheCommandAboveIt(t *testing.T) {
	const start = "model: a; server: vllm"
	checkSettings(t,
		gives("vllm serve a --size 16\nFENCE\n# --size=16\nRUN\n# --size=32\nRUN\nFENCE",
			start+"; size: 16", start+"; size: 32"),
		gives("vllm serve a --kernel quick\n## quick\nRUN\n## plain\nRUN", start+"; kernel: quick", start),
		gives("vllm serve a --tp 2\n## 2 users\nRUN\n## 4 users\nRUN", start+"; tp: 2", start+"; tp: 2"),
		gives("vllm serve a --tp 2\n## TP2\nRUN\n## TP4\nRUN", start+"; tp: 2", start),
		gives("vllm serve a\n## Without --fast\nRUN", start),
	)
}

func TestTheFlagsThatLlamaBenchDoesNotState(t *testing.T) {
	const row = "model: small; context: 0; test: tg64"
	const table = "| model | threads | test | t/s |\n| --- | --- | --- | --- |\n| small | 4 | tg64 | 45.00 ± 0.20 |"
	checkSettings(t,
		gives("$ MMQ=1 ./llama-bench -m a.gguf -p 0 -n 64 -r 3 -o md --numa isolate\nTABLE\n$ ./llama-bench\nTABLE",
			row+"; MMQ: 1; numa: isolate", row),
		gives("$ llama-bench -t 4,8\n"+table, row+"; threads: 4"),
		gives("$ llama-bench --prio 2\nTABLE\n$ sh other.sh\nTABLE", row+"; prio: 2", row),
	)
}

func TestALinkHasOnlyTheFlagsThatTellResultsApart(t *testing.T) {
	const command = "$ vllm serve a --block-size 16 --template /home/me/"
	results := readFilled(t, command+"x --tp 2\nRUN\n"+command+"y --tp 4 --eager\nRUN")
	for i, want := range []string{
		"model: a; server: vllm; tp: 2; template: template 1",
		"model: a; server: vllm; tp: 4; eager: true; template: template 2",
	} {
		if got := results[i].Settings.Listed().Spell(" "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
