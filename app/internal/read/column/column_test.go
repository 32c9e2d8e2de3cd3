package column

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

// spell gives a meaning's quantity, statistic and unit, then its rest in brackets, and "?" for a guess.
func spell(m Meaning) string {
	parts := []string{cmp.Or(m.Setting, string(m.Of)), m.Stat, spellUnit(m.Unit)}
	if m.Rest != "" {
		parts = append(parts, "["+m.Rest+"]")
	}
	if m.Rank == Guess {
		parts = append(parts, "?")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func spellUnit(u Unit) string {
	switch u.Kind {
	case OfTime:
		return u.Time.Symbol()
	case OfTokenRate:
		return "tokens/" + u.Time.Symbol()
	case OfRequestRate:
		return "requests/" + u.Time.Symbol()
	case Percent:
		return "%"
	case OfTokens:
		return "tokens"
	case NoUnit, OfOther:
	}
	return ""
}

// A new name gets a header here.
var headers = map[string][]string{
	"tokens": {
		"output_tokens", "OUTPUT TOKENS", "completionTokens", "outputtokens", "usage.completion_tokens", "eval_count",
		"n_gen_tokens", "tokens", "输出 tokens", "Tokens de saída", "resposta_tokens", "Tokens gerados",
	},
	"tokens total":         {"total_output_tokens", "Total generated tokens", "out_tokens_total"},
	"tokens each":          {"OSL", "output_len", "Output Sequence Length"},
	"tokens mean":          {"avg_output_tokens", "Successful output tokens mean", "Average output length"},
	"tokens ?":             {"n_out", "n_generated"},
	"prompt_tokens":        {"prompt_tokens", "input_tokens", "prompt_eval_count"},
	"prompt_tokens each":   {"ISL"},
	"cached_tokens":        {"cached_tokens"},
	"other":                {"total_tokens", "VRAM (GB)", "Power (W)", "perplexity", "latency_ci95_low"},
	"other tokens/s":       {"tok/s per watt", "tok/s/GPU"},
	"other s":              {"request_timeout_s", "ttft_slo_s"},
	"other mean":           {"avg_batch_size", "Errored Output token count mean"},
	"other min":            {"TTFT [min, 50, max]"},
	"start":                {"start", "startTime", "started_at", "sent_at"},
	"start ns":             {"start_ns"},
	"first_token":          {"first_token_time", "completionStartTime"},
	"first_token s":        {"first_token_s"},
	"end":                  {"end_time", "finished_at", "last_token"},
	"clock":                {"timestamp", "ts", "created_at"},
	"ttft":                 {"TTFT", "time_to_first_token", "首字延迟"},
	"ttft s":               {"ttft_s", "Time to First Token (s)", "time_to_first_token_s", "TTFT [sec]"},
	"ttft mean ms":         {"Mean TTFT (ms)", "平均 TTFT (ms)", "ttft_avg_ms", "avgTTFTMs"},
	"ttft p99 ms":          {"ttft_p99_ms", "P99 TTFT (ms)", "TTFT 99th percentile (ms)"},
	"ttft ?":               {"ttfb"},
	"latency":              {"latency", "e2e_latency", "E2EL", "duration", "total_time", "Latenz", "duracao", "tempo_execucao", "E2EL 延迟"},
	"latency ms":           {"LATENCY [ms]", "wallMs", "total_ms", "задержка, мс"},
	"latency p99 s":        {"lat_p99_s"},
	"latency p50 s":        {"median latency (s)"},
	"latency min ?":        {"latency (min)"},
	"itl ms":               {"TPOT (ms)", "itl_ms", "Inter Token Latency (ms)"},
	"itl s":                {"Time per output token (s)"},
	"chunk_gap mean":       {"Avg Time Between Packets"},
	"decoding ms":          {"decodeMs", "eval time (ms)"},
	"prompt ms":            {"prefill (ms)", "prompt_eval_time_ms"},
	"load s":               {"load_time_s"},
	"some_time ms ?":       {"ms"},
	"some_rate tokens/s":   {"tok/s", "t/s", "tokens_per_second", "TPS", "Throughput (tok/s)", "tok_s", "速度 (tokens/s)"},
	"requests":             {"completed_requests", "Successful requests"},
	"sent":                 {"requests", "num_prompts", "total_requests"},
	"failed":               {"failed_requests", "error_count"},
	"failed_share":         {"error_rate"},
	"completed_share %":    {"Success %"},
	"error":                {"error", "exception"},
	"status":               {"status", "http_status"},
	"id":                   {"request_id", "#", "Request Number"},
	"repeat":               {"run", "trial", "seed"},
	"text":                 {"prompt", "response"},
	"remark":               {"Notes", "备注"},
	"concurrency":          {"concurrency", "users", "max_concurrency", "并发", "Conc."},
	"request_rate":         {"request_rate", "qps_target", "RPS"},
	"model":                {"model", "Modelo", "モデル", "model_name"},
	"context":              {"context", "ctx", "depth"},
	"subject":              {"engine", "server", "quant"},
	"condition":            {"task", "max_tokens", "temperature"},
	"":                     {"room", "colour", ""},
	"decode_rate tokens/s": {"decode tok/s", "generation_tps", "eval rate (tokens/s)", "per-user tok/s", "decode_tok_s"},
	"prompt_rate tokens/s": {"prefill tok/s", "prompt_tps", "pp t/s"},

	"output_throughput tokens/s":      {"Output token throughput (tok/s)", "aggregate output tok/s", "output tok/s"},
	"output_throughput tokens/min":    {"Output_tokens/min"},
	"request_throughput requests/s":   {"req/s", "achieved_requests_per_sec"},
	"request_throughput requests/min": {"Requests/min"},

	"ttft ms [Cold Start]":        {"Cold Start TTFT (ms)"},
	"some_rate tokens/s [fp8]":    {"fp8 (tok/s)"},
	"some_rate tokens/s [M3 Max]": {"M3 Max (t/s)"},
	"decode_rate tokens/s [old]":  {"decode tok/s old"},
}

func TestHeadersAndTheirMeanings(t *testing.T) {
	for want, all := range headers {
		for _, header := range all {
			if got := spell(Read(header)); got != want {
				t.Errorf("%q means %q, want %q", header, got, want)
			}
		}
	}
}

func TestCells(t *testing.T) {
	for cell, want := range map[string]string{
		"12.5":              "12.5",
		"1,204.5 ± 3.1 t/s": "1,204.5 ±3.1 tokens/s",
		"**40** ⚠️":         "40",
		"850 ms (+9%)":      "850 ms",
		"1m 3.5s":           "63.500000000 s",
		"1.2K":              "1.2e3",
		"+9.8%":             "9.8 % change",
		"1.2x":              "1.2 change",
		"101 token(s)":      "101 tokens",
		"10.75 †":           "10.75",
		"30–35":             "",
		"Q4_0":              "",
		"3 apples":          "",
		"2026-01-02":        "",
	} {
		c := ReadCell(cell)
		got := c.Numeral
		if c.Spread != "" {
			got += " ±" + c.Spread
		}
		got = strings.TrimSpace(got + " " + spellUnit(c.Unit))
		if c.IsChange {
			got += " change"
		}
		if got != want {
			t.Errorf("%q is read as %q, want %q", cell, got, want)
		}
	}
}

func TestWhatIsPrivate(t *testing.T) {
	for want, settings := range map[bool][]string{
		true: {
			"api_key=abc", "HF_TOKEN=abc", "extraHeaders=x-team 7", "Auth=abc", "db.passwd=hunter2", "host=box", "port=8000",
			"a=https://box.example/v1", "a=10.1.2.3", "a=fd12::7", "a=gpu7.lab.internal", "a=box:8000", "a=kim@example.org",
			"a=/home/kim/runs", `a=C:\runs`, "a=Bearer abcdef123", "a=sk-abcd1234", "a=Zk3Jd8Qm2Lp9Xw4Tn7Vb5Rc1Ya",
			"a=me@box", "a=On kim@gpu01", "a=ec2-user@h100", "a=root@3f2a9c1d7e2b", "a=Kim@DESKTOP-7", "a=user1@node3",
			"prompt=Hello", "a=Tell me what the board decided in May",
		},
		false: {
			"max_tokens=256", "tokenizer=small", "model=org/small-8B-Instruct", "model=small.Q4_K_M.gguf", "engine=llama.cpp",
			"build=0.9.1", "build=5f3a9c1d7e2b4a6c8d0f1e3a5b7c9d2e4f6a8b0c", "gpu=NVIDIA GeForce RTX 4090", "model=small:8b",
			"use_auth=false", "a=fp8", "a=pp512@d4096", "a=constant@1.5", "a=model@main", "a=small@q4_k_m", "a=vllm@5f3a9c1",
			"a=org/small@tuned", "a=chat@c16", "a=ttft@p99", "a=engine@v2", "a=tg128 @ d512", "a=qwen3@h100",
		},
	} {
		for _, setting := range settings {
			name, text, _ := strings.Cut(setting, "=")
			if got := IsPrivate(name, text); got != want {
				t.Errorf("%s is private: %v", setting, got)
			}
		}
	}
}
