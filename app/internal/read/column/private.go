package column

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A link is written to the address bar unasked, and exports get posted. This file says what must be in neither.

// privateForms are those of an address, a folder or a credential, anywhere in some text.
var privateForms = sync.OnceValue(func() *regexp.Regexp {
	const (
		start = `(?:^|[\s"'(=,@\[])`
		end   = `(?:$|[\s"'),:/\]])`
	)
	return regexp.MustCompile(strings.Join([]string{
		`://`,
		`[\w.+-]@[\w-]+\.[a-zA-Z]`,                        // an e-mail address
		start + `\d{1,3}(?:\.\d{1,3}){3}` + end,           // IPv4
		start + `[\da-f]*::[\da-f:]+` + end,               // IPv6, shortened
		`(?:[\da-f]{1,4}:){7}[\da-f]`,                     // and in full
		`(?i:localhost)|\bip-\d+-\d+-\d+-\d+`,             // hosts,
		start + `[a-z][\w.-]*:\d{4,5}(?:$|/)`,             // with a port,
		start + `(?:[\w-]+\.)+(?i:` + domains + `)` + end, // or in a domain
		start + `(?:~|\.\.?)?/[\w.]+`,                     // folders
		`[\w:.]\\[\w.]`,
		`(?i:bearer|basic) \S{6}`,
		`(?i:key|token|secret|password)["']?\s*[=:]\s*["']?[^\s\d]`,
		`\b(?:sk|pk|xai|nvapi|glpat|xox.)-[\w-]{4}|\b(?:hf|gsk|gh.|r8)_[a-z]*[A-Z\d]\w{3}|\b(?:AKIA|AIza|eyJ)\w{8}`,
	}, "|"))
})

// domains leaves out those that tools have in their names, as llama.cpp and mistral.rs do.
const domains = "com|net|org|edu|gov|io|co|dev|app|cloud|xyz|local|localdomain|internal|intra|lan|corp|home|svc|example|test|" +
	"cn|de|fr|jp|kr|ru|uk|eu|br|nl|ch|ca|au|us"

// LooksPrivate reports whether text has what looks like a host, an address, a folder or a credential.
func LooksPrivate(text string) bool {
	if _, isNumber := readPlain(text); isNumber {
		return false
	}
	return hasPrivateForm(text)
}

var hasPrivateForm = remembering(func(text string) bool {
	return privateForms().MatchString(text) || hasRandomWord(text) || isLongHost(text) || hasLogin(text)
})

var (
	atSign   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w./-]+)@([\w-]+)`) })
	revision = sync.OnceValue(func() *regexp.Regexp {
		// A hash of 12 digits is left out, as that is a container's name.
		return regexp.MustCompile(`^(?:latest|head|nightly|sha256|[vb]\d+|[\da-f]{7,11}|[\da-f]{40})$`)
	})
)

// hasLogin finds "me@box". The sign also says at which load or revision something was tested.
func hasLogin(text string) bool {
	for _, sides := range atSign().FindAllStringSubmatch(strings.ToLower(text), -1) {
		if mayBeUser(sides[1]) && mayBeHost(sides[2]) {
			return true
		}
	}
	return false
}

// mayBeUser rules out a model, a measure and a test such as "pp512".
func mayBeUser(word string) bool {
	stem, m := stemOf(word), Read(word)
	isTest := stem != word && (isIn("pp tg", stem) || Counted(stem) != "" && stem != "user")
	isModel := strings.Contains(word, "/") || IsModelFamily(stem, "")
	return stem != "" && !isTest && !isModel && (!m.IsMeasure() || !m.IsSure())
}

// mayBeHost rules out an amount, a revision, a quantisation and a load such as "c8".
func mayBeHost(word string) bool {
	const containerName = 12
	stem := stemOf(word)
	if stem == "" {
		return len(word) == containerName
	}
	number := word[len(stem):]
	isNumbered := number != "" && strings.Trim(number, "0123456789k") == ""
	isLoad := isNumbered && (stem == "d" || Counted(stem) != "")
	isQuant := number != "" && IsQuant(stem)
	return !isLoad && !isQuant && !MarksBaseline(word) && !revision().MatchString(word)
}

// stemOf gives the letters that a word starts with.
func stemOf(word string) string {
	return word[:len(word)-len(strings.TrimLeftFunc(word, unicode.IsLetter))]
}

// hasRandomWord finds a long run of digits and letters of both cases, as keys have. A commit has one case.
func hasRandomWord(text string) bool {
	const shortest = 24
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isInWord(r) }) {
		has := func(class func(rune) bool) bool { return strings.ContainsFunc(part, class) }
		if len(part) >= shortest && has(unicode.IsDigit) && has(unicode.IsUpper) && has(unicode.IsLower) {
			return true
		}
	}
	return false
}

var longHost = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[a-z][a-z\d-]*\.){2,}[a-z]{2,}(?:$|[:/])`)
})

