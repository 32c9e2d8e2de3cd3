package finding

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
)

// A launch is a command that runs the model: a server's, or llama-bench's. The zero value is none.
type launch struct {
	command text.Command
	program string
	flags   []flag
	// rivals spells those that are listed with it, if there are any. Nothing says which of them gave a result.
	rivals string
	// firstHeadings are those between it and its first result, once that has come.
	firstHeadings *string
}

const (
	llamaBench    = "llama-bench"
	serverSetting = "server"
)

// launchIn gives one with no program for a command that runs a model in some other way.
func launchIn(c text.Command) (l launch, runsModel bool) {
	program, rest := serverIn(c)
	isBench := func(word string) bool { return text.ProgramName(word) == llamaBench }
	if at := slices.IndexFunc(c.Words, isBench); at >= 0 && mayBeProgram(c.Words, at) {
		program, rest = llamaBench, untilOperator(c.Words[at+1:])
	}
	if program == "" {
		return launch{}, c.Runs("llama-cli")
	}
	flags := slices.Concat(variablesIn(c, program), optionsIn(rest))
	return launch{command: c, program: program, flags: slices.DeleteFunc(flags, flag.isIncidental)}, true
}

func (l launch) spell() string {
	words := []string{l.program}
	for _, f := range l.flags {
		words = append(words, f.name, f.value)
	}
	return strings.Join(words, " ")
}

// launches follows those of an input. Each holds until the next, or to the end of its section.
// Any other command ends llama-bench's.
type launches struct {
	launch
	// last is the finding before, as it was and as it became. A log has thousands that are alike.
	last struct {
		before   result.Result
		after    *Finding
		headings []text.Heading
	}
}

func (l *launches) follow(p text.Preamble) {
	if p.Ends(l.command) || l.program == llamaBench && len(p.Commands) > 0 {
		*l = launches{}
	}
	var listed []string
	for _, c := range p.Commands {
		next, runsModel := launchIn(c)
		if !runsModel {
			continue
		}
		if c.WasRun || c.Under != l.command.Under {
			listed = nil
		}
		listed = slices.Compact(append(listed, next.spell()))
		*l = launches{launch: next}
	}
	if len(listed) > 1 {
		l.rivals = strings.Join(listed, "\n")
	}
}

func (l *launches) giveTo(f *Finding, headings []text.Heading) {
	last := &l.last
	isAlike := last.after != nil && last.before.Tool == f.Tool && slices.Equal(last.headings, headings) &&
		slices.Equal(last.before.Settings, f.Settings) && slices.Equal(last.before.Private, f.Private)
	switch {
	case !l.mayHaveGiven(f):
	case isAlike:
		f.ShareSettings(last.after)
	default:
		last.before, last.after, last.headings = f.Result, f, headings
		l.record(f, headings)
	}
}

func (l launch) mayHaveGiven(f *Finding) bool {
	switch {
	case l.program == "", f.isOfOwnTable():
		return false
	case l.program == llamaBench:
		return f.Tool == &tool.LlamaBench
	case f.Tool == &tool.Ollama:
		return l.program == "ollama"
	}
	needNoServer := []*tool.Tool{&tool.LlamaBench, &tool.BatchedBench, &tool.SweepBench, &tool.VLLMThroughput}
	return !slices.Contains(needNoServer, f.Tool)
}

func (l *launch) record(f *Finding, headings []text.Heading) {
	if l.rivals != "" {
		f.withhold("command", l.rivals)
		return
	}
	if l.program != llamaBench {
		f.UsersSetting(serverSetting, l.program)
	}
	for _, one := range l.flagsUnder(headings) {
		if l.program != llamaBench || !one.isStatedByLlamaBench(f) {
			f.takeFlag(one)
		}
	}
}

// flagsUnder lets the headings below the command change it, as one command often stands for several runs.
// A heading may give an option anew, or contradict it. Or the first may name its value, and the others not.
func (l *launch) flagsUnder(headings []text.Heading) []flag {
	var below string
	var anew []flag
	for _, h := range headings {
		if h.Line > l.command.Line && !h.IsDoubtful {
			below += " " + h.Words
			anew = append(anew, optionsStarting(strings.Fields(h.Words))...)
		}
	}
	if l.firstHeadings == nil {
		l.firstHeadings = &below
	}
	flags := slices.DeleteFunc(slices.Clone(l.flags), func(f flag) bool {
		isOnlyFirsts := namesValue(*l.firstHeadings, f) && !namesValue(below, f)
		return isOnlyFirsts || namesOtherNumber(below, f) || indexOfFlag(anew, f.name) >= 0
	})
	return append(flags, slices.DeleteFunc(anew, flag.isIncidental)...)
}

// optionsStarting is for a heading. In "without --fast" or "--fast is off", they are only spoken of.
func optionsStarting(words []string) []flag {
	flags := optionsIn(words)
	hasRemark := slices.ContainsFunc(flags, func(f flag) bool { return strings.Contains(f.value, " ") })
	if len(flags) == 0 || !isOption(words[0]) || hasRemark {
		return nil
	}
	return flags
}

// namesValue leaves out a number, which could be that of anything.
func namesValue(heading string, f flag) bool {
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return strings.ContainsRune(" =:,()", r) })
	return text.StartsWith(f.value, text.IsLetter) && slices.Contains(words, strings.ToLower(f.value))
}

// namesOtherNumber finds "TP4" under "--tp 2".
func namesOtherNumber(heading string, f flag) bool {
	_, after, _ := strings.Cut(column.Compact(heading), column.Compact(f.name))
	number := text.Leading(after, text.IsDigit)
	return len(f.name) > 1 && number != "" && !strings.HasPrefix(number, column.Compact(f.value))
}

// takeFlag keeps it out of links unless it tells results apart, as a command may have dozens.
func (f *Finding) takeFlag(one flag) {
	name := one.name
	isTaken := f.states(name) || column.Read(name).Setting == name // The client has a backend and a concurrency too.
	if isTaken {
		name = serverSetting + " " + name
	}
	count := len(f.Settings)
	f.UsersSetting(name, one.value)
	if len(f.Settings) > count {
		f.Settings[count].IsUnlisted = true
	}
}
