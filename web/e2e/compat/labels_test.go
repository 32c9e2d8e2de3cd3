//go:build compat

package compat

import (
	"bytes"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"tokenrate/web/e2e/browser"
)

// labels are all markup to something.
var labels = []string{
	"`a` and ``b``", "[x](y) ![i](j) [r][s] [^1]", "*a* **b** _c_ __d__ ~~e~~ ==f== ^g^", `<b>"x"</b> <!-- & &amp; 'y'`,
	"{1 + 1} {{ a }} {% b %} {#id}", `\* \ | $x$ $$`, "- item", "+ item", "1. item", "2) item", "# title", "> quote", "---", "===", "```",
	":::note :a[b] :ref:`c` |d| e_", ".. note:: x", "import x from y", "</token-rate><script>", "<https://a.example> @me", "  日本語  é 🙂",
}

// labelledSnippets has one for each label, and then a summary with two of them.
func labelledSnippets(t *testing.T) (snippets []string) {
	fragment := func(tokens, label string) string {
		return "#elapsed=2&tokens=" + tokens + "&label=" + url.QueryEscape(label)
	}
	for _, label := range labels {
		snippets = append(snippets, browser.Command(t, ".", binary, "calc", "--html", fragment("800", label)))
	}
	return append(snippets, browser.Command(t, ".", binary, "summary", "--html", fragment("800", labels[0]), fragment("900", labels[1])))
}

// pageOf has the snippets as they are printed.
func pageOf(name string, snippets []string) string {
	page := "Labels\n======\n\n"
	for _, snippet := range snippets {
		if strings.HasSuffix(name, ".rst") {
			snippet = ".. raw:: html\n\n   " + strings.ReplaceAll(snippet, "\n", "\n   ")
		}
		page += snippet + "\n\nSome `text` with [brackets] between.\n\n"
	}
	return page
}

func checkSnippets(t *testing.T, tab *browser.Tab, snippets []string) {
	const read = `[...%s.querySelectorAll("token-rate")].map((e) =>
		[...e.attributes].map(({ name, value }) => name + "=" + value).sort() + " " + e.textContent.trim().replace(/\s+/g, " "))`
	tab.Wait(`!document.querySelector("[data-has-hydrated=false]")`)
	got := browser.Eval[[]string](tab, strings.Replace(read, "%s", "document", 1))
	want := browser.Eval[[]string](tab, strings.Replace(read, "%s", `new DOMParser().parseFromString(%s, "text/html")`, 1), strings.Join(snippets, ""))
	if len(got) != len(snippets) {
		t.Fatalf("%d of %d elements are left", len(got), len(snippets))
	}
	for i := range got {
		if got[i] != want[i] {
			t.Errorf("got  %s\nwant %s", got[i], want[i])
		}
	}
	if got := browser.Eval[[]string](tab, `[...document.querySelectorAll("token-rate[label]")].map((e) => e.getAttribute("label"))`); !slices.Equal(got, labels) {
		t.Errorf("the labels are %q", got)
	}
	// Docusaurus links a bare address in any text, however it is escaped.
	const markup = `token-rate :not(p, a[href="https://a.example"])`
	if tab.Has(markup) {
		t.Error("this became markup:", tab.Text(markup))
	}
	tab.Run(`document.querySelector("token-rate[link]").scrollIntoView()`)
	frame := tab.Frame("token-rate[link]").Ready()
	frame.Says("[data-answer]", labels[0])
	frame.Says("[data-answer]", labels[1])
}

// The docs generators have Python-Markdown, MDX and reStructuredText, but not CommonMark.
func TestSnippetsSurviveCommonMark(t *testing.T) {
	snippets, page := labelledSnippets(t), bytes.NewBufferString(`<!doctype html><meta charset="utf-8"><title>Docs</title>`)
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Typographer), goldmark.WithRendererOptions(html.WithUnsafe()))
	must(t, markdown.Convert([]byte(pageOf("labels.md", snippets)), page))
	mux := http.NewServeMux()
	mux.Handle("/tokenrate/", http.StripPrefix("/tokenrate", browser.BareHost(browser.Site())))
	mux.Handle("/", browser.BareHost(fstest.MapFS{"index.html": {Data: page.Bytes()}}))
	tab := browser.NewTab(t)
	tab.Visit(browser.Serve(t, mux).URL)
	checkSnippets(t, tab, snippets)
}
