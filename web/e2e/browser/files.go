//go:build e2e

package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Ollama is a reply of 101 tokens in 3 s, of which 2 s is decoding. Loading
// took a fifth of the time.
const Ollama = `total duration:       3s
load duration:        600ms
prompt eval count:    40 token(s)
prompt eval duration: 400ms
prompt eval rate:     100.00 tokens/s
eval count:           101 token(s)
eval duration:        2s
eval rate:            50.50 tokens/s
`

// Table is three overlapping requests and a failed one: 303 tokens in 5 s.
const Table = `start,ttft_ms,latency,output_tokens,error
0,200,2.2,101,
1,400,3.4,101,
2,1000,3,101,
2,,1,0,timeout
`

// File writes a file that lasts as long as the test.
func File(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "private-name.txt")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// AIPerfFile writes so many records of 3.7 KB each.
func AIPerfFile(t testing.TB, count int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "profile_export.jsonl")
	Command(t, Repo("."), "go", "run", "./app/internal/read/readtest/aiperf", "-count", strconv.Itoa(count), path)
	return path
}

// Command runs a program in a folder, and gives its output.
func Command(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = dir, &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", program, strings.Join(args, " "), err, output, &complaints)
	}
	return string(output)
}
