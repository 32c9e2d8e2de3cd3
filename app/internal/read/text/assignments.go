package text

import "strings"

// An Assignment is a "key = value" that has its line to itself, or shares it only with others.
type Assignment struct {
	Key, Value string
	// IsDoubtful marks one that may be a model's.
	IsDoubtful bool
}

// assignmentsIn reads "request rate = 2" and "TP=2 USERS=16". It gives nil for other text, code and a log's pairs.
func assignmentsIn(text string, isDoubtful bool) (all []Assignment) {
	const longest = 200
	if len(text) > longest || !StartsWith(text, IsLetter) {
		return nil
	}
	text = strings.TrimPrefix(text, "export ")
	pairs := []string{text}
	if strings.Count(text, "=") > 1 {
		pairs = strings.Split(text, ",")
		if len(pairs) == 1 {
			pairs = strings.Fields(text)
		}
	}
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		if !strings.HasSuffix(key, " ") { // A shell's quotes. With spaces round the sign, they are a program's.
			value = strings.Trim(value, `"'`)
		}
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		if !isKey(key) || !isPlainValue(value) {
			return nil
		}
		all = append(all, Assignment{Key: key, Value: value, IsDoubtful: isDoubtful})
	}
	return all
}

func isKey(key string) bool {
	const mostWords = 3
	isOfKey := func(c byte) bool { return IsName(c) || c == '-' || c == ' ' }
	isName := StartsWith(key, IsLetter) && Skip(key, isOfKey) == ""
	return isName && strings.Count(key, " ") < mostWords && !strings.Contains(key, " -")
}

func isPlainValue(value string) bool {
	isTimeOfDay := isClock(Leading(value, isOfMoment))
	isCode := strings.ContainsAny(value, `="'()[]{}<>|,;$`) || strings.Contains(value, " -")
	endsSentence := strings.HasSuffix(value, ".")
	return value != "" && !isCode && !isTimeOfDay && !endsSentence
}

// announcedLoad reads what a script says before a run: "Testing with concurrency: 8". It gives that as an assignment, or "".
// A tool's own report pads its lines, and gives a measured concurrency with decimals.
func announcedLoad(text string) string {
	const key = "concurrency"
	text = strings.TrimRight(text, ". ")
	count := trailing(text, IsDigit)
	label := strings.TrimRight(strings.TrimSuffix(text, count), ":= ")
	isAnnounced := count != "" && len(label) >= len(key) && strings.EqualFold(label[len(label)-len(key):], key)
	if !isAnnounced || strings.Contains(text, "  ") || startsUp(text) {
		return ""
	}
	return key + " = " + count
}
