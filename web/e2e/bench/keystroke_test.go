//go:build bench

package bench

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"tokenrate/web/e2e/browser"
	"tokenrate/web/e2e/samples"
)

// keystrokeP95 times real key presses, from keydown to the end of the input
// event, by when the DOM holds the new results.
func keystrokeP95(tab *browser.Tab, field, text string) float64 {
	tab.Type(field, text)
	tab.Run(`if (!window.times) {
			let pressed;
			addEventListener("keydown", () => (pressed = performance.now()), true);
			addEventListener("input", () => times.push(performance.now() - pressed));
		}
		window.times = []`)
	for i := range 200 {
		tab.Keys([]string{fmt.Sprint(1 + i%9), kb.Backspace}[i%2])
		tab.Run("await new Promise(requestAnimationFrame)")
	}
	return quantile(browser.Eval[[]float64](tab, "times"), 0.95)
}

func BenchmarkKeystroke(b *testing.B) {
	address, file := browser.ServeCommand(b, binary), browser.AIPerfFile(b, 30_000)
	tab := browser.NewTab(b).Open(address)
	tab.Wait("navigator.serviceWorker.controller")
	measure := func(figure, field, text string) {
		var rounds []float64
		for range repeats {
			rounds = append(rounds, keystrokeP95(tab, field, text))
		}
		show("Keystroke to DOM, p95"+figure, quantile(rounds, 0.5), "ms", "one frame", 1000.0/60, "16.7 ms")
		fmt.Printf("%-46s %8.2f to %.2f ms\n", "  over its rounds", slices.Min(rounds), slices.Max(rounds))
	}
	fmt.Println()
	measure("", "tokens", "10")

	tab.Choose(file)
	tab.Says(".origin", "AIPerf")
	tab.Type("slo_itl", "20")
	measure(", limit on 30,000 records", "slo_ttft", "0.2")

	tab.Open(address)
	tab.Drop(samples.Sweep(b))
	tab.Press("Open narrow at 4")
	tab.Says(".banner", "This is")
	measure(", beside a summary", "tokens", "4000")

	var rounds []float64
	for range repeats {
		rounds = append(rounds, quantile(browser.Eval[[]float64](tab, limitToAnswer), 0.95))
	}
	show("Keystroke in a limit to the answer, p95", quantile(rounds, 0.5), "ms", "one frame", 1000.0/60, "none")
}

// limitToAnswer times the way to the worker and back.
const limitToAnswer = `(async () => {
	const input = document.querySelector("[name=limit_ttft]"), answer = document.querySelector("[data-answer]"), times = [];
	for (let i = 0; i < 100; i++) {
		const begun = performance.now();
		input.value = 300 + i;
		input.dispatchEvent(new Event("input", { bubbles: true }));
		await new Promise((done) => new MutationObserver((_, observer) => done(observer.disconnect()))
			.observe(answer, { subtree: true, characterData: true }));
		times.push(performance.now() - begun);
	}
	return times })()`
