// Aiperf writes a file of made-up AIPerf records, for the browser's tests and
// benchmarks, which may not import an internal package.
package main

import (
	"errors"
	"flag"
	"log"
	"os"

	"tokenrate/app/internal/read/readtest"
)

func main() {
	count := flag.Int("count", 1000, "how many records")
	flag.Parse()
	file, err := os.Create(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(readtest.WriteAIPerf(file, *count), file.Close()); err != nil {
		log.Fatal(err)
	}
}
