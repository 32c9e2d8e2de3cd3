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
	flag.Parse()
	if err := readtest.WriteLlamaLog(os.Stdout, *count); err != nil {
		log.Fatal(err)
	}
}
