// Llamalog prints a made-up log of llama-server, for the benchmarks, which may not
// import an internal package.
package main

import (
	"flag"
	"log"
	"os"

	"tokenrate/app/internal/read/readtest"
)

func main() {
	count := flag.Int("count", 1000, "how many requests")
	isTerse := flag.Bool("terse", false, "print the short lines of older builds")
	flag.Parse()
	write := readtest.WriteLlamaLog
	if *isTerse {
		write = readtest.WriteTerseLlamaLog
	}
	if err := write(os.Stdout, *count); err != nil {
		log.Fatal(err)
	}
}
