package text

import (
	"slices"
	"strings"
)

// A Command is a shell's, or the Namespace(…) in which a program prints its options.
type Command struct {
	// Words are without their quotes. They may hold a prompt.
	Words []string
	// Under is the line of the heading that it is under, or 0.
	Line, Under int
	// WasRun marks one that stands in a transcript, and not in a list of what to run.
	WasRun bool
}

// Option gives the value after any of some names, such as "--max-concurrency". The value is "" if there are several.
func (c Command) Option(names ...string) (value string, isGiven bool) {
	for i, word := range c.Words {
		name, own, isJoined := strings.Cut(word, "=")
		if !strings.HasPrefix(name, "-") || !slices.Contains(names, strings.ReplaceAll(name, "_", "-")) {
			continue
		}
		if !isJoined {
			own = valueIn(c.Words[i+1:])
		}
		if isGiven && own != value {
			return "", true
		}
		value, isGiven = own, true
	}
	return value, isGiven
}

func valueIn(rest []string) string {
	isList := len(rest) > 1 && rest[1] != "" && Numeral(rest[1]) == rest[1]
	if len(rest) == 0 || strings.HasPrefix(rest[0], "-") || isList {
		return ""
	}
	return rest[0]
}

// After gives the words that follow a program and its verb, such as "ollama run", or nil.
func (c Command) After(program, verb string) []string {
	for i := 1; i < len(c.Words); i++ {
		if c.Words[i] == verb && ProgramName(c.Words[i-1]) == program {
			return c.Words[i+1:]
		}
	}
	return nil
}

// Runs reports whether the name of a program or a module in it has any of some parts.
func (c Command) Runs(parts ...string) bool {
	return slices.ContainsFunc(c.Words, func(word string) bool {
		return !strings.ContainsAny(word, " =") && !strings.HasPrefix(word, "-") && containsAny(ProgramName(word), parts...)
	})
}

// ProgramName is a word of a command without its folder.
func ProgramName(word string) string {
	return strings.TrimSuffix(word[strings.LastIndexAny(word, `/\`)+1:], ".exe")
}

// wordsOfCommand spells a Namespace's members as options, and leaves out those that are None.
func wordsOfCommand(text string) (words []string) {
	if !isNamespace(text) {
		return splitOutsideQuotes(text, " \t")
	}
	_, members, _ := strings.Cut(text, "(")
	all := splitOutsideQuotes(members, " ,)")
	if !strings.HasSuffix(members, ")") && len(all) > 0 { // The last may be cut short.
		all = all[:len(all)-1]
	}
	for _, member := range all {
		if strings.Contains(member, "=") && !strings.HasSuffix(member, "=None") {
			words = append(words, "--"+member)
		}
	}
	return words
}

func splitOutsideQuotes(text, separators string) (words []string) {
	var word []byte
	var quote byte
	for _, c := range []byte(text + separators[:1]) {
		switch {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 || strings.IndexByte(separators, c) < 0:
			word = append(word, c)
		case len(word) > 0:
			words, word = append(words, string(word)), word[:0]
		}
	}
	return words
}
