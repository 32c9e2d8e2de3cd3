//go:build !js

// Package app is tokenrate's entry point. The build target picks the page or
// the command line.
package app

import (
	"context"
	"os"

	"tokenrate/app/internal/cli"
	"tokenrate/app/internal/read"
	"tokenrate/app/internal/site"
)

// The Makefile sets these through the linker.
var (
	version       = "devel"
	publicAddress string
)

// Main runs the command line, and exits.
func Main() {
	read.TuneCollector()
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Environment{
		Stdin:   os.Stdin,
		Stdout:  os.Stdout,
		Stderr:  os.Stderr,
		Version: version,
		Address: publicAddress,
		Site:    site.Bundled(),
	}))
}
