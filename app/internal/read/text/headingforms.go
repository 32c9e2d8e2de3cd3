package text

import (
	"slices"
	"strings"
)

// kindOf sorts a line for the [Outline], and gives the words of a heading.
func kindOf(line *Line, known Vocabulary) (_ kind, words string) {
	const longestMarkup = 400
	text, prefix := strings.TrimRight(line.Text, " \t"), Skip(line.Prefix(), IsBlank)
	switch {
	case Skip(prefix, func(c byte) bool { return c == '>' || IsBlank(c) }) != "": // a log's
		return output, ""
	case strings.HasPrefix(prefix, ">>>") && (text[0] == '/' || strings.HasPrefix(text, "Send a message")):
		return command, ""
	case strings.HasPrefix(prefix, ">>>"), prefix != "" && !isOutput(text):
		return prompt, ""
	case prefix != "" || len(text) > longestMarkup:
	case text[0] == '<' && strings.Contains(text, "<summary"):
		_, summary, _ := strings.Cut(text, "<summary")
		summary, _, _ = strings.Cut(summary, "</summary>")
		return framed, plainWords("<" + summary)
	case text[0] == '<' && plainWords(text) == "":
		return output, ""
	case text[0] == '=' || text[0] == '-' || text[0] == '#':
		if k, words := markedUp(text, known); k != output {
			return k, words
		}
	case line.IsBold:
		return titled, plainWords(text)
	}
	switch {
	case hasShellPrompt(text):
		return kindOfCommand(text), ""
	case isOutput(text):
		return output, ""
	case isCommand(text):
		return kindOfCommand(text), ""
	case strings.HasSuffix(text, ":"):
		return labeled, shortName(text[:len(text)-1], known)
	case shortName(text, known) != "":
		return bare, plainWords(text)
	}
	return sentence, ""
}

// markedUp reads "## words" and "=== words ===". A tool's banner has long rules
// that touch its words or fill its line, or has only words that the readers know.
func markedUp(text string, known Vocabulary) (_ kind, words string) {
	const shortRule = 5
	isRule := func(c byte) bool { return c == text[0] }
	left, right := Leading(text, isRule), trailing(text, isRule)
	if len(left) == len(text) {
		return output, ""
	}
	inside := text[len(left) : len(text)-len(right)]
	isBanner := !IsBlank(inside[0]) && len(left)+len(right) > 2*shortRule || len(right) > len(left)+shortRule ||
		strings.Contains(strings.TrimSpace(inside), " ") && isToolsOwn(inside, known)
	switch {
	case len(left) > 1 && len(right) > 1 && !isBanner && !IsRule(inside) && !strings.Contains(inside, "|"):
		return framed, plainWords(inside)
	case text[0] != '#' || !IsBlank(inside[0]):
		return output, ""
	case isCommand(strings.TrimSpace(inside)): // That is root's prompt.
		return kindOfCommand(inside), ""
	}
	return titled, plainWords(inside)
}

// isOutput finds what tools print around their results: rows, rules, values and progress.
func isOutput(text string) bool {
	if strings.Contains(text, "|") || strings.Contains(text, "=") || IsRule(text) || strings.HasSuffix(text, "...") {
		return true
	}
	label, value, _ := strings.Cut(text, ": ")
	return value != "" && (!StartsWith(label, IsUpper) || strings.ContainsAny(text, "0123456789_") || startsUp(text)) ||
		strings.Count(text, ",") > 2 && !strings.Contains(text, ", ")
}

// startsUp finds what a benchmark says as it starts, in the form of a report's line.
func startsUp(text string) bool {
	isStart := func(start string) bool { return strings.HasPrefix(text, start) }
	return slices.ContainsFunc([]string{"Device ", "Traffic request", "Burstiness ", "Maximum request", "Namespace("}, isStart)
}

func isFigure(text string) bool {
	return StartsWith(text, IsUpper) && strings.Contains(text, ": ") && !startsUp(text)
}

