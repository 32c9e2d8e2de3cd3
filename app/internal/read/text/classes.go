package text

// IsDigit reports whether c is 0 to 9.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// IsUpper reports whether c is A to Z.
func IsUpper(c byte) bool { return c-'A' < 26 }

// IsLetter counts the underscore too.
func IsLetter(c byte) bool { return c|' '-'a' < 26 || c == '_' }

// IsName reports whether c may stand in a name.
func IsName(c byte) bool { return IsLetter(c) || IsDigit(c) }

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

func isSpace(c byte) bool { return IsBlank(c) || c == '\n' }
func isInk(c byte) bool   { return !isSpace(c) }

func lower(c byte) byte {
	if IsUpper(c) {
		return c | ' '
	}
	return c
}

// Leading is the longest start of text whose bytes are all of a class.
func Leading(text string, is func(byte) bool) string {
	n := 0
	for n < len(text) && is(text[n]) {
		n++
	}
	return text[:n]
}

func trailing(text string, is func(byte) bool) string {
	n := len(text)
	for n > 0 && is(text[n-1]) {
		n--
	}
	return text[n:]
}

// Skip is what follows [Leading].
func Skip(text string, is func(byte) bool) string { return text[len(Leading(text, is)):] }

// StartsWith reports whether the first byte is of a class.
func StartsWith(text string, is func(byte) bool) bool { return text != "" && is(text[0]) }

// Clip bounds a look ahead, which keeps scanning linear.
func Clip(text string, length int) string { return text[:min(len(text), length)] }