// isLongHost finds a name of three parts or more, in any domain.
func isLongHost(text string) bool { return longHost().MatchString(text) && !IsFileName(text) }

// IsFileName reports whether text ends as the files of models, datasets and results do.
func IsFileName(text string) bool {
	extension := text[strings.LastIndexByte(text, '.')+1:]
	return extension != text && isIn("gguf bin safetensors onnx json jsonl csv txt log md parquet yaml yml py sh", extension)
}

// IsPrivate reports whether a setting must stay out of links and exports, by its name or by its text.
func IsPrivate(name, text string) bool {
	if IsBlank(text) || Says(text) == SaysYes || Says(text) == SaysNo {
		return false
	}
	if LooksPrivate(text) {
		return true
	}
	const longestAmount = len("1000000")
	isAmount := ReadCell(text).Numeral != "" && len(text) <= longestAmount
	words, m := Words(name), Read(name)
	switch {
	case hasSecretPart(name, isAmount):
		return true
	case len(words) > 0 && isIn(privateWords, words[len(words)-1]):
		return !isAmount || words[len(words)-1] == "port"
	case isAmount:
		return false
	case len(words) > 0 && isText(words[len(words)-1]):
		return true
	}
	isNaming := m.isOneOf(Subject, Condition) && m.IsSure() && m.Setting != Context
	return !isNaming && IsProse(text)
}

func isText(word string) bool {
	return Read(word).Of == Text || isIn("output reply answer", word)
}

// hasSecretPart finds "HF_TOKEN" and "apikey". An amount under "max_tokens" is a count.
func hasSecretPart(name string, isAmount bool) bool {
	name = strings.ReplaceAll(Compact(name), "tokeniz", "")
	for part := range strings.FieldsSeq(secretParts) {
		if strings.Contains(name, part) && (part != "token" || !isAmount) {
			return true
		}
	}
	return false
}

// IsProse finds a sentence, which may be a prompt or a reply. The names of devices and models have few plain words.
func IsProse(text string) bool {
	const fewestWords, fewestPlain, fewestUnspaced = 5, 3, 12
	words, plain, unspaced := strings.Fields(text), 0, 0
	for _, w := range words {
		if first, _ := utf8.DecodeRuneInString(w); unicode.IsLower(first) && !strings.ContainsAny(w, "0123456789_=-") {
			plain++
		}
	}
	for _, r := range text {
		if isUnspaced(r) {
			unspaced++
		}
	}
	isQuestion := len(words) > 1 && strings.HasSuffix(text, "?") || strings.ContainsAny(text, "。？")
	return len(words) >= fewestWords && plain >= fewestPlain || unspaced >= fewestUnspaced || isQuestion
}

// NamesAccess finds the settings that say where a server is found and who is let in: a port, a host, a key.
func NamesAccess(name string) bool {
	words := Words(name)
	return len(words) > 0 && isIn(accessWords, words[len(words)-1])
}
