//go:build compat

package compat

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"testing/fstest"

	"tokenrate/web/e2e/browser"
	"tokenrate/web/e2e/samples"
)

// elementKey is how WebDriver marks a reference to an element.
const elementKey = "element-6066-11e4-a52e-4f735466cecf"

type user struct {
	*testing.T
	send driver
}

func (u user) do(c command, params map[string]any) json.RawMessage {
	u.Helper()
	reply, err := u.send(c, params)
	must(u.T, err)
	return reply
}

func script(source string, args ...any) map[string]any {
	return map[string]any{"script": source, "args": append([]any{}, args...)}
}

func (u user) wait(condition string) {
	u.Helper()
	until(u.T, func() error {
		reply, err := u.send(execute, script("return Boolean("+condition+") || document.body.innerText.slice(0, 1500)"))
		if err == nil && string(reply) != "true" {
			return fmt.Errorf("still not %s in %s", condition, reply)
		}
		return err
	})
}

const ready = `document.documentElement.hasAttribute("data-ready")`

func (u user) visit(address string) {
	u.do(navigate, map[string]any{"url": "about:blank"})
	u.do(navigate, map[string]any{"url": address})
}

func (u user) reference(reply json.RawMessage) (element map[string]string) {
	must(u.T, json.Unmarshal(reply, &element))
	return element
}

func (u user) keys(selector, text string) {
	u.Helper()
	element := u.reference(u.do(findElement, map[string]any{"using": "css selector", "value": selector}))
	if selector != "[type=file]" { // WebKit lets no script focus a frame of another origin.
		u.do(click, map[string]any{"id": element[elementKey]})
	}
	u.do(sendKeys, map[string]any{"id": element[elementKey], "text": text})
}

func (u user) shows(metric, text string) {
	u.Helper()
	u.wait(fmt.Sprintf(`%s && document.querySelector("[data-metric=%s]")?.textContent === %q`, ready, metric, text))
}

// usesEverything starts from a link to 8 tokens in 2 s.
func (u user) usesEverything() {
	u.Helper()
	u.shows("output_throughput", "4 tokens/s")
	u.keys("[name=ttft]", "1 s 300 ms")
	u.shows("decode_rate", "10 tokens/s")
	u.wait(`location.hash.endsWith("ttft=1+s+300+ms")`)

	u.do(execute, script(`document.querySelector("#paste").focus(); document.execCommand("insertText", false, arguments[0])`, browser.Ollama))
	u.shows("decode_rate", "50 tokens/s")

	u.keys("[type=file]", browser.File(u.T, browser.Table))
	u.shows("output_throughput", "60.6 tokens/s")
	u.keys("[name=slo_ttft]", "0.4")
	u.shows("goodput", "0.4 requests/s")
	u.wait(`document.querySelector(".charts svg").getBoundingClientRect().height > 100 && document.documentElement.scrollWidth <= innerWidth`)

	u.keys("[type=file]", browser.AIPerfFile(u.T, 7000)) // It takes several slices.
	u.shows("failed", "70 requests")
	u.wait(`document.querySelector("[name=requests]").value === "6930"`)

	u.keys("[type=file]", browser.File(u.T, samples.Log(21)))
	u.wait(`document.querySelector("[data-answer]")?.textContent.includes("21 requests is 33.3 tokens/s")`)
	u.keys("[name=limit_ttft]", "900")
	u.wait(`document.querySelector(".plot").textContent.includes("Limit: 900 ms") && location.hash.includes("many=")`)
	u.wait(`document.querySelector(".plot svg").getBoundingClientRect().height > 100 && document.documentElement.scrollWidth <= innerWidth`)
}

func TestOtherBrowsers(t *testing.T) {
	const link = "#tokens=8&elapsed=2"
	flows := map[string]func(user){
		"served": func(u user) {
			u.visit(browser.ServeCommand(u.T, binary) + link)
			u.usesEverything()
		},
		"offline": func(u user) {
			server := browser.Serve(u.T, http.StripPrefix("/docs", browser.BareHost(browser.Site())))
			u.visit(server.URL + "/docs/")
			u.wait("navigator.serviceWorker.controller")
			server.CloseClientConnections()
			server.Close()
			u.visit(server.URL + "/docs/index.html?offline" + link)
			u.usesEverything()
		},
		"single file": func(u user) {
			u.visit("file://" + browser.Repo("dist/tokenrate.html") + link)
			u.usesEverything()
		},
		"embedded": func(u user) {
			u.enter(`<script src="%sembed.js" defer></script><token-rate tokens="8" elapsed="2" theme="dark"></token-rate>`,
				`document.querySelector("token-rate").shadowRoot?.querySelector("iframe[style]")`)
			u.usesEverything()
			u.wait(`document.documentElement.dataset.theme === "dark" && Math.abs(innerHeight - document.body.offsetHeight) < 2`)
		},
		"sandboxed": func(u user) {
			u.enter(`<iframe sandbox="allow-scripts" width="700" height="3000" src="%sembed.html`+link+`"></iframe>`, `document.querySelector("iframe")`)
			u.usesEverything()
		},
	}
	for name, launch := range map[string]func(*testing.T) driver{"Firefox": firefox, "WebKit": webKit} {
		t.Run(name, func(t *testing.T) {
			send := launch(t)
			for name, flow := range flows {
				t.Run(name, func(t *testing.T) { flow(user{t, send}) })
			}
		})
	}
}

// enter visits a page of another origin that embeds the site, and goes into its frame.
func (u user) enter(html, frame string) {
	page := fmt.Appendf(nil, "<!doctype html><title>Docs</title>"+html, browser.ServeCommand(u.T, binary))
	u.visit(browser.Serve(u.T, browser.BareHost(fstest.MapFS{"index.html": {Data: page}})).URL)
	u.wait(frame)
	u.do(enterFrame, map[string]any{"id": u.reference(u.do(execute, script("return "+frame)))})
}
