package finding

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/text"
)

// This file finds, among the words of a command, the program that runs the model and how it was set up.

// A flag is an option or a variable of the environment. Its name has no dashes, as in the tools' JSON.
type flag struct{ name, value string }

// serverIn gives the name of the server that a command starts and the words after it, or else "".
func serverIn(c text.Command) (program string, rest []string) {
	for i, word := range c.Words {
		program = strings.TrimSuffix(text.ProgramName(word), ".py")
		hasVerb := i+1 < len(c.Words) && c.Words[i+1] == "serve" && program != "bench"
		isImage := strings.HasPrefix(program, "vllm-openai") && slices.Contains(c.Words[:i], "run")
		isSure := isImage || strings.HasSuffix(program, "-serve")
		if !hasVerb && !isSure && !strings.Contains(program, "server") || !mayBeProgram(c.Words, i) {
			continue
		}
		rest = untilOperator(c.Words[i+1:])
		switch {
		case len(rest) == 0:
		case hasVerb:
			return program, rest[1:]
		case isSure, isOption(rest[0]) && namesModel(rest):
			return program, rest
		}
	}
	return "", nil
}

func isServer(c text.Command) bool {
	program, _ := serverIn(c)
	return program != ""
}

// mayBeProgram rules out an option, its value, and a word of a prompt.
func mayBeProgram(words []string, at int) bool {
	word := words[at]
	if strings.HasPrefix(word, "-") || strings.ContainsAny(word, " =") {
		return false
	}
	if at == 0 {
		return true
	}
	before := words[at-1]
	isValue := strings.HasPrefix(before, "-") && !strings.Contains(before, "=") && before != "-m"
	isImage := strings.Contains(word, "/") && slices.Contains(words[:at], "run")
	followsPrompt := text.Command{Words: words[:at]}.After("ollama", "run") != nil
	return (!isValue || isImage) && !followsPrompt
}

var modelOptions = []string{"--model", "--model-path", "--model-id", "-hf", "--hf-repo"}

func isModelOption(word string) bool {
	name, _, _ := strings.Cut(strings.ReplaceAll(word, "_", "-"), "=")
	return name == "-m" || slices.Contains(modelOptions, name)
}

func namesModel(words []string) bool { return slices.ContainsFunc(words, isModelOption) }

// untilOperator drops a pipe, a redirection, a comment and the next command.
func untilOperator(words []string) []string {
	for i, word := range words {
		if strings.IndexAny(strings.TrimLeft(word, "12"), "|&<>;#") == 0 {
			return words[:i]
		}
		if last, endsCommand := strings.CutSuffix(word, ";"); endsCommand {
			return append(slices.Clone(words[:i]), last)
		}
	}
	return words
}

// variablesIn gives those that a command sets in front of its program.
func variablesIn(c text.Command, program string) (flags []flag) {
	for _, word := range c.Words {
		name, value, assigns := strings.Cut(word, "=")
		switch {
		case assigns && text.StartsWith(name, text.IsUpper) && name == strings.ToUpper(name):
			flags = append(flags, flag{name, value})
		case strings.HasPrefix(text.ProgramName(word), program):
			return flags
		}
	}
	return flags
}

// optionsIn leaves out the model's. An option with no value is "true", and one that comes again has all its values.
func optionsIn(words []string) (flags []flag) {
	for i, word := range words {
		if !isOption(word) || isModelOption(word) {
			continue
		}
		name, value, isJoined := strings.Cut(strings.TrimLeft(word, "-"), "=")
		name = strings.ReplaceAll(name, "-", "_")
		if !isJoined {
			value = valuesAt(words[i+1:])
		}
		if at := indexOfFlag(flags, name); at >= 0 {
			flags[at].value += " " + value
		} else {
			flags = append(flags, flag{name, value})
		}
	}
	return flags
}

func isOption(word string) bool {
	return strings.HasPrefix(word, "-") && text.StartsWith(strings.TrimLeft(word, "-"), text.IsLetter)
}

func valuesAt(words []string) string {
	if end := slices.IndexFunc(words, isOption); end >= 0 {
		words = words[:end]
	}
	if len(words) == 0 {
		return "true"
	}
	return strings.Join(words, " ")
}

func indexOfFlag(flags []flag, name string) int {
	return slices.IndexFunc(flags, func(f flag) bool { return f.name == name })
}

// isIncidental finds a flag that may differ between repeats, or whose value only the shell knew.
func (f flag) isIncidental() bool {
	isAccess := column.NamesAccess(f.name) || strings.HasSuffix(strings.ToLower(f.name), "_token")
	if isAccess || f.name == "p" || strings.Contains(f.value, "$") { // -p is a port or a prompt.
		return true
	}
	isFile := isPath(f.value) || column.IsFileName(f.value) || column.Mentions(f.name, "file", "filename", "dir", "path")
	if !isFile {
		return column.Mentions(f.name, "seed") || runID().MatchString(f.value)
	}
	return column.Mentions(f.name, "log", "logs", "result", "results", "output", "save") || strings.HasSuffix(f.value, ".log")
}

// llamaBenchOptions has, for each of llama-bench's options that its output can state, the columns that do.
// Those with none choose the tests, the repeats or the form of the output.
var llamaBenchOptions = []struct{ options, columns string }{
	{"n_prompt n n_gen pg d n_depth r repetitions o output oe output_err v verbose progress", ""},
	{"b batch_size", "n_batch"},
	{"ub ubatch_size", "n_ubatch"},
	{"ctk cache_type_k", "type_k"},
	{"ctv cache_type_v", "type_v"},
	{"t threads", "threads n_threads"},
	{"C cpu_mask", "cpu_mask"},
	{"ngl n_gpu_layers", "ngl n_gpu_layers"},
	{"ncmoe n_cpu_moe", "n_cpu_moe"},
	{"sm split_mode", "sm split_mode"},
	{"mg main_gpu", "main_gpu"},
	{"nkvo no_kv_offload", "nkvo no_kv_offload"},
	{"fa flash_attn", "fa flash_attn"},
	{"dev device", "dev devices"},
	{"mmp mmap", "mmap use_mmap"},
	{"embd embeddings", "embd embeddings"},
	{"ts tensor_split", "ts tensor_split"},
	{"ot override_tensor", "ot tensor_buft_overrides"},
	{"nopo no_op_offload", "nopo no_op_offload"},
}

// isStatedByLlamaBench reports whether a row of its output leaves the flag nothing to add.
func (f flag) isStatedByLlamaBench(row *Finding) bool {
	for _, o := range llamaBenchOptions {
		if slices.Contains(strings.Fields(o.options), f.name) {
			return o.columns == "" || slices.ContainsFunc(strings.Fields(o.columns), row.states)
		}
	}
	return row.states(f.name)
}
