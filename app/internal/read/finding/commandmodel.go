package finding

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/tool"
)

// A commandedModel is the model that a command above the results names. It holds to the end of the command's
// section. If the command is a client's, it holds only until the next command, and for one tool's results.
type commandedModel struct {
	// name is "" if the command names one that cannot be told, such as $MODEL.
	name     string
	isServed bool
	command  text.Command
	// source is that of the tool that gave the first result under it.
	source string
}

func (m *commandedModel) follow(p text.Preamble, f *Finding) {
	hasEnded := !m.isServed && (len(p.Commands) > 0 || f.Tool.Source != m.source)
	if p.Ends(m.command) || hasEnded {
		*m = commandedModel{}
	}
	// Of several that are only listed, nothing says which gave a result.
	var served, asked []string
	for _, c := range p.Commands {
		name, isNamed := modelIn(c)
		if !isNamed {
			continue
		}
		if c.Under != m.command.Under { // A heading of its own says that this one did.
			served, asked = nil, nil
		}
		*m = commandedModel{name: name, isServed: isServer(c), command: c, source: f.Tool.Source}
		names := &asked
		if m.isServed {
			names = &served
		}
		if len(*names) == 0 || (*names)[0] != name {
			*names = append(*names, name)
		}
		if len(*names) > 1 && !c.WasRun {
			m.name = ""
		}
	}
}

// isNamedIn reports whether its command is in a preamble that assigns no model.
func (m *commandedModel) isNamedIn(p text.Preamble) bool {
	isItsCommand := func(c text.Command) bool { return c.Line == m.command.Line }
	assignsModel := func(a text.Assignment) bool { return settingNamed(a.Key, a.Value) == column.Model }
	return m.name != "" && slices.ContainsFunc(p.Commands, isItsCommand) && !slices.ContainsFunc(p.Assignments, assignsModel)
}

// isOfOwnTable finds a row of someone's own table, which no one command gave.
func (f *Finding) isOfOwnTable() bool {
	return f.Tool.Source == tool.Table.Source || f.states(column.Config)
}

func (m *commandedModel) giveTo(f *Finding) {
	if m.name != "" && !f.isOfOwnTable() {
		f.Setting(column.Model, m.name)
	}
}

// modelIn never takes a word that could be a prompt's.
func modelIn(c text.Command) (name string, isNamed bool) {
	name, isNamed = writtenModelIn(c)
	if strings.ContainsAny(withoutFolder(name), "$%<>{}*,") || column.IsProse(name) {
		return "", isNamed
	}
	return name, isNamed
}

func writtenModelIn(c text.Command) (name string, isNamed bool) {
	if rest := c.After("ollama", "run"); rest != nil {
		return firstArgument(rest), true
	}
	server, rest := serverIn(c)
	isModelFirst := strings.HasPrefix(server, "vllm") || server == "trtllm-serve"
	if isModelFirst && len(rest) > 0 && !strings.HasPrefix(rest[0], "-") {
		return rest[0], true
	}
	name, isNamed = c.Option(modelOptions...)
	if isNamed {
		return name, true
	}
	// To Python, git and Docker, -m means something else.
	name, isNamed = c.Option("-m")
	isModelFile := strings.HasSuffix(name, ".gguf") || strings.HasSuffix(name, ".bin")
	takesModel := c.Runs("llama-", "genai-perf", "aiperf") && !c.Runs("python", "git", "docker")
	return name, isNamed && (isModelFile || takesModel)
}

// firstArgument passes over the options of ollama run. What follows it is the prompt.
func firstArgument(words []string) string {
	for i := 0; i < len(words); i++ {
		switch {
		case words[i] == "--format", words[i] == "--keepalive":
			i++
		case !strings.HasPrefix(words[i], "-"):
			return words[i]
		}
	}
	return ""
}
