//go:build bench

package bench

import (
	"fmt"
	"testing"
	"time"

	"tokenrate/web/e2e/browser"
)

// Each baseline parses every line, keeps the same four numbers, and sorts one.
const (
	inTheBrowser = `(async () => {
		const begun = performance.now(), rows = [];
		let rest = "";
		for await (const chunk of file.stream().pipeThrough(new TextDecoderStream())) {
			const lines = (rest + chunk).split("\n");
			rest = lines.pop();
			for (const { metadata, metrics: m, error } of lines.map((line) => JSON.parse(line))) {
				if (!error) rows.push([m.request_latency.value, m.time_to_first_token.value, m.output_sequence_length.value, metadata.request_start_ns]);
			}
		}
		rows.sort((a, b) => a[0] - b[0]);
		return performance.now() - begun })()`
	inPython = `
import json, sys
rows = []
for record in map(json.loads, open(sys.argv[1])):
    if not record.get("error"):
        m = record["metrics"]
        rows.append((m["request_latency"]["value"], m["time_to_first_token"]["value"], m["output_sequence_length"]["value"], record["metadata"]["request_start_ns"]))
rows.sort()`
	dropToResults = `(async () => {
		document.querySelector("[data-action=reset]").click();
		const dataTransfer = new DataTransfer(), begun = performance.now();
		dataTransfer.items.add(file);
		dispatchEvent(new DragEvent("drop", { dataTransfer }));
		await new Promise((done) => new MutationObserver((_, observer) => {
			if (document.querySelector(".charts svg")) done(observer.disconnect());
		}).observe(document.body, { subtree: true, childList: true }));
		return performance.now() - begun })()`
)

func BenchmarkRecords(b *testing.B) {
	address := browser.ServeCommand(b, binary)
	fmt.Println()
	for _, count := range []int{10_000, 30_000, 100_000} {
		path := browser.AIPerfFile(b, count)
		targets := [2]string{"none", "none"}
		if count == 30_000 {
			targets = [2]string{"1.0 ×", "0.15 ×"}
		}

		tab := browser.NewTab(b).Open(address)
		tab.Wait("navigator.serviceWorker.controller")
		tab.Run(`addEventListener("change", ({ target }) => (window.file = target.files[0]), true)`)
		tab.Choose(path)
		tab.Says(".origin", "AIPerf")
		timed := func(script string) func() float64 {
			return func() float64 { return browser.Eval[float64](tab, script) }
		}
		ours, theirs := medians(timed(dropToResults), timed(inTheBrowser))
		show(fmt.Sprint(count, " records in the page"), ours, "ms", "JSON.parse", theirs, targets[0])
		tab.Visit("about:blank")

		run := func(program string, args ...string) func() float64 {
			return func() float64 {
				begun := time.Now()
				browser.Command(b, ".", program, args...)
				return time.Since(begun).Seconds() * 1000
			}
		}
		ours, theirs = medians(run(binary, "read", path), run("python3", "-c", inPython, path))
		show(fmt.Sprint(count, " records, tokenrate read"), ours, "ms", "Python's json", theirs, targets[1])
	}
}
