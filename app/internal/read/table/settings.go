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
	settingWords     = strings.Fields("model provider backend engine scenario dataset device gpu quant quantization config variant " +
		"precision dtype build version context ctx temperature maxtokens threads tp experiment workload runid")
	measuredWords = strings.Fields("util utilization mem memory power temp usage time ms tokens achieved actual")
)

// wordsOf splits "maxConcurrency" or "qps_target", and adds each pair of neighbours as one word.
func wordsOf(header string) []string {
	var spaced strings.Builder
	for i := range len(header) {
		if i > 0 && text.IsUpper(header[i]) && header[i-1] >= 'a' {
			spaced.WriteByte(' ')
		}
		spaced.WriteByte(header[i])
	}
	words := strings.FieldsFunc(strings.ToLower(spaced.String()), func(r rune) bool { return !unicode.IsLetter(r) })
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
	case name == "maxtokens", name == "runid", name == "modelid":
		return alias{role: settingRole}
	case name == "rate", name == "load", name == "batch":
		return alias{role: loadRole, vague: true}
	case mentions(words, measuredWords), finding.IsPrivate(header):
	case mentions(words, concurrencyWords), mentions(words, rateWords), mentions(words, loadWords):
		return alias{role: loadRole}
	case mentions(words, settingWords):
		return alias{role: settingRole}
	}
	return alias{}
}

// settingName is the common name of a setting, if it has one. An id has none at all.
func (h heading) settingName() string {
	switch words, name := wordsOf(h.header), compact(h.header); {
	case mentions(words, concurrencyWords):
		return finding.Concurrency
	case mentions(words, rateWords):
		return finding.RequestRate
	case name == "runid":
		return ""
	case name == "modelname" || name == "modelid":
		return finding.Model
	case slices.Contains([]string{finding.Model, finding.Backend, finding.Build, finding.Device, finding.Context, finding.Dataset}, name):
		return name
	}
	return h.header
}
