package text

import (
	"slices"
	"strings"
)

// strip fills in a line's Text and Service.
func (c *Cleaner) strip(line *Line) {
	if line.Shape.hasPrefix {
		line.Text = line.Whole[line.Shape.prefix:]
		return
	}
	line.Text, line.Service = c.stripPrefixes(line.Whole)
	if size := len(line.Prefix()); size != line.Shape.prefix {
		*line.Shape = Shape{prefix: size}
	}
	if line.Shape == &c.own { // No other line would gain.
		return
	}
	// What is a service's name depends on the lines before.
	_, after := firstWord(line.Text)
	line.Shape.hasPrefix = line.Service == "" && !StartsWith(after, isBar)
}

// stripPrefixes removes a code fence, and what quoting and logging put in front of a line.
func (c *Cleaner) stripPrefixes(text string) (rest, service string) {
	for {
		text = Skip(text, func(b byte) bool { return IsBlank(b) || b == '>' })
		if text == "" || text[0] == '"' || text[0] == '{' {
			return text, service
		}
		size := 0
		switch word, after := firstWord(text); {
		case word == "":
		case word[0] == '[' || word[0] == '(':
			size = c.tag(text)
		case strings.HasPrefix(word, "~~~"):
			if after == "" {
				size = len(word)
			}
		case !StartsWith(after, isBar) || service != "":
			size = max(timestamp(text, word, after), level(word), process(word))
		default:
			if size = max(timestamp(text, word, after), level(word)); size == 0 && c.isService(word, after[1:]) {
				service, size = word, len(text)-len(after[1:])
			}
		}
		if size == 0 {
			return text, service
		}
		text = text[size:]
	}
}

func isBar(b byte) bool { return b == '|' }

// isService finds Docker Compose's "name-1  | rest", and PM2's "0|name  | rest".
func (c *Cleaner) isService(name, rest string) bool {
	const mostServices = 1000
	if !StartsWith(strings.TrimPrefix(Skip(name, IsDigit), "|"), IsLetter) || StartsWith(rest, isInk) {
		return false
	}
	if !c.services[name] && !isTableRow(rest) && len(c.services) < mostServices {
		c.services[strings.Clone(name)] = true
	}
	return c.services[name]
}

// maxPrefix is the length of the longest single prefix.
const maxPrefix = 120

func firstWord(text string) (word, rest string) {
	word = Leading(Clip(text, maxPrefix), isInk)
	return word, Skip(text[len(word):], func(c byte) bool { return c == ' ' })
}

// The functions below give the length of one kind of prefix, or 0.

const months = "JanFebMarAprMayJunJulAugSepOctNovDec"

func timestamp(text, word, rest string) int {
	if word == "" || !IsDigit(word[0]) && !IsUpper(word[0]) {
		return 0
	}
	isSyslog := len(word) == 3 && IsUpper(word[0]) && strings.Contains(months, word)
	switch {
	case len(word) == len("I0304") && isLevelLetter(word[:1]) && isMoment(word[1:]): // glog
		word, rest = firstWord(rest)
	case isSyslog:
		_, rest = firstWord(rest)
		word, rest = firstWord(rest)
	case isMoment(word) && !isClock(word) && strings.ContainsAny(word, "-/"): // a date
		word, rest = firstWord(rest)
	}
	if !isClock(word) || strings.Count(word, ",") > 1 || strings.HasSuffix(word, ",") ||
		strings.HasPrefix(rest, "\t") && strings.Contains(rest[1:], "\t") { // A table's cell.
		return 0
	}
	rest = skipLogger(skipZone(rest))
	next, afterNext := firstWord(rest)
	third, afterThird := firstWord(afterNext)
	switch {
	case isLevelLetter(next), next == "|" && !isTableRow(afterNext) && !isBorderedRow(rest):
		rest = afterNext
	case isMoment(next) && strings.Contains(third, ":") && strings.HasSuffix(third, "]"): // glog's thread and file
		rest = afterThird
	case strings.Contains(next, ".py:") && strings.HasSuffix(next, "]"):
		rest = afterNext
	case strings.HasSuffix(third, "]:"), isSyslog && strings.HasSuffix(third, ":"): // host and process
		rest = afterThird
	case (next == "stdout" || next == "stderr") && third == "F": // Kubernetes
		rest = afterThird
	}
	return len(text) - len(rest)
}

