//go:build bench

package bench

import (
	"fmt"
	"strings"
	"testing"

	"tokenrate/web/e2e/browser"
	"tokenrate/web/e2e/samples"
)

func BenchmarkLimit(b *testing.B) {
	address := browser.ServeCommand(b, binary)
	fmt.Println()
	for _, set := range []struct {
		name, path string
		keys       int
	}{
		{"a sweep", samples.Sweep(b), 60},
		{"59 series", browser.File(b, runs(59, 1, 1)), 60},
		{"10,000 runs", browser.File(b, runs(10, 20, 50)), 20},
	} {
		tab := browser.NewTab(b).Open(address)
		tab.Wait("navigator.serviceWorker.controller")
		tab.Drop(set.path)
		tab.Wait(`document.querySelector("[name=limit_ttft]")`)
		var medians, tails []float64
		for range repeats {
			times := browser.Eval[[]float64](tab, limitToAnswer, set.keys)
			medians, tails = append(medians, quantile(times, 0.5)), append(tails, quantile(times, 0.95))
		}
		show("Key in a limit to the answer, p95, "+set.name, quantile(tails, 0.5), "ms", "one frame", 1000.0/60, "none")
		fmt.Printf("%-46s %8.2f ms\n", "  the median", quantile(medians, 0.5))
		toPicture := browser.Eval[[]float64](tab, limitToPicture, set.keys/2)
		fmt.Printf("%-46s %8.2f ms\n", "  to the picture, the median", quantile(toPicture, 0.5))
		tab.Visit("about:blank")
	}
}

// runs is a table with a row for each.
func runs(servers, loads, repeats int) string {
	var table strings.Builder
	table.WriteString("model,concurrency,output_throughput,ttft_p99_ms\n")
	for i := range servers * loads * repeats {
		server, users, repeat := i%servers, 1+i/servers%loads, i/servers/loads
		throughput := float64(users*(100+3*server)) + float64(repeat)/10
		fmt.Fprintf(&table, "server-%d,%d,%v,%d\n", server, users, throughput, 250+10*users+2*server+repeat%5)
	}
	return table.String()
}

// limitToAnswer times the way to the worker and back, for so many keys. The sentence may stay the same,
// so it waits for the field's echo, which comes in the same render.
const limitToAnswer = `(async () => {
	const input = document.querySelector("[name=limit_ttft]"), times = [];
	for (let i = 0, keys = %s; i < keys; i++) {
		const begun = performance.now();
		input.value = 300 + i;
		input.dispatchEvent(new Event("input", { bubbles: true }));
		await new Promise((done) => new MutationObserver((_, observer) => done(observer.disconnect()))
			.observe(input, { attributeFilter: ["data-text"] }));
		times.push(performance.now() - begun);
	}
	return times })()`

// limitToPicture waits for the limit's line, which in a large set follows the answer.
const limitToPicture = `(async () => {
	const input = document.querySelector("[name=limit_ttft]"), plot = document.querySelector(".plot"), times = [];
	for (let i = 0, keys = %s; i < keys; i++) {
		const begun = performance.now();
		input.value = 400 + i;
		input.dispatchEvent(new Event("input", { bubbles: true }));
		await new Promise((done) => new MutationObserver((_, observer) => done(observer.disconnect()))
			.observe(plot, { childList: true }));
		times.push(performance.now() - begun);
	}
	return times })()`
