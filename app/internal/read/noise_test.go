package read

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// noises are the ways in which text changes on its way here. None may change a
// result. One that does not apply to a text returns it as it is.
var noises = map[string]func(string) string{
	"text around": func(s string) string {
		return "Hi, it's slow (on my \"new\" GPU [24 GB:\n\n" + s + "\n\nIs 30 tokens normal? {thanks\n"
	},
	"fence":            func(s string) string { return "```text\n" + s + "\n```" },
	"quote":            prefix("> > "),
	"indent":           prefix("\t  "),
	"ISO time":         prefix("2026-03-04T05:06:07.123456789Z "),
	"date, level":      prefix("2026-03-04 05:06:07,123 INFO "),
	"bracket time":     prefix("[2026-03-04 05:06:07] "),
	"time and bar":     prefix("2026-03-04 05:06:07 | "),
	"time and tab":     prefix("2026-03-04T05:06:07.123Z\t"),
	"time and zone":    prefix("3/4/2026, 5:06:07 PM UTC "),
	"uptime":           prefix("[  123.456789] "),
	"glog":             prefix("I0304 05:06:07.123456 12 main.py:12] "),
	"file and line":    prefix("INFO 03-04 05:06:07 metrics.py:12] "),
	"PM2":              prefix("0|server  | "),
	"MPI":              prefix("[1,0]<stdout>:"),
	"Slurm":            prefix("0: "),
	"journal":          prefix("Mar 04 05:06:07 box server[812]: "),
	"compose":          prefix("llm-1  | "),
	"compose, time":    prefix("llm-1  | 2026-03-04T05:06:07.1Z "),
	"unknown prefix":   only(func(s string) bool { return strings.ContainsAny(s, `"|`) }, prefix("worker 3 said: ")),
	"Python's logging": prefix("2026-03-04 05:06:07,123 - bench.run - INFO - "),
	"Loguru":           prefix("2026-03-04 05:06:07.123 | INFO     | bench:run:12 - "),
	"process name":     prefix("[server] llm[812]: INFO:root:"),
	"process":          prefix("(APIServer pid=7) INFO 03-04 05:06:07 [main.py:12] "),
	"colour":           eachLine(func(line string) string { return "\x1b[1;32m" + line + "\x1b[0m\x1b[K" }),
	"coloured numbers": func(s string) string {
		return regexp.MustCompile(` \d+(\.\d+)? `).ReplaceAllString(s, "\x1b[36m$0\x1b[39m")
	},
	"Docker's log": eachLine(func(line string) string {
		quoted, _ := json.Marshal(line + "\n")
		return `{"log":` + string(quoted) + `,"stream":"stderr"}`
	}),
	"double spacing":  eachLine(func(line string) string { return line + " \n" }),
	"no-break spaces": func(s string) string { return strings.ReplaceAll(s, "  ", " \u00a0") },
	"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"byte-order mark": func(s string) string { return "\ufeff" + s },
	"UTF-16":          func(s string) string { return inUTF16("\ufeff"+s, binary.LittleEndian) },
	"UTF-16BE":        func(s string) string { return inUTF16("\ufeff"+s, binary.BigEndian) },
	"gzip":            gzipped,
	"wrapped labels":  onlyProse(func(s string) string { return regexp.MustCompile(`([a-z]) ([a-z])`).ReplaceAllString(s, "$1\n    $2") }),
	"one line": only(func(s string) bool { return strings.Contains(s, "eval ") && !strings.Contains(s, "{") }, func(s string) string {
		return strings.ReplaceAll(s, "\n", " ")
	}),
	"narrow window":    onlyProse(eachLine(wrapAt(56))),
	"usual window":     onlyProse(eachLine(wrapAt(80))),
	"decimal commas":   unlessCSV(func(s string) string { return replaceNumbers(s, strings.NewReplacer(".", ",", ",", ".").Replace) }),
	"thousands commas": unlessCSV(func(s string) string { return replaceNumbers(s, groupThousands) }),
	"Python's repr":    onlyJSON(strings.NewReplacer(`'`, `\'`, `"`, `'`, "true", "True", "false", "False", "null", "None").Replace),
	"Infinity and NaN": onlyJSON(func(s string) string {
		return strings.ReplaceAll(s, `{"`, `{"limit": Infinity, "spread": NaN, "floor": -Infinity, "`)
	}),
	"inside an object": onlyJSON(func(s string) string { return `{"status": 200, "body": ` + s + "}" }),
	"cut from an object": onlyJSON(func(s string) string {
		return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(s), "{"), "}") + ",\n"
	}),
}

