//go:build !js

package main

import (
	"fmt"
	"html"
	"strings"
)

// The page puts the user's own in place of these: see web/page/snippets.js.
const (
	sampleServer = "http://localhost:8000/v1/chat/completions"
	sampleModel  = "my-model"
)

const snippetFields = `<p>Run one of these against any OpenAI-compatible server, and paste what it prints anywhere on this page.
The page only writes the snippets, and calls nothing.
If the server needs a key, set <code>API_KEY</code> in your terminal's environment.</p>
<div class="limits">
<label>Server address<input type="text" name="server" inputmode="url" placeholder="localhost:8000" ` + verbatim + `></label>
<label>Model<input type="text" name="model" placeholder="` + sampleModel + `" ` + verbatim + `></label>
</div>`

const verbatim = `autocomplete="off" autocapitalize="off" spellcheck="false"`

func measurePanel() (string, error) {
	blocks, err := sections("docs/measuring.md", "Python", "JavaScript", "curl")
	if err != nil {
		return "", err
	}
	out, language := snippetFields, ""
	for _, block := range blocks {
		if block.Data == "h2" {
			language = textOf(block)
		}
		if block.Data != "pre" {
			out += render(block)
			continue
		}
		code, err := withSlots(textOf(block), language == "curl")
		if err != nil {
			return "", fmt.Errorf("docs/measuring.md, %s: %w", language, err)
		}
		out += fmt.Sprintf(`<div data-snippet="%[1]s"><button aria-label="Copy the %[1]s snippet">Copy</button> <small role="status"></small>`+
			`<pre tabindex="0"><code>%[2]s</code></pre></div>`, language, code)
	}
	return out, nil
}

// withSlots gives a snippet as HTML, with its address and model marked by how
// they are quoted: as a JSON string, within a shell's single quotes, or both.
func withSlots(code string, isShell bool) (string, error) {
	type slot struct{ name, sample, quoting string }
	slots := []slot{{"server", `"` + sampleServer + `"`, "data-json"}, {"model", `"` + sampleModel + `"`, "data-json"}}
	if isShell {
		slots = []slot{{"server", sampleServer, "data-shell"}, {"model", `"` + sampleModel + `"`, "data-json data-shell"}}
	}
	code = html.EscapeString(code)
	for _, s := range slots {
		sample := html.EscapeString(s.sample)
		if strings.Count(code, sample) != 1 {
			return "", fmt.Errorf("the snippet must have %s once", s.sample)
		}
		code = strings.Replace(code, sample, `<b data-slot="`+s.name+`" `+s.quoting+`>`+sample+`</b>`, 1)
	}
	return code, nil
}
