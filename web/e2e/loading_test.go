//go:build e2e

package e2e

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"tokenrate/web/e2e/browser"
)

// slowHost holds back the wasm until it is released.
func slowHost(t *testing.T) (address string, release func()) {
	released, host := make(chan struct{}), browser.BareHost(browser.Site())
	release = sync.OnceFunc(func() { close(released) })
	server := browser.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, ".wasm") {
			<-released
		}
		host.ServeHTTP(w, r)
	}))
	t.Cleanup(release)
	return server.URL + "/", release
}

func TestThePageReadsWithoutJavaScript(t *testing.T) {
	tab := browser.NewTab(t)
	browser.Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	tab.Visit(browser.ServeCommand(t, binary))
	contains(t, "the page", browser.Eval[string](tab, "document.body.innerText"), "33.667 tokens/s", "200 tokens/s", "Why N − 1?", "Without JavaScript")
	equal(t, "the checked mode", browser.Eval[string](tab, `document.querySelector(":checked").value`), "single")
	equal(t, "field", tab.Value("tokens"), "101")
}

func TestWhatIsTypedWhileLoadingIsKept(t *testing.T) {
	address, release := slowHost(t)
	tab := browser.NewTab(t)
	tab.Visit(address)
	tab.Wait(`document.querySelector("#loading progress").checkVisibility()`)
	tab.Type("tokens", "600")
	equal(t, "a stale result", hasNumber(tab.Metric("output_throughput")), false)
	tab.Click("[value=run]")
	tab.Type("gpus", "40")
	tab.Keys(kb.ArrowLeft)

	release()
	tab.Ready().Keys("0")
	equal(t, "text, with the caret where it was", tab.Value("gpus"), "400")
	tab.Shows("gpu_throughput", "0.5 tokens/s")
	tab.Click("[value=single]")
	tab.Shows("output_throughput", "200 tokens/s")
}

func TestALinkNeverStandsBesideTheExamplesResults(t *testing.T) {
	address, release := slowHost(t)
	tab := browser.NewTab(t)
	browser.Call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		(function watch() {
			const result = document.querySelector("[data-metric]");
			if (result?.checkVisibility({ visibilityProperty: true }) && result.textContent.startsWith("33.667")) window.sawExample = true;
			requestAnimationFrame(watch);
		})()`})
	tab.Visit(address + "#mode=run&tokens=90&elapsed=3")
	tab.Wait(`document.querySelector("[name=requests]")?.value === ""`)
	equal(t, "the link's input", tab.Value("tokens"), "90")
	tab.Type("requests", "6")
	release()
	tab.Ready().Shows("request_throughput", "2 requests/s")
	equal(t, "address", hash(tab), "#mode=run&tokens=90&elapsed=3&requests=6")
	equal(t, "the example was seen", browser.Eval[bool](tab, "!!window.sawExample"), false)
}

func TestAPasteWhileLoadingIsRead(t *testing.T) {
	address, release := slowHost(t)
	tab := browser.NewTab(t)
	tab.Visit(address)
	tab.Paste(browser.Ollama)
	release()
	tab.Says(".origin", "Ollama")
	equal(t, "box", tab.Value("paste"), browser.Ollama)
}

func TestNothingMovesWhenTheProgramTakesOver(t *testing.T) {
	const places = `[...document.querySelectorAll("main input, [data-metric], .timeline, .toolbar, .guide")].map(
		(e) => e.checkVisibility({ visibilityProperty: true }) ? e.getBoundingClientRect().top : -1)`
	for _, width := range []int64{320, 1280} {
		for _, fragment := range []string{"", "#tokens=500&elapsed=10&ttft=2", "#mode=run&tokens=90&elapsed=3&requests=3"} {
			address, release := slowHost(t)
			tab := browser.NewTab(t)
			tab.Resize(width, 720)
			tab.Visit(address + fragment)
			before := browser.Eval[[]float64](tab, places)
			release()
			after := browser.Eval[[]float64](tab.Ready(), places)
			if !slices.EqualFunc(before, after, func(was, is float64) bool { return was == is || was < 0 && fragment != "" }) {
				t.Errorf("%q at %d px moved from %v to %v", fragment, width, before, after)
			}
		}
	}
}

func TestAFailedLoadOffersARetry(t *testing.T) {
	var mended atomic.Bool
	host := browser.BareHost(browser.Site())
	server := browser.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, ".wasm") && !mended.Load() {
			w.Header().Set("Cache-Control", "max-age=3600")
			http.NotFound(w, r)
			return
		}
		host.ServeHTTP(w, r)
	}))
	tab := browser.NewTab(t)
	tab.Visit(server.URL)
	tab.Says("[role=alert]", "could not be loaded")
	tab.Type("tokens", "30")
	mended.Store(true)
	tab.Press("Retry")
	tab.Ready().Shows("output_throughput", "10 tokens/s")
}

func TestAPhoneThatSoundsLikeABot(t *testing.T) {
	tab := browser.NewTab(t)
	browser.Call(tab, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Mozilla/5.0 (Linux; Android 10; CUBOT X30)"})
	tab.Open(browser.ServeCommand(t, binary)+"index.html#tokens=8&elapsed=2").Shows("output_throughput", "4 tokens/s")
	viewport := browser.Eval[string](tab, `document.querySelector("[name=viewport]").content`)
	equal(t, "a viewport that lets people zoom", viewport, "width=device-width, initial-scale=1")
}

func TestAStoppedProgramReloadsWithTheInputs(t *testing.T) {
	tab := calculator(t, "")
	tab.Type("tokens", "30")
	// Go panics on an exception from JavaScript.
	tab.Run(`tokenrate.show = () => { throw new Error("on purpose") }`)
	tab.Click("[data-action=keep]")
	tab.Says("[role=alert]", "has stopped")
	tab.Ready().Shows("output_throughput", "10 tokens/s")
	contains(t, "the console", strings.Join(tab.TakeFaults(), "\n"), "on purpose")
}

func TestHowAFrameLooksIsNoInputAndStaysInItsAddress(t *testing.T) {
	address, release := slowHost(t)
	tab := browser.NewTab(t)
	tab.Visit(address + "embed.html#theme=dark&view=full&show=itl")
	equal(t, "the root's data", browser.Eval[string](tab, `((it) => [it.theme, it.view, it.show].join())(document.documentElement.dataset)`), "dark,full,itl")
	equal(t, "the example's input", tab.Value("tokens"), "101")
	release()
	tab.Ready().Type("tokens", "30")
	contains(t, "address", hash(tab), "tokens=30", "#theme=dark&view=full&show=itl&")
}
