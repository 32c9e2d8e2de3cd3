//go:build e2e

package e2e

import (
	"testing"

	"tokenrate/web/e2e/browser"
)

func TestKeepNameCompareAndTakeAway(t *testing.T) {
	const label = `=<b>old</b> | "x"`
	tab := calculator(t, "")
	tab.Paste(browser.Ollama)
	tab.Says(".origin", "Ollama")
	tab.Press("Keep to compare")
	tab.Type("label", label)
	tab.Type("elapsed", "2")
	contains(t, "comparison", tab.Text(".comparison"), "33.667 tokens/s", "1.5×, better", "rests on an estimate", "lower is better")
	equal(t, "markup from a label", tab.Has(".comparison b"), false)
	tab.Click(`[name=baseline][value="1"]`)
	tab.Says(".comparison", "0.667×, worse")

	address := browser.Eval[string](tab, "location.href")
	other := browser.NewTab(t).Open(address)
	equal(t, "the link's comparison", other.Text(".comparison tbody"), tab.Text(".comparison tbody"))
	equal(t, "the link's label", other.Value("label"), label)

	other.Press("Export")
	equal(t, "Markdown", other.Copied("Copy as Markdown"), browser.Command(t, ".", binary, "calc", address, "--markdown"))
	for button, flag := range map[string]string{"Download JSON": "--json", "Download CSV": "--csv"} {
		_, content := other.Downloaded(button)
		equal(t, button, content, browser.Command(t, ".", binary, "calc", address, flag))
	}

	_, bar := other.Downloaded("Download the bar")
	contains(t, "the bar", bar, "Decoding 2 s (100%)")

	other.Press("Edit =")
	other.Keys("51")
	contains(t, "the edited result", hash(other), "#mode=single&tokens=51&", "2.tokens=101")
}

func TestARequestIsNotRankedAgainstARun(t *testing.T) {
	tab := calculator(t, "#tokens=101&elapsed=3&ttft=1&2.mode=run&2.tokens=1000&2.elapsed=5&2.requests=10&2.mean_itl=40")
	equal(t, "warning", tab.Has("[data-warning=not-comparable]"), true)
	equal(t, "ratios", browser.Eval[string](tab, `document.querySelector(".comparison").textContent.match(/[\d.]+×(, \w+)?/g).join(" ")`), "0.5× 2×")
}

func TestASweepIsPlotted(t *testing.T) {
	tab := calculator(t, "")
	tab.Press("llama-batched-bench")
	tab.Says("#sweep + div", "On the frontier")
	tab.Press("Compare them")
	tab.Wait(`document.querySelectorAll(".comparison thead th").length > 2 && !document.querySelector("#sweep")`)
	_, svg := tab.Downloaded("Download SVG: Speed per user")
	contains(t, "the plot", svg, "Tokens/s per user", "Total tokens/s")
}
