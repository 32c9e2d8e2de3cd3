package text

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The widths that a terminal may have. Shorter lines of one length are a coincidence.
const (
	narrowest = 40
	widest    = 1000
)

// lastUnbroken is where a batch can end without parting the pieces of a wrapped line.
func lastUnbroken(batch []Line) int {
	const mostPieces = 100
	end := max(0, len(batch)-1)
	if edge := edgeOf(batch); edge > 0 {
		for end > max(0, len(batch)-mostPieces) && width(batch[end-1].Whole) == edge {
			end--
		}
	}
	return end
}

func width(line string) int {
	ascii := 0
	for ascii+8 <= len(line) && Word(line, ascii)&highBits == 0 {
		ascii += 8
	}
	return ascii + utf8.RuneCountInString(line[ascii:])
}

// edgeOf is the width of the widest line, or 0 if that is no terminal's.
func edgeOf(lines []Line) int {
	edge := 0
	for i := range lines {
		if len(lines[i].Whole) > edge {
			if edge = max(edge, width(Clip(lines[i].Whole, 4*widest+4))); edge > widest {
				return 0
			}
		}
	}
	if edge < narrowest {
		return 0
	}
	return edge
}

// unwrap joins the lines that a terminal broke at its edge. Any text has a widest
// line, so it takes a break in the middle of something to show that one did.
func unwrap(lines []Line, known Vocabulary) []Line {
	edge := edgeOf(lines)
	breaks := findBreaks(lines, edge, known)
	if breaks == nil {
		return lines
	}
	whole := lines[:0]
	for i := 0; i < len(lines); i++ {
		line, pieces := lines[i], []string{lines[i].Whole}
		for ; len(breaks) > 0 && breaks[0] == i; breaks, i = breaks[1:], i+1 {
			pieces, line.Ended = append(pieces, lines[i+1].Whole), lines[i+1].Ended
		}
		if len(pieces) > 1 {
			line.Whole, line.Shape = strings.Join(pieces, ""), nil
		}
		whole = append(whole, line)
	}
	return whole
}

// findBreaks lists the lines that go on in the next, or is nil if nothing shows that any does.
func findBreaks(lines []Line, edge int, known Vocabulary) []int {
	var breaks, withRows []int
	isProven, isOfTable, joined := false, false, ""
	for i := 0; edge > 0 && i+1 < len(lines); i++ {
		line, next := lines[i].Whole, lines[i+1].Whole
		if len(line) < edge || width(line) != edge || startsAfresh(&lines[i+1]) {
			joined = ""
			continue
		}
		isFirst, isLog := joined == "", joined == "" && beginAlike(line, next)
		joined, withRows = Clip(joined, 4*widest)+line, append(withRows, i)
		isOfTable = isOfTable || breaksRow(joined, next)
		shows := !isLog && (breaksWord(joined, next, known) || breaksNumber(joined, next, known) || breaksString(joined, next))
		if !shows && (isLog || isWholeRow(line, next) || isFirst && haveSameColumns(line, next)) {
			joined = ""
			continue
		}
		breaks, isProven = append(breaks, i), isProven || shows
	}
	switch {
	case isOfTable: // Its rows are all as long, so each was broken, even at a border.
		return withRows
	case isProven:
		return breaks
	}
	return nil
}

// startsAfresh reports whether a line begins as only one of its own does: with
// nothing or a timestamp, or as one of MLPerf's percentiles.
func startsAfresh(line *Line) bool {
	word, rest := firstWord(line.Whole)
	mayBeCutRank := !line.Ended && strings.Trim(word, "0123456789.") == "" && strings.HasPrefix("percentile", rest)
	return line.Whole == "" || timestamp(line.Whole, word, rest) > 0 || strings.HasPrefix(rest, "percentile") || mayBeCutRank
}

func isWholeRow(line, next string) bool {
	row := strings.TrimSpace(line)
	return strings.HasSuffix(row, "|") && (strings.HasPrefix(next, "|") || strings.Count(row, "|") > 2)
}

func beginAlike(line, next string) bool {
	const shortest = 4
	return len(next) >= shortest && !IsBlank(next[0]) && strings.HasPrefix(line, next[:shortest])
}