// hasShellPrompt finds "$ ls", "me@box:~$ ls" and "./program".
func hasShellPrompt(text string) bool {
	word := Leading(text, isInk)
	return word == "$" || word == "%" || word == "❯" || strings.HasPrefix(word, "./") ||
		strings.Contains(word, "@") && strings.ContainsAny(word, "$#")
}

// isCommand also finds one that was copied without its prompt. "with -fa 1" is a heading.
func isCommand(text string) bool {
	program, rest := firstWord(text)
	isProgram := !StartsWith(program, IsUpper) && !strings.HasPrefix(program, "with") && !strings.HasPrefix(program, "-")
	return rest != "" && slices.Contains(programs, program) || hasShellPrompt(text) ||
		isProgram && containsAny(text, " --", " -m ", " -p ", " -hf ") && !strings.Contains(text, " -- ")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func kindOfCommand(text string) kind {
	if containsAny(text, "ollama run", "llama-cli", " -p ", " --prompt ") {
		return prompt
	}
	return command
}

var (
	programs  = strings.Fields("ollama python python3 docker sudo cd export git make cmake bash sh curl ssh cat uv uvx pip")
	toolWords = strings.Fields("benchmarks benchmarking info summary results result output log logs llm metrics percentile stats statistics " +
		"draft target response reply answer usage details warning error note device_info nvidia aiperf genai vision audio hparams")
	comparingWords = strings.Fields("before after master main pr baseline old new patched unpatched upstream this run trial")
)

// shortName gives a line's words if they can pass for a name with no markup to say so.
func shortName(text string, known Vocabulary) string {
	const longest, mostWords = 40, 4
	if len(text) > longest || text == "" || !IsName(text[0]) || strings.Count(text, " ") >= mostWords || strings.ContainsAny(text, `,;!?"'{}[]<>`) ||
		strings.Contains(text, ": ") || strings.HasSuffix(text, ".") || isToolsOwn(text, known) && !isComparing(text) && !isVariant(text) {
		return ""
	}
	return plainWords(text)
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 0x80 && !IsLetter(byte(r)) })
}

// isToolsOwn reports whether every word is one that tools print. It holds for a bare number too.
func isToolsOwn(text string, known Vocabulary) bool {
	return !slices.ContainsFunc(wordsIn(text), func(word string) bool { return !known[word] && !slices.Contains(toolWords, word) })
}

// isComparing finds "Before", "this PR" and "run 3".
func isComparing(text string) bool {
	words := wordsIn(text)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(comparingWords, word) })
}

// isVariant finds one word such as q4_0 or b6120.
func isVariant(text string) bool {
	return StartsWith(text, IsLetter) && !strings.Contains(text, " ") && strings.ContainsAny(text, "0123456789")
}

// plainWords drops tags and the targets of links. Headings travel in links, so one
// with an address or a folder in it gives nothing.
func plainWords(markup string) string {
	const longest = 80
	for _, pair := range [...][2]string{{"<", ">"}, {"](", ")"}} {
		for {
			before, rest, _ := strings.Cut(markup, pair[0])
			_, after, isClosed := strings.Cut(rest, pair[1])
			if !isClosed {
				break
			}
			if pair[0] == "](" {
				before = strings.Replace(before, "[", "", 1)
			}
			markup = before + after
		}
	}
	words := strings.Fields(strings.ReplaceAll(markup, "&amp;", "&"))
	if slices.ContainsFunc(words, isPlace) {
		return ""
	}
	plain := strings.Trim(strings.Join(words, " "), " *_:")
	if len(plain) > longest { // Both ends stay, as headings may differ in either.
		const end = (longest - len("…")) / 2
		plain = plain[:end] + "…" + plain[len(plain)-end:]
	}
	return strings.ToValidUTF8(plain, "")
}

func isPlace(word string) bool {
	word = strings.Trim(word, `()"',:`)
	return len(word) > 1 && (word[0] == '/' || strings.HasPrefix(word, "~/") || strings.Contains(word, `\`) || strings.Contains(word, "://") ||
		strings.Index(word, "@") > 0 || strings.HasPrefix(word, "localhost") || strings.Count(word, ".") == 3 && strings.Trim(word, "0123456789.:") == "")
}
