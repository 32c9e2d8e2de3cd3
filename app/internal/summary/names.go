package summary

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
)

// An origin is a place that results come from, with the words that may name them.
type origin struct {
	words []word
	items []*Item
}

// nameItems names each result by its label, or by what sets its path and its heading
// apart from the others'. With byFile, dates and run numbers count too.
func nameItems(items []*Item, x Axis, byFile bool) map[*Item]string {
	origins := originsOf(items)
	if !byFile {
		dropSpellings(origins, x.of)
		dropSpellings(origins, func(it *Item) float64 { return numberIn(it.setting("num_prompts")) })
		for _, o := range origins {
			o.words = withoutRunNumbers(withoutMoments(o.words))
			if o.items[0].kind == OfTests {
				o.words = slices.DeleteFunc(o.words, spellsTest)
			}
		}
		dropCounters(origins)
	}
	dropShared(origins, slices.ContainsFunc(items, func(it *Item) bool { return it.Source.Path == "" && len(it.Result.Headings) == 0 }))

	names := make(map[*Item]string, len(items))
	for _, o := range origins {
		name := shorten(spell(o.words))
		for _, it := range o.items {
			names[it] = name
		}
	}
	for _, it := range items {
		if label := strings.TrimSpace(result.Plain(it.Result.Label)); label != "" && (!byFile || it.Source.Path == "") {
			names[it] = label
		}
	}
	return names
}

func originsOf(items []*Item) (origins []*origin) {
	type place struct {
		source  *Source
		heading string
	}
	var paths []string
	byPlace, headings := map[place]*origin{}, map[*Source]int{}
	for _, it := range items {
		at := place{it.Source, strings.Join(it.Result.Headings, " ")}
		if at.source.Path == "" && at.heading == "" {
			continue
		}
		if byPlace[at] == nil {
			byPlace[at] = &origin{}
			origins, paths, headings[at.source] = append(origins, byPlace[at]), append(paths, at.source.Path), headings[at.source]+1
		}
		byPlace[at].items = append(byPlace[at].items, it)
	}
	folder := SharedFolder(paths)
	for _, o := range origins {
		first := o.items[0]
		file := withoutExtension(strings.TrimPrefix(first.Source.Path, folder))
		o.words = wordsIn(file, inPaths)
		if file == "" || headings[first.Source] > 1 { // A file's only heading says less than its name.
			for _, w := range wordsIn(strings.Join(first.Result.Headings, " "), inHeadings) {
				w.at = len(o.words) + 1
				o.words = append(o.words, w)
			}
		}
	}
	return origins
}

// SharedFolder is the folder that all paths start with, up to its last "/". Empty paths do not count.
func SharedFolder(paths []string) (folder string) {
	isFirst := true
	for _, file := range paths {
		if isFirst && file != "" {
			folder, _ = path.Split(file)
			isFirst = false
		}
		for file != "" && !strings.HasPrefix(file, folder) {
			folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
		}
	}
	return folder
}

// spellsTest finds the words that part a benchmark's files for the prompt from those for generation.
func spellsTest(w word) bool {
	stem, _, after := w.parts()
	return after == "" && slices.Contains([]string{"pp", "tg", "prefill", "prompt", "generation", "gen", "decode"}, stem)
}

// dropSpellings drops the word that spells an amount, such as the "c2" of "tp2-c2".
// It does so if the words of that form ("c" and a number) take several numbers, and each is its result's amount.
func dropSpellings(origins []*origin, amountOf func(*Item) float64) {
	type evidence struct {
		amounts map[float64]bool
		isWrong bool
	}
	forms, amounts := map[string]*evidence{}, make([]float64, len(origins))
	for i, o := range origins {
		amounts[i] = amountOf(o.items[0])
		if math.IsNaN(amounts[i]) || slices.ContainsFunc(o.items, func(it *Item) bool { return amountOf(it) != amounts[i] }) {
			amounts[i] = math.NaN()
			continue
		}
		isRight := map[string]bool{}
		for at := range o.words {
			if form, spells := formOf(o.words, at, amounts[i]); form != "" {
				isRight[form] = isRight[form] || spells
			}
		}
		for form, right := range isRight {
			if forms[form] == nil {
				forms[form] = &evidence{amounts: map[float64]bool{}}
			}
			forms[form].amounts[amounts[i]], forms[form].isWrong = true, forms[form].isWrong || !right
		}
	}
	for i, o := range origins {
		var kept []word
		for at, w := range o.words {
			if form, spells := formOf(o.words, at, amounts[i]); !spells || forms[form].isWrong || len(forms[form].amounts) < 2 {
				kept = append(kept, w)
			}
		}
		o.words = kept
	}
}

