//go:build bench

package bench

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"

	"tokenrate/web/e2e/browser"
)

// The baseline finds one pattern, and takes the median of its rates.
const medianInPython = `
import re, statistics, sys
pattern, rates = re.compile(r"   eval time =.*, +([\d.]+) tokens per second"), []
for line in open(sys.argv[1]):
    if found := pattern.search(line):
        rates.append(float(found[1]))
print(statistics.median(rates))`

func BenchmarkLog(b *testing.B) {
	fmt.Println()
	summarise(b, "60 MB log", llamaLogFile(b, "-count", "26000"))
	summarise(b, "60 MB of short lines", llamaLogFile(b, "-count", "88000", "-terse"))
}

func summarise(b *testing.B, name, path string) {
	peak := 0.0
	ours, theirs := medians(func() float64 {
		milliseconds, megabytes := cost(b, binary, "summary", path)
		peak = max(peak, megabytes)
		return milliseconds
	}, func() float64 {
		milliseconds, _ := cost(b, "python3", "-c", medianInPython, path)
		return milliseconds
	})
	show(name+", summary, CPU time", ours, "ms", "Python's re", theirs, "1.5 ×")
	fmt.Printf("%-46s %8.2f MB  target 300 MB\n", name+", summary, peak memory", peak)
}

// llamaLogFile keeps the log out of this process, whose own peak memory can count as a child's.
func llamaLogFile(b *testing.B, flags ...string) string {
	file, err := os.CreateTemp(b.TempDir(), "*.log")
	if err != nil {
		b.Fatal(err)
	}
	command := exec.Command("go", append([]string{"run", "./app/internal/read/readtest/llamalog"}, flags...)...)
	command.Dir, command.Stdout, command.Stderr = browser.Repo("."), file, os.Stderr
	if err := errors.Join(command.Run(), file.Close()); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}

// cost gives the CPU time of all a program's threads, and its peak memory.
func cost(b *testing.B, program string, args ...string) (milliseconds, megabytes float64) {
	command := exec.Command(program, args...)
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		b.Fatalf("%s: %v", program, err)
	}
	state := command.ProcessState
	bytes := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // The others count in KiB.
		bytes *= 1024
	}
	return (state.UserTime() + state.SystemTime()).Seconds() * 1000, bytes / 1e6
}
