//go:build compat

package compat

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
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
			u.host(`<script src="SITE/embed.js" defer></script><token-rate tokens="8" elapsed="2" theme="dark"></token-rate>`)
			u.enter(`document.querySelector("token-rate").shadowRoot?.querySelector("iframe[style]")`)
			u.usesEverything()
			u.wait(`document.documentElement.dataset.theme === "dark" && Math.abs(innerHeight - document.body.offsetHeight) < 2`)
		},
		"compact, on a click": func(u user) {
			u.host(`<script src="SITE/embed.js" defer></script><style>body { width: 688px }</style>
				<token-rate id="a" view="compact" show="decode_rate" loading="click" tokens="101" elapsed="3" ttft="1">50 tokens/s</token-rate>`)
			u.wait(`a.shadowRoot?.querySelector("button").textContent && !a.shadowRoot.querySelector("iframe")`)
			u.do(execute, script(`a.shadowRoot.querySelector("button").click()`))
			u.wait(`a.shadowRoot.querySelector(".framed") && a.offsetHeight > 150 && a.offsetHeight <= 320`)
			u.enter(`a.shadowRoot.querySelector("iframe")`)
			u.keys("[name=tokens]", "\uE0101") // End, then 1
			u.shows("decode_rate", "505 tokens/s")
			u.do(execute, script(`document.querySelector(".toolbar [data-action^=restore]").click()`))
			u.shows("decode_rate", "50 tokens/s")
			u.wait(`document.querySelectorAll("[data-metric]").length === 1 && document.documentElement.scrollHeight <= innerHeight`)
		},
		"above a heading": func(u user) {
			u.host(`<script src="SITE/embed.js" defer></script><style>h2 { scroll-margin: 60px }</style><div style="height: 2000px"></div>
				<token-rate id="a" source="ollama" tokens="101" elapsed="3" ttft="1" load="0.6">Ollama</token-rate><h2 id="next">Next</h2><div style="height: 2000px"></div>`)
			u.do(execute, script(`location.hash = "next"`))
			u.wait(`a.shadowRoot.querySelector(".framed") && Math.abs(next.getBoundingClientRect().top - 60) < 3`)
		},
		"not to be had": func(u user) {
			site := browser.Serve(u.T, browser.BareHost(fstest.MapFS{"embed.js": {Data: []byte(read(u.T, browser.Repo("dist/site/embed.js")))}})).URL
			u.host(`<script src="` + site + `/embed.js" defer></script><token-rate id="a">50 tokens/s</token-rate>`)
			u.wait(`a.shadowRoot?.querySelector("button").textContent === "Try again" && getComputedStyle(a.shadowRoot.querySelector("iframe")).opacity === "0"`)
		},
		"sandboxed": func(u user) {
			u.host(`<iframe sandbox="allow-scripts" width="700" height="3000" src="SITE/embed.html` + link + `"></iframe>`)
			u.enter(`document.querySelector("iframe")`)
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

// host visits a page of another origin than the site's, whose address stands for SITE.
func (u user) host(html string) {
	page := "<!doctype html><title>Docs</title>" + strings.ReplaceAll(html, "SITE/", browser.ServeCommand(u.T, binary))
	u.visit(browser.Serve(u.T, browser.BareHost(fstest.MapFS{"index.html": {Data: []byte(page)}})).URL)
}

func (u user) enter(frame string) {
	u.wait(frame)
	u.do(enterFrame, map[string]any{"id": u.reference(u.do(execute, script("return "+frame)))})
}