// formOf gives a word without its number, or for a bare number, the word before it.
func formOf(words []word, at int, amount float64) (form string, spells bool) {
	before, number, after := words[at].parts()
	if number == "" {
		return "", false
	}
	value := numberIn(number)
	if rest, inThousands := strings.CutPrefix(after, "k"); inThousands && (value*1000 == amount || value*1024 == amount) {
		value, after = amount, rest
	}
	if before+after == "" && at > 0 {
		before = strings.TrimRight(words[at-1].key(), "0123456789") + " "
	}
	return before + "#" + after, value == amount
}

// dropCounters drops the last word of names that only count up in it: a-1, a-2, a-3.
func dropCounters(origins []*origin) {
	const fewest = 3 // Two may well be sizes.
	counted := map[string][]*origin{}
	for _, o := range origins {
		if last := len(o.words) - 1; last >= 0 && isDigits(strings.TrimPrefix(o.words[last].key(), "r"), 1, 2, 3) {
			stem := spell(o.words[:last])
			counted[stem] = append(counted[stem], o)
		}
	}
	for _, alike := range counted {
		var numbers []int
		for _, o := range alike {
			number, _ := strconv.Atoi(strings.TrimPrefix(o.words[len(o.words)-1].key(), "r"))
			numbers = append(numbers, number)
		}
		slices.Sort(numbers)
		if numbers = slices.Compact(numbers); len(numbers) < fewest || numbers[0] > 1 || numbers[len(numbers)-1]-numbers[0] >= len(numbers) {
			continue
		}
		for _, o := range alike {
			o.words = o.words[:len(o.words)-1]
		}
	}
}

// dropShared drops the words that all have. Beside results from elsewhere, a lone name stays.
func dropShared(origins []*origin, hasOthers bool) {
	if len(origins) == 0 {
		return
	}
	shared := map[string]bool{}
	for _, w := range origins[0].words {
		shared[w.key()] = !slices.ContainsFunc(origins, func(o *origin) bool {
			return !slices.ContainsFunc(o.words, func(other word) bool { return other.key() == w.key() })
		})
	}
	isOwn := func(w word) bool { return !shared[w.key()] }
	if hasOthers && !slices.ContainsFunc(origins, func(o *origin) bool { return slices.ContainsFunc(o.words, isOwn) }) {
		return
	}
	// "rocm-7" beside "rocm-7-patched" would have no name, so both keep that much.
	for _, part := range []func(*origin) []word{(*origin).firstFolder, func(o *origin) []word { return o.words }} {
		named := slices.IndexFunc(origins, func(o *origin) bool { return slices.ContainsFunc(part(o), isOwn) })
		if named < 0 || !slices.ContainsFunc(origins, func(o *origin) bool { return part(o) != nil && !slices.ContainsFunc(part(o), isOwn) }) {
			continue
		}
		words := origins[named].words
		for _, w := range slices.Backward(words[:slices.IndexFunc(words, isOwn)]) {
			if shared[w.key()] = false; !isNumber(w) {
				break
			}
		}
	}
	for _, o := range origins { // A bare number needs the word that says what it counts.
		if at := slices.IndexFunc(o.words, isOwn); at > 0 && o.words[at].joint != "/" && !slices.ContainsFunc(o.words, func(w word) bool { return isOwn(w) && !isNumber(w) }) {
			shared[o.words[at-1].key()] = false
		}
	}
	for _, o := range origins {
		o.words = slices.DeleteFunc(o.words, func(w word) bool { return !isOwn(w) })
	}
}

func isNumber(w word) bool { return quantity.Decimal(w.text).Known() }

// firstFolder gives its words, or nil if there is none.
func (o *origin) firstFolder() []word {
	if end := slices.IndexFunc(o.words, func(w word) bool { return strings.Contains(w.joint, "/") }); end > 0 {
		return o.words[:end]
	}
	return nil
}