var wordsOfLink = regexp.MustCompile(`&(settings|samples_\w+)=[^&\n]*`)

// checkNoise tries the named noises, or else all.
func checkNoise(t *testing.T, text string, names ...string) {
	text = strings.TrimSuffix(text, "\n") + "\n"
	want := links(text)
	for name, noise := range noises {
		if names != nil && !slices.Contains(names, name) {
			continue
		}
		got, want := links(noise(text)), want
		if name == "unknown prefix" || name == "Infinity and NaN" || strings.HasSuffix(name, " commas") { // These change the text of settings, and break up lists.
			got, want = wordsOfLink.ReplaceAllString(got, ""), wordsOfLink.ReplaceAllString(want, "")
		}
		if got != want {
			t.Errorf("with %s, got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func eachLine(change func(string) string) func(string) string {
	return func(s string) string {
		var changed strings.Builder
		for line := range strings.Lines(s) {
			changed.WriteString(change(strings.TrimRight(line, "\r\n")) + "\n")
		}
		return changed.String()
	}
}

func prefix(p string) func(string) string {
	return eachLine(func(line string) string { return p + line })
}

func only(applies func(string) bool, noise func(string) string) func(string) string {
	return func(s string) string {
		if applies(s) {
			return noise(s)
		}
		return s
	}
}

func onlyJSON(noise func(string) string) func(string) string {
	return only(func(s string) bool { return json.Valid([]byte(s)) }, noise)
}

func onlyProse(noise func(string) string) func(string) string {
	return unlessCSV(only(func(s string) bool { return !strings.ContainsAny(s, "{│\"") && !strings.HasPrefix(s, "|") }, noise))
}

func unlessCSV(noise func(string) string) func(string) string {
	return only(func(s string) bool { return !regexp.MustCompile(`^\w+,\w+,`).MatchString(s) }, noise)
}

// replaceNumbers leaves alone the digits in times of day, names and arrays.
func replaceNumbers(s string, change func(string) string) string {
	return regexp.MustCompile(`([ =(]|[a-z"]:)\d[\d.,:]*\d`).ReplaceAllStringFunc(s, func(found string) string {
		start := strings.IndexAny(found, "0123456789")
		if number := found[start:]; !strings.Contains(number, ":") && strings.Count(number, ".") < 2 {
			return found[:start] + change(number)
		}
		return found
	})
}

func wrapAt(width int) func(string) string {
	return func(line string) string {
		at := strings.LastIndexByte(line[:min(len(line), width)], ' ')
		if len(line) <= width || at < 0 {
			return line
		}
		return line[:at] + "\n" + wrapAt(width)(line[at+1:])
	}
}

func breakAt(width int) func(string) string {
	return func(line string) string {
		var pieces []string
		for piece := range slices.Chunk([]rune(line), width) {
			pieces = append(pieces, string(piece))
		}
		return strings.Join(pieces, "\n")
	}
}

func groupThousands(number string) string {
	if strings.Contains(number, ",") {
		return number
	}
	for at := strings.IndexByte(number+".", '.') - 3; at > 0; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}

func inUTF16(s string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

func gzipped(s string) string {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = w.Write([]byte(s)) // A buffer takes all.
	_ = w.Close()
	return zipped.String()
}
