//go:build compat

package compat

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tokenrate/web/e2e/browser"
)

// A generator's site is its recipe in docs/embedding.md, and a home page.
type generator struct {
	name  string
	files map[string]string
	build [][]string
	// labels is the source of a page of snippets, and labelsPage where it is published.
	labels, labelsPage string
	// dark switches the site's own theme. A site with one navigates without a reload.
	dark string
}

var generators = []generator{
	{
		name:   "MkDocs Material",
		files:  map[string]string{"docs/index.md": "# Home\n\n[To the calculator](speed.md)\n"},
		build:  [][]string{{"mkdocs", "build", "--site-dir", "out"}},
		labels: "docs/labels.md", labelsPage: "/labels/",
		dark: `document.body.dataset.mdColorScheme = "slate"`,
	},
	{
		name:   "Sphinx",
		files:  map[string]string{"index.rst": "Home\n====\n\n.. toctree::\n\n   To the calculator <speed>\n"},
		build:  [][]string{{"sphinx-build", ".", "out"}},
		labels: "labels.rst", labelsPage: "/labels.html",
	},
	{
		name: "Docusaurus",
		files: map[string]string{
			"docs/index.md": "# Home\n\n[To the calculator](speed.mdx)\n",
			"package.json": `{"private": true, "dependencies":
				{"@docusaurus/core": "3.10.2", "@docusaurus/preset-classic": "3.10.2", "react": "19.3.1", "react-dom": "19.3.1"}}`,
		},
		build:  [][]string{{"npm", "install", "--no-audit", "--no-fund"}, {"npm", "exec", "--", "docusaurus", "build", "--out-dir", "out"}},
		labels: "docs/labels.mdx", labelsPage: "/labels/",
		dark: `document.documentElement.dataset.theme = "dark"`,
	},
}

func followRecipe(t *testing.T, name, dir, address string) {
	_, recipe, _ := strings.Cut(read(t, browser.Repo("docs/embedding.md")), "### "+name+"\n")
	recipe, _, _ = strings.Cut(recipe, "\n### ")
	for _, file := range regexp.MustCompile("(?s)\n`([^`]+)`:\n\n```\\w+\n(.*?)```").FindAllStringSubmatch(recipe, -1) {
		write(t, dir, file[1], strings.ReplaceAll(file[2], "https://docs.example", address))
	}
	browser.Command(t, dir, binary, "export", regexp.MustCompile("`tokenrate export (.+?)`").FindStringSubmatch(recipe)[1])
}

func TestDocsGenerators(t *testing.T) {
	t.Setenv("NO_UPDATE_NOTIFIER", "1")
	snippets := labelledSnippets(t)
	for _, g := range generators {
		t.Run(g.name, func(t *testing.T) {
			dir := t.TempDir()
			address := browser.Serve(t, http.FileServerFS(os.DirFS(filepath.Join(dir, "out")))).URL
			followRecipe(t, g.name, dir, address)
			for name, content := range g.files {
				write(t, dir, name, content)
			}
			write(t, dir, g.labels, pageOf(g.labels, snippets))
			for _, command := range g.build {
				browser.Command(t, dir, command[0], command[1:]...)
			}

			tab := browser.NewTab(t)
			tab.Visit(address)
			if g.name == "MkDocs Material" { // Its instant navigation starts with the sitemap.
				tab.Wait(`Object.keys(sessionStorage).some((key) => key.endsWith("sitemap"))`)
			}
			tab.Wait(`!document.querySelector("[data-has-hydrated=false]")`)
			tab.Run("window.sameDocument = true")
			for range 2 {
				tab.Press("To the calculator")
				frame := tab.Frame("token-rate").Ready()
				frame.Type("tokens", "500")
				frame.Shows("output_throughput", "100 tokens/s")
				frame.Wait("innerHeight === Math.ceil(document.documentElement.getBoundingClientRect().height) && document.documentElement.scrollWidth <= innerWidth")
				tab.Run("history.back()")
				tab.Wait(`document.querySelector("h1").textContent.includes("Home") && !document.querySelector("token-rate")`)
			}
			tab.Run("history.forward()")
			frame := tab.Frame("token-rate").Ready()
			frame.Shows("request_throughput", "2 requests/s")
			frame.Wait(`document.documentElement.dataset.theme === "light"`)
			if g.dark != "" {
				tab.Wait("window.sameDocument")
				tab.Run(g.dark)
				frame.Wait(`document.documentElement.dataset.theme === "dark"`)
			}

			tab.Visit(address + g.labelsPage)
			checkSnippets(t, tab, snippets)
		})
	}
}
