package finding

import (
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// A benchmark's console says less of its load, its dataset and its lengths than its JSON does. Its command has the rest.

// workloadOptions has the names that the tools' JSON gives them. A Namespace(…) lists the
// lengths of every dataset, so those count only for the one in use.
var workloadOptions = []struct {
	setting, dataset string
	options          []string
}{
	{setting: column.Concurrency, options: []string{"--max-concurrency", "--concurrency"}},
	{setting: column.RequestRate, options: []string{"--request-rate"}},
	{setting: column.PromptCount, options: []string{"--num-prompts"}},
	{setting: "burstiness", options: []string{"--burstiness"}},
	{setting: column.PromptLength, options: []string{"--input-len"}},
	{setting: column.ReplyLength, options: []string{"--output-len"}},
	{setting: "random_input_len", dataset: "random", options: []string{"--random-input-len", "--random-input"}},
	{setting: "random_output_len", dataset: "random", options: []string{"--random-output-len", "--random-output"}},
	{setting: "random_range_ratio", dataset: "random", options: []string{"--random-range-ratio"}},
	{setting: "sharegpt_output_len", dataset: "sharegpt", options: []string{"--sharegpt-output-len"}},
	{setting: "sonnet_input_len", dataset: "sonnet", options: []string{"--sonnet-input-len"}},
	{setting: "sonnet_output_len", dataset: "sonnet", options: []string{"--sonnet-output-len"}},
}

// takeWorkloads goes through the stretches of findings that have the same commands above them.
func takeWorkloads(all []*Finding, preambles []text.Preamble) {
	for start, end := 0, 0; start < len(all); start = end {
		end++
		for end < len(all) && len(preambles[end].Commands) == 0 && !preambles[end].IsLost {
			end++
		}
		under := all[start:end]
		workload, wasRun := workloadAmong(preambles[start].Commands, under[0])
		repeats := countRepeats(workload, under, preambles[start:end])
		if repeats < len(under) && !wasRun { // It is only an example of the commands that gave them.
			continue
		}
		for _, f := range under[:repeats] {
			for _, s := range workload {
				f.Setting(s.Name, s.Text)
			}
		}
	}
}

// workloadAmong gives that of the last command that has one, unless it is one of several that are only listed.
func workloadAmong(commands []text.Command, f *Finding) (workload result.Settings, wasRun bool) {
	hasRival := false
	for _, c := range commands {
		switch own := workloadOf(c, f); {
		case own == nil:
		case hasRival && !c.WasRun:
			workload = nil
		default:
			workload, wasRun, hasRival = own, c.WasRun, true
		}
	}
	return workload, wasRun
}

func workloadOf(c text.Command, f *Finding) (workload result.Settings) {
	dataset, _ := c.Option("--dataset-name")
	if dataset != "" && !strings.ContainsAny(dataset, "$<{") {
		workload = append(workload, result.Setting{Name: column.Dataset, Text: dataset})
	} else if hasRandomLength(c, f) {
		dataset = "random"
	}
	for _, o := range workloadOptions {
		value, _ := c.Option(o.options...)
		isAmount := value == "inf" || quantity.Decimal(value).Known()
		if isAmount && strings.HasPrefix(dataset, o.dataset) {
			workload = append(workload, result.Setting{Name: o.setting, Text: value})
		}
	}
	return workload
}

// hasRandomLength is for a command that leaves the dataset to the tool. The prompts show whether that was the random one.
func hasRandomLength(c text.Command, f *Finding) bool {
	const tolerance = 0.05
	written, _ := c.Option("--random-input-len")
	asked, measured := quantity.Decimal(written), f.Amount(metrics.PromptTokens)
	return asked.Known() && measured.Known() && math.Abs(measured.Float()-asked.Float()) <= tolerance*asked.Float()
}

// countRepeats counts the findings, from the first on, that one command may have given.
func countRepeats(workload result.Settings, under []*Finding, preambles []text.Preamble) int {
	if workload == nil {
		return 0
	}
	for i, f := range under {
		isAlike := slices.Equal(f.Settings, under[0].Settings) && slices.Equal(preambles[i].Headings, preambles[0].Headings)
		hasOwnLines := i > 0 && len(preambles[i].Assignments) > 0
		hasLikePrompts := i == 0 || f.Amount(metrics.PromptTokens).Near(under[0].Amount(metrics.PromptTokens))
		if !f.isBenchmarksConsole() || !isAlike || hasOwnLines || !hasLikePrompts || f.contradicts(workload) {
			return i
		}
	}
	return len(under)
}

func (f *Finding) isBenchmarksConsole() bool {
	benchmarks := []*tool.Tool{&tool.VLLM, &tool.SGLang, &tool.VLLMThroughput, &tool.AIPerf, &tool.GenAIPerf}
	return f.record < 0 && slices.Contains(benchmarks, f.Tool)
}

func (f *Finding) contradicts(workload result.Settings) bool {
	if f.Amount(metrics.Requests).Exceeds(quantity.Decimal(workload.Get(column.PromptCount))) {
		return true
	}
	return slices.ContainsFunc(workload, f.disagreesWith)
}
