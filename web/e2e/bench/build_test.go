//go:build bench

package bench

import (
	"fmt"
	"testing"
	"time"

	"tokenrate/web/e2e/browser"
)

// BenchmarkFirstBuild builds a clone with an empty build cache. make run is make quick, and then the server.
func BenchmarkFirstBuild(b *testing.B) {
	seconds := func(target string) float64 {
		clone := b.TempDir()
		browser.Command(b, ".", "git", "clone", "--quiet", browser.Repo("."), clone)
		begun := time.Now()
		browser.Command(b, clone, "env", "GOCACHE="+b.TempDir(), "make", target)
		return time.Since(begun).Seconds()
	}
	fmt.Println()
	show("make run from a clone, until it serves", seconds("quick"), "s", "make build", seconds("build"), "0.6 ×")
}
