//go:build e2e

package e2e

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"tokenrate/web/e2e/browser"
)

const controlled = "navigator.serviceWorker.controller?.state === 'activated'"

// unplug takes a server away, and what the browser has cached of it.
func unplug(tab *browser.Tab, server *httptest.Server) {
	server.CloseClientConnections()
	server.Close()
	browser.Call(tab, network.ClearBrowserCache, cdp.Empty{})
}

func TestAfterOneVisitTheServerMayGo(t *testing.T) {
	server := browser.Serve(t, http.StripPrefix("/rate", browser.BareHost(browser.Site())))
	tab := browser.NewTab(t).Open(server.URL + "/rate/")
	tab.Wait(controlled)
	manifest := browser.Call(tab, page.GetAppManifest, page.GetAppManifestParams{})
	equal(t, "the manifest's errors", len(manifest.Errors), 0)
	for _, obstacle := range browser.Call(tab, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors {
		equal(t, "what keeps it from being installed", obstacle.ErrorID, "in-incognito") // A test's profile is private.
	}
	tab.Says("#offline", "Stored for offline use")
	unplug(tab, server)

	for _, address := range []string{"", "index.html", "?from=chat", "index.html?a=1", "embed.html"} {
		tab.Open(server.URL+"/rate/"+address+"#tokens=8&elapsed=2").Shows("output_throughput", "4 tokens/s")
		tab.Choose(browser.File(t, browser.Table))
		tab.Shows("output_throughput", "60.6")
	}
	openPanels(tab.Open(server.URL + "/rate/"))
}

func TestTheRestOfTheOriginIsLeftAlone(t *testing.T) {
	site := browser.BareHost(browser.Site())
	mux := http.NewServeMux()
	mux.Handle("/", site)
	mux.Handle("/copy/", http.StripPrefix("/copy", site))
	mux.Handle("/docs/", browser.BareHost(fstest.MapFS{"docs/index.html": {Data: []byte("<title>Docs</title>")}}))
	address := browser.Serve(t, mux).URL

	tab := browser.NewTab(t)
	tab.Visit(address + "/docs/")
	tab.Run(`await caches.open("docs"); localStorage.token = JSON.stringify({ expiresAt: "2001-01-01T00:00:00Z" })`)
	for _, path := range []string{"/", "/copy/", "/", "/copy/"} {
		tab.Open(address+path).Wait("navigator.serviceWorker.controller?.scriptURL === %s && "+controlled, address+path+"sw.js")
	}
	tab.Visit(address + "/docs/")
	equal(t, "title", browser.Eval[string](tab, "document.title"), "Docs")
	equal(t, "caches", browser.Eval[int](tab, "caches.keys().then((names) => names.length)"), 3)
	equal(t, "storage", browser.Eval[string](tab, "Object.keys(localStorage).join()"), "token")
}

func TestStoringIsTriedAgainUntilItWorks(t *testing.T) {
	for _, failing := range []string{"sw.js", "reader-"} {
		var mended atomic.Bool
		host := browser.BareHost(browser.Site())
		server := browser.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.URL.Path, failing) && !mended.Load() {
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
			host.ServeHTTP(w, r)
		}))
		tab := browser.NewTab(t).Open(server.URL)
		tab.Says("#offline", "Not yet stored")
		mended.Store(true)
		tab.Says("#offline", "Stored for offline use")

		// The origin's other programs may clear every cache.
		tab.Run(`for (const name of await caches.keys()) await caches.delete(name)`)
		tab.Open(server.URL).Says("#offline", "Stored for offline use")
		unplug(tab, server)
		tab.Open(server.URL).Paste(browser.Ollama)
		tab.Says(".origin", "Ollama")
	}
}

func TestStoredPagesKeepTheHostsHeaders(t *testing.T) {
	var frameOptions atomic.Value
	frameOptions.Store("SAMEORIGIN")
	mux := http.NewServeMux()
	mux.Handle("/rate/", http.StripPrefix("/rate", browser.BareHost(browser.Site())))
	mux.Handle("/", browser.BareHost(fstest.MapFS{"index.html": {
		Data: []byte(`<script src="rate/embed.js"></script><token-rate tokens="8" elapsed="2"></token-rate>`),
	}}))
	address := browser.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		w.Header().Set("X-Frame-Options", frameOptions.Load().(string))
		w.Header().Set("Vary", "*") // A cache refuses this one.
		mux.ServeHTTP(w, r)
	})).URL
	tab := browser.NewTab(t).Open(address + "/rate/")
	tab.Says("#offline", "Stored")
	tab.Visit(address)
	frame := tab.Frame("token-rate").Ready()
	frame.Shows("output_throughput", "4 tokens/s")
	frame.Wait(controlled)

	frameOptions.Store("DENY")
	frame.Wait(`fetch("embed.html").then(({ headers }) => headers.get("X-Frame-Options") === "DENY")`)
}