func isLevelLetter(word string) bool { return len(word) == 1 && strings.Contains("IWED", word) }

func skipZone(text string) string {
	for {
		word, rest := firstWord(text)
		isOffset := len(word) == len("+0100") && (word[0] == '+' || word[0] == '-') && Skip(word[1:], IsDigit) == ""
		if !isOffset && !slices.Contains([]string{"AM", "PM", "UTC", "GMT"}, word) {
			return text
		}
		text = rest
	}
}

// skipLogger passes over Python's "- name - INFO - " and Loguru's "| INFO | name - ".
func skipLogger(text string) string {
	if !strings.HasPrefix(text, "- ") && !strings.HasPrefix(text, "| ") {
		return text
	}
	const mostWords = 8
	rest, levelled := text, false
	for range mostWords {
		var word string
		if word, rest = firstWord(rest); word == "-" && levelled {
			return rest
		}
		levelled = levelled || level(word) > 0
	}
	return text
}

func isMoment(word string) bool {
	return StartsWith(word, IsDigit) && Skip(word, isOfMoment) == ""
}

func isOfMoment(c byte) bool { return '+' <= c && c <= ':' || c == 'T' || c == 'Z' } // +,-./ and digits

// isClock also takes llama.cpp's minutes.seconds.ms.µs, but not 1.234.567.890.
func isClock(word string) bool {
	return isMoment(word) && (strings.Count(word, ":") >= 2 ||
		strings.Count(word, ".") == 3 && len(Skip(word, IsDigit)) == len(".00.000.000"))
}

// tag finds "[12:00:01]", "[  12.5]", "[loggers.py:87]", "[INFO]", "[1,0]<stdout>:"
// and "(APIServer pid=1)".
func (c *Cleaner) tag(text string) int {
	end := strings.IndexAny(Clip(text, maxPrefix), "])\"'{")
	if end < 0 || text[end] != ']' && text[end] != ')' {
		return 0
	}
	inside := Skip(text[1:end], IsBlank)
	// A tag such as trtllm-bench's [TTFT] is part of its label.
	isWord := inside != "" && !strings.Contains(inside, " ") && !c.Known.Has(inside+"]")
	isTime := slices.ContainsFunc(strings.Fields(inside), isClock)
	if strings.Contains(inside, "pid=") || text[0] == '[' && (isWord || isTime || level(Leading(inside, isInk)) > 0) {
		rest := strings.TrimPrefix(strings.TrimPrefix(text[end+1:], "<stdout>"), "<stderr>")
		return len(text) - len(strings.TrimLeft(rest, ":"))
	}
	return 0
}

// level finds "INFO", "INFO:" and "INFO:root:".
func level(word string) int {
	if !StartsWith(word, IsUpper) {
		return 0
	}
	name, logger, _ := strings.Cut(word, ":")
	if !slices.Contains([]string{"INFO", "DEBUG", "WARN", "WARNING", "ERROR"}, name) {
		return 0
	}
	logger = Leading(logger, func(c byte) bool { return IsName(c) || c == '.' })
	if strings.HasPrefix(word, name+":"+logger+":") {
		return len(name + ":" + logger + ":")
	}
	return min(len(word), len(name+":"))
}

// process finds "ollama[812]:", and Slurm's "0: ".
func process(word string) int {
	if StartsWith(word, IsLetter) && strings.HasSuffix(word, "]:") || len(word) > 1 && Skip(word, IsDigit) == ":" {
		return len(word)
	}
	return 0
}

// isBorderedRow tells a table's left border from a log's bar, which may precede it.
func isBorderedRow(text string) bool {
	return !strings.HasPrefix(text, "| |") && strings.HasSuffix(strings.TrimSpace(text[1:]), "|")
}

// isTableRow reports whether what follows "name |" is more cells of a table
// that has no outer border.
func isTableRow(rest string) bool {
	cell, _, more := strings.Cut(rest, "|")
	return more && !strings.ContainsAny(cell, ":{") && strings.TrimSpace(cell) != ""
}