func haveSameColumns(line, next string) bool {
	isData := strings.ContainsAny(line, "{=(") || strings.Contains(line, ": ") || strings.Contains(line, `":`)
	return !isData && slices.ContainsFunc([]string{",", ";", "\t"}, func(delimiter string) bool {
		return strings.Contains(line, delimiter) && strings.Count(line, delimiter) == strings.Count(next, delimiter)
	})
}

// breaksWord finds the halves of a word that a reader knows, or of a key as Python or Rust prints it.
func breaksWord(line, next string, known Vocabulary) bool {
	left, right := trailing(line, IsLetter), Leading(next, IsLetter)
	if left == "" || right == "" {
		return false
	}
	isKey := strings.HasPrefix(next[len(right):], "=") && strings.Contains(line, "=") && !strings.HasSuffix(line, "="+left)
	isInBraces := strings.Contains(line, " { ") && strings.Count(line, "{") > strings.Count(line, "}")
	isKey = isKey || isInBraces && strings.HasPrefix(next[len(right):], ": ") && strings.HasSuffix(line, ", "+left)
	return known.Has(left+right) || isKey && (right[0] == '_' || strings.HasSuffix(left, "_") || !known.Has(left) && !known.Has(right))
}

// breaksNumber finds the halves of a number that has a label before it, or a unit after it.
func breaksNumber(line, next string, known Vocabulary) bool {
	isOfNumber := func(c byte) bool { return IsDigit(c) || c == '.' }
	left, right := trailing(line, isOfNumber), Leading(next, isOfNumber)
	if left == "" || right == "" || Numeral(left+right) != left+right || strings.Count(left+right, ".") > 1 {
		return false
	}
	label, after := strings.TrimRight(line[:len(line)-len(left)], " "), next[len(right):]
	if strings.HasSuffix(label, ",") && after == "" || strings.HasSuffix(label, "[") && strings.HasPrefix(after, "]") {
		return true
	}
	if strings.HasSuffix(label, "=") || strings.HasSuffix(label, ":") && trailing(label[:len(label)-1], IsDigit) == "" {
		if after == "" || after[0] == ' ' && strings.Contains(after, "=") || WrapsOn(next) {
			return true
		}
	}
	return known.Has(Leading(strings.TrimPrefix(after, " "), IsLetter))
}

func breaksString(line, next string) bool {
	isOpen := func(quote string) bool {
		return strings.Contains(line, quote+":") && (strings.Count(line, quote)-strings.Count(line, `\`+quote))%2 == 1
	}
	isKeyApart := strings.HasSuffix(line, `"`) && next[0] == ':'
	isInCell := line[0] == '"' && strings.Contains(line, `","`) && strings.Count(line, `"`)%2 == 1 && strings.HasSuffix(next, `"`)
	return next[0] != '{' && (isKeyApart || isInCell || isOpen(`"`) || !strings.Contains(line, `":`) && strings.Contains(line, "{'") && isOpen("'"))
}

// breaksRow finds the pieces of a row between bars. The rule under a header is no piece of it.
func breaksRow(line, next string) bool {
	if line[0] != '|' || strings.Count(line, "|") < 2 || !strings.HasSuffix(next, "|") {
		return false
	}
	isUnderlined := strings.Contains(next, "--") && IsRule(next) && !IsRule(line)
	return next[0] != '|' || !strings.HasSuffix(strings.TrimSpace(line), "|") && len(next) < len(line) && !isUnderlined
}

// WrapsOn reports whether a line begins with more digits of a number that ended
// the one before: they are all that it holds, or end as a value in JSON does.
func WrapsOn(next string) bool {
	more := Leading(Clip(next, maxNumeral), func(c byte) bool { return IsDigit(c) || c == '.' })
	if strings.Trim(more, ".") == "" {
		return false
	}
	after := Skip(Clip(next[len(more):], maxGap), IsBlank)
	return after == "" || after[0] == '\n' || after[0] == '}' || after[0] == ',' && !StartsWith(after[1:], IsDigit)
}
