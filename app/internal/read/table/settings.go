package table

import (
	"slices"
	"strings"
	"unicode"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
)

// The words that make a column a setting. A table may hold anything, so only these go into a link.
var (
	concurrencyWords = strings.Fields("concurrency concurrent users vus clients parallel parallelism workers streams")
	rateWords        = strings.Fields("qps rps requestrate reqrate arrivalrate targetrate")
	loadWords        = strings.Fields("batchsize loadlevel")
	modelWords       = strings.Fields("modelo modèle modele modell modello модель 模型 モデル 모델")
	settingWords     = strings.Fields("model provider backend engine scenario dataset device gpu quant quantization config variant " +
		"precision dtype build version context ctx temperature maxtokens threads tp experiment workload runid")
	measuredWords = strings.Fields("util utilization mem memory vram power temp usage time ms tokens achieved actual")
)

// plainWords splits "maxConcurrency", "ttft_p50" or "tok/s", in which the slash is "per".
func plainWords(header string) []string {
	var spaced strings.Builder
	for i := range len(header) {
		if i > 0 && text.IsUpper(header[i]) && (header[i-1] >= 'a' || text.IsDigit(header[i-1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteByte(header[i])
	}
	lower := strings.ToLower(strings.ReplaceAll(spaced.String(), "/", " per "))
	return strings.FieldsFunc(lower, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// wordsOf gives a header's words without their digits, and each pair of neighbours as one word.
func wordsOf(header string) []string {
	words := plainWords(header)
	for i := range words {
		words[i] = strings.Trim(words[i], "0123456789")
	}
	for i := range max(0, len(words)-1) {
		words = append(words, words[i]+words[i+1])
	}
	return words
}

func mentions(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// settingNamed gives a vague load for a name that may as well be a measured figure's.
func settingNamed(header string) alias {
	const longest = 40
	switch words, name := wordsOf(text.Clip(header, longest)), compact(header); {
	case len(header) > longest:
	case name == "maxtokens", name == "runid", name == "modelid", slices.Contains(modelWords, name):
		return alias{settingRole, clearRank}
	case name == "rate", name == "load", name == "batch":
		return alias{loadRole, vagueRank}
	case mentions(words, measuredWords), finding.IsPrivate(header):
	case mentions(words, concurrencyWords), mentions(words, rateWords), mentions(words, loadWords):
		return alias{loadRole, clearRank}
	case mentions(words, settingWords):
		return alias{settingRole, clearRank}
	}
	return alias{}
}

// settingName is the common name of a setting, if it has one. An id has none at all.
func (h heading) settingName() string {
	switch words, name := wordsOf(h.header), compact(h.header); {
	case h.setting != "":
		return h.setting
	case mentions(words, concurrencyWords):
		return finding.Concurrency
	case mentions(words, rateWords):
		return finding.RequestRate
	case name == "runid" && !h.isSplit:
		return ""
	case name == "modelname" || name == "providedmodelname" || name == "modelid" || slices.Contains(modelWords, name):
		return finding.Model
	case slices.Contains([]string{finding.Model, finding.Backend, finding.Build, finding.Device, finding.Context, finding.Dataset}, name):
		return name
	}
	return h.header
}
