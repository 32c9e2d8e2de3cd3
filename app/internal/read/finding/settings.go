package finding

import (
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
)

// The names that settings have whichever tool wrote them.
const (
	Model       = "model"
	Backend     = "backend"
	Build       = "build"
	Device      = "device"
	Concurrency = "concurrency"
	RequestRate = "request_rate"
	Context     = "context"
	Dataset     = "dataset"
)

// These keep a link short. They are in bytes.
const (
	longestSetting = 80
	allSettings    = 1900
)

// Setting records how the result was run. The first text given for a name stands.
// Settings travel in links, so an address is left out, and so is a path's folder.
func (f *Finding) Setting(name, written string) {
	value := strings.TrimSpace(withoutFolder(clean(written)))
	if value == "" || text.IsNull(value) || isAddress(value) {
		return
	}
	name = shorten(strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(clean(name), ":", " "), ";", " ")))
	if name == "" || f.Settings.Get(name) != "" || len(f.Settings.Spell("")) > allSettings-2*longestSetting {
		return
	}
	if value == "True" || value == "False" {
		value = strings.ToLower(value)
	}
	if whole, isFloat := strings.CutSuffix(value, ".0"); isFloat && text.Skip(whole, text.IsDigit) == "" && whole != "" {
		value = whole
	}
	f.Settings = append(f.Settings, result.Setting{Name: name, Text: shorten(strings.ReplaceAll(value, ";", ","))})
}

func clean(written string) string {
	return strings.TrimSpace(result.Plain(strings.ToValidUTF8(text.Unescape(written), "")))
}

// shorten keeps both ends, as models' names differ in either. It also copies the
// text, which would otherwise pin the input's buffer.
func shorten(words string) string {
	if len(words) <= longestSetting {
		return strings.Clone(words)
	}
	const end = (longestSetting - len("…")) / 2
	return strings.ToValidUTF8(words[:end]+"…"+words[len(words)-end:], "")
}

// withoutFolder leaves a hub's "owner/name" as it is.
func withoutFolder(value string) string {
	isPath := strings.IndexAny(value, "/~.") == 0 && strings.Contains(value, "/") || strings.Contains(value, `\`) ||
		strings.HasSuffix(value, ".gguf") || strings.Count(value, "/") > 1 && !strings.Contains(value, " ") && strings.ContainsFunc(value, func(r rune) bool { return r >= 'A' })
	if !isPath || strings.Contains(value, "://") {
		return value
	}
	if _, cached, ok := strings.Cut(value, "models--"); ok && !strings.HasSuffix(value, ".gguf") { // Hugging Face's cache ends in a hash.
		return strings.Replace(text.Leading(cached, func(c byte) bool { return c != '/' && c != '\\' }), "--", "/", 1)
	}
	value = strings.TrimRight(value, `/\`)
	return value[strings.LastIndexAny(value, `/\`)+1:]
}

func isAddress(value string) bool {
	return strings.Contains(value, "://") || strings.HasPrefix(value, "localhost") ||
		strings.Count(value, ".") == 3 && strings.Trim(value, "0123456789.:") == ""
}

// private has the words of keys that may hold a host, a secret, a person, an id or a date.
var private = strings.Fields("host hostname url uri ip port address endpoint key secret password auth user username email " +
	"command cmd cli args path dir file filename id uuid date time timestamp text message")

// OwnSettings records those of a block's plain values that pass for settings, each
// under its own name. isMeasured picks out the ones that the tool measured.
func (f *Finding) OwnSettings(b *text.Block, isMeasured func(name string) bool) {
	for _, field := range b.Fields {
		if field.Child == nil && !field.Unsure && !IsPrivate(field.Name) && !IsRunCounter(field.Name) && !isMeasured(strings.ToLower(field.Name)) &&
			len(field.Text) <= longestSetting {
			f.Setting(field.Name, field.Text)
		}
	}
}

// IsRunCounter finds "run_number" and "trial". Runs that differ only in that are repeats.
func IsRunCounter(name string) bool {
	for _, noun := range [...]string{"run", "trial", "repetition", "repeat", "rep", "iteration", "iter", "round", "attempt"} {
		if rest, ok := strings.CutPrefix(strings.ToLower(name), noun); ok &&
			slices.Contains([]string{"", "number", "num", "no", "index", "idx"}, strings.TrimLeft(rest, "_- ")) {
			return true
		}
	}
	return false
}

// IsPrivate reports whether what stands under a name must stay out of links.
func IsPrivate(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
	if len(words) == 0 {
		return true
	}
	last := words[len(words)-1]
	return slices.Contains(private, last) || slices.Contains([]string{"prompt", "token", "apikey", "servers", "reply", "response"}, last)
}

// Entitle adds a part to the title, if there is a value for it.
func (f *Finding) Entitle(label, written string) {
	if value := clean(written); value != "" && !text.IsNull(value) {
		f.Title = strings.TrimPrefix(f.Title+", "+strings.TrimSpace(label+" "+shorten(value)), ", ")
	}
}

// NameModel records the model as a setting, and in the title.
func (f *Finding) NameModel(written string) {
	f.Setting(Model, written)
	f.Entitle("", written)
}

// NameLoad records the concurrency or the request rate as a setting, and in the title.
func (f *Finding) NameLoad(name, written string) {
	if load := text.ParseNumber(written); load.Known() {
		f.Setting(name, load.Write(quantity.Kind{}))
		f.Entitle(strings.ReplaceAll(name, "_", " "), written)
	} else if name == RequestRate && strings.HasPrefix(strings.ToLower(written), "inf") {
		f.Setting(name, "inf")
	}
}
