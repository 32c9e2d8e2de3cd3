//go:build e2e

package e2e

import (
	"bytes"
	"io/fs"
	"net/http"
	"regexp"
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

func TestAfterOneVisitTheServerMayGo(t *testing.T) {
	server := browser.Serve(t, http.StripPrefix("/rate", browser.BareHost(browser.Site())))
	tab := browser.NewTab(t).Open(server.URL + "/rate/")
	tab.Wait(controlled)
	manifest := browser.Call(tab, page.GetAppManifest, page.GetAppManifestParams{})
	equal(t, "the manifest's errors", len(manifest.Errors), 0)
	for _, obstacle := range browser.Call(tab, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors {
		equal(t, "what keeps it from being installed", obstacle.ErrorID, "in-incognito") // A test's profile is private.
	}
	server.CloseClientConnections()
	server.Close()
	browser.Call(tab, network.ClearBrowserCache, cdp.Empty{})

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

// nextRelease is the built site as if it had changed: another id, and another
// name for the readers' wasm.
func nextRelease(t *testing.T) fstest.MapFS {
	index, _ := fs.ReadFile(browser.Site(), "index.html")
	id := regexp.MustCompile(`data-release="(\w+)"`).FindSubmatch(index)[1]
	reader := regexp.MustCompile(`reader-\w+`).Find(index)
	const nextReader = "reader-000000000000"
	policy := regexp.MustCompile(`<meta http-equiv[^>]+>`) // Its hash is the old script's.
	next := fstest.MapFS{}
	err := fs.WalkDir(browser.Site(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(browser.Site(), name)
		if strings.HasSuffix(name, ".html") || name == "sw.js" {
			content = policy.ReplaceAll(bytes.ReplaceAll(bytes.ReplaceAll(content, id, []byte("next-release")), reader, []byte(nextReader)), nil)
		}
		next[strings.ReplaceAll(name, string(reader), nextReader)] = &fstest.MapFile{Data: content}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func TestAReleaseArrivesWholeOrNotAtAll(t *testing.T) {
	var published atomic.Pointer[fs.FS]
	publish := func(site fs.FS) { published.Store(&site) }
	publish(browser.Site())
	address := browser.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		browser.BareHost(*published.Load()).ServeHTTP(w, r)
	})).URL + "/"
	tab := browser.NewTab(t).Open(address)
	tab.Wait(controlled)
	equal(t, "a notice on the first visit", tab.Text("#notice"), "")
	release := func(tab *browser.Tab) string {
		return browser.Eval[string](tab, "document.documentElement.dataset.release")
	}
	old := release(tab)
	update := func() string {
		return browser.Eval[string](tab, `navigator.serviceWorker.getRegistration().then(async (registration) => {
			const found = new Promise((done) => registration.addEventListener("updatefound", () => done(registration.installing)));
			await registration.update();
			const worker = await found;
			while (worker.state === "installing") await new Promise((done) => worker.addEventListener("statechange", done));
			return worker.state })`)
	}

	brokenOff, stalePage := nextRelease(t), nextRelease(t)
	cut := brokenOff["assets/reader-000000000000.wasm.gz"]
	cut.Data = cut.Data[:len(cut.Data)/2]
	stalePage["index.html"].Data, _ = fs.ReadFile(browser.Site(), "index.html")
	for _, partial := range []fs.FS{brokenOff, stalePage} {
		publish(partial)
		equal(t, "a partial release", update(), "redundant")
		equal(t, "the release after it", release(tab.Open(address)), old)
	}

	other := tab.Sibling().Open(address)
	publish(nextRelease(t))
	tab.Type("tokens", "30")
	equal(t, "a whole release", update(), "installed")
	tab.Press("Update")
	tab.Wait(`document.documentElement.dataset.release === "next-release"`)
	tab.Ready().Shows("output_throughput", "10 tokens/s")

	// The other tab's reader is gone from the server and from the browser's cache.
	browser.Call(other, network.ClearBrowserCache, cdp.Empty{})
	other.Paste(browser.Ollama)
	other.Says(".origin", "Ollama")
	equal(t, "the other tab's release", release(other), old)
	other.Says("#notice", "A new version")

	other.Visit("about:blank")
	tab.Open(address).Wait("caches.keys().then((names) => names.length === 1)")
}
