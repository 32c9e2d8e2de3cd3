package text

import (
	"strings"
	"unicode/utf8"
)

// plainCharacters drops terminal codes and Markdown's bold, and gives each kind
// of space and table border one spelling.
func plainCharacters(line string) string {
	if ordinary := len(Leading(line, isOrdinary)); ordinary == len(line) {
		return line
	}
	// Beside straight quotes, curly ones are a reply's own.
	curlyAreQuotes := !strings.Contains(line, `"`)
	var plain strings.Builder
	plain.Grow(len(line))
	for afterDigit := false; line != ""; {
		with := Leading(line, isOrdinary)
		size := len(with)
		if size == 0 {
			with, size = substitute(line, afterDigit)
		}
		if curlyAreQuotes && (with == "“" || with == "”") {
			with = `"`
		}
		plain.WriteString(with)
		line, afterDigit = line[size:], with != "" && IsDigit(with[len(with)-1])
	}
	return plain.String()
}

var ordinary = func() (is [256]bool) {
	for c := range is {
		is[c] = c >= ' ' && c < 0x7f && !strings.ContainsRune("[^\\*`", rune(c)) || c == '\t'
	}
	return is
}()

func isOrdinary(c byte) bool { return ordinary[c] }

// substitute gives what stands for the first size bytes of text.
func substitute(text string, afterDigit bool) (with string, size int) {
	if size := terminalCode(text); size > 0 {
		return "", size
	}
	switch r, size := utf8.DecodeRuneInString(text); {
	case strings.HasPrefix(text, "```"):
		return "~~~", len("```")
	case strings.HasPrefix(text, "**"):
		return "", len("**")
	case r == '\u00a0', r == '\u202f', r == '\u3000', r >= '\u2000' && r <= '\u200a':
		if afterDigit && len(Leading(Clip(text[size:], 4), IsDigit)) == 3 {
			return "", size // It groups thousands.
		}
		return " ", size
	case r == '•', r == '·', r == '`':
		return " ", size
	case r == '│', r == '┃', r == '║':
		return "|", size
	case r >= '─' && r <= '╿':
		return "-", size
	case r < ' ', r >= 0x7f && r < 0xa0, r >= '\u200b' && r <= '\u200f', r == '\ufeff':
		return "", size
	case r == utf8.RuneError:
		return "\ufffd", size
	default:
		return text[:size], size
	}
}

// terminalCode is the length of the escape sequence that text starts with, or 0.
func terminalCode(text string) int {
	const longest = 512
	text = Clip(text, longest)
	if rest, ok := strings.CutPrefix(text, "\x1b]"); ok {
		return len("\x1b]") + max(0, strings.IndexAny(rest, "\a\x1b"))
	}
	if rest, ok := strings.CutPrefix(text, "\x1b["); ok {
		rest = Skip(rest, func(c byte) bool { return c >= ' ' && c < '@' })
		return len(text) - len(rest) + len(Leading(Clip(rest, 1), isInk))
	}
	if strings.HasPrefix(text, "\x1b(B") {
		return len("\x1b(B")
	}
	// A copied colour often has its escape spelt out, or lost.
	for _, start := range [...]string{"[", "^[[", `\x1b[`, `\033[`, "␛[", "\ufffd["} {
		if rest, ok := strings.CutPrefix(text, start); ok && StartsWith(rest, IsDigit) {
			if rest = Skip(rest, func(c byte) bool { return IsDigit(c) || c == ';' }); strings.HasPrefix(rest, "m") {
				return len(text) - len(rest) + len("m")
			}
		}
	}
	return 0
}
