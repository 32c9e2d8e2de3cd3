//go:build !js

package site_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"tokenrate/app/internal/site"
)

func release(contents map[string]string) fstest.MapFS {
	files, built := map[string][]byte{}, fstest.MapFS{}
	for name, content := range contents {
		files[name], built[name] = []byte(content), &fstest.MapFile{Data: []byte(content)}
	}
	built[site.InventoryName] = &fstest.MapFile{Data: site.Inventory(files)}
	return built
}

func TestHandler(t *testing.T) {
	handler := site.Handler(release(map[string]string{
		"index.html": "page", "assets/a.wasm": "raw", "assets/a.wasm.br": "brotli", "assets/a.wasm.gz": "gzip",
	}))
	const forGood = "public, max-age=31536000, immutable"
	for request, want := range map[string]string{
		"GET / br":                          "200|page|text/html; charset=utf-8||no-cache",
		"GET /index.html?x=1 ":              "200|page|text/html; charset=utf-8||no-cache",
		"GET /assets/a.wasm gzip, br":       "200|brotli|application/wasm|br|" + forGood,
		"GET /assets/a.wasm br;q=0, gzip":   "200|gzip|application/wasm|gzip|" + forGood,
		"GET /assets/a.wasm ":               "200|raw|application/wasm||" + forGood,
		"HEAD /assets/a.wasm br":            "200||application/wasm|br|" + forGood,
		"GET /assets/a.wasm.gz gzip":        "200|gzip|application/gzip||" + forGood,
		"GET /assets/missing.wasm ":         "404",
		"GET /assets ":                      "404",
		"GET /assets/%2e%2e/%2e%2e/go.mod ": "404",
		"POST / ":                           "405",
	} {
		parts := strings.SplitN(request, " ", 3)
		r, w := httptest.NewRequest(parts[0], parts[1], nil), httptest.NewRecorder()
		r.Header.Set("Accept-Encoding", parts[2])
		handler.ServeHTTP(w, r)
		got := w.Result().Status[:3]
		if w.Code == http.StatusOK {
			got = strings.Join([]string{got, w.Body.String(), w.Header().Get("Content-Type"), w.Header().Get("Content-Encoding"), w.Header().Get("Cache-Control")}, "|")
		}
		if got != want {
			t.Errorf("%s: %s, want %s", request, got, want)
		}
	}
}

func TestExportTouchesOnlyWhatItWrote(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want map[string]string) {
		t.Helper()
		for name, content := range want {
			if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != content {
				t.Errorf("%s holds %q, want %q", name, got, content)
			}
		}
	}
	export := func(files fstest.MapFS) {
		t.Helper()
		if err := site.Export(files, dir); err != nil {
			t.Fatal(err)
		}
	}
	first := release(map[string]string{"index.html": "one", "gone.html": "one", "assets/old.js": "old", "assets/edited.js": "old"})
	second := release(map[string]string{"index.html": "two", "assets/new.js": "new"})

	export(first)
	write("assets/mine.js", "mine")
	write("assets/edited.js", "mine now")
	for range 2 {
		export(second)
		expect(map[string]string{"index.html": "two", "assets/new.js": "new", "assets/old.js": "old", "gone.html": ""})
	}
	write("index.html", "two\r\n") // This is no change of line endings.
	if site.Export(second, dir) == nil {
		t.Error("an edited page was overwritten")
	}
	write("index.html", "two")
	export(release(map[string]string{"index.html": "three", "assets/newer.js": "newer"}))
	expect(map[string]string{"assets/new.js": "new", "assets/old.js": "", "assets/mine.js": "mine", "assets/edited.js": "mine now"})

	write("index.html", "my page")
	if err := site.Export(release(map[string]string{"index.html": "four", "assets/fourth.js": "fourth"}), dir); err == nil || !strings.Contains(err.Error(), "index.html") {
		t.Errorf("exporting over somebody's page: %v", err)
	}
	expect(map[string]string{"index.html": "my page", "assets/fourth.js": "", "assets/new.js": "new"})
}
