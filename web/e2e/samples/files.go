// Package samples is for tests only: it has the inputs that those of the command line and of the page share.
package samples

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Run is what vllm bench serve saves for 100 requests of 200 tokens. Its mean TTFT is half its p99.
func Run(users int, throughput, p99Millis float64) string {
	itl := 1000 * float64(users) / throughput * 0.9
	return fmt.Sprintf(`{"backend": "openai", "model_id": "small", "max_concurrency": %d, "duration": %v, "completed": 100, `+
		`"total_input_tokens": 50000, "total_output_tokens": 20000, "request_throughput": %v, "output_throughput": %v, `+
		`"mean_ttft_ms": %v, "p99_ttft_ms": %v, "mean_tpot_ms": %v, "p99_tpot_ms": %v}`,
		users, 20000/throughput, throughput/200, throughput, p99Millis/2, p99Millis, itl, 1.2*itl)
}

// Folder writes files that last as long as the test, and gives the folder that holds them.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "private-folder")
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Sweep has two servers at 1 to 16 users. For each user, narrow adds 100 tokens/s
// and 100 ms of p99 TTFT, and wide 80 and 50. One file has no result.
func Sweep(t testing.TB) string {
	files := map[string]string{"notes.txt": "It went well.", ".hidden": "x"}
	for users := 1; users <= 16; users *= 2 {
		files[fmt.Sprintf("narrow-c%d.json", users)] = Run(users, float64(100*users), float64(100*users))
		files[fmt.Sprintf("wide-c%d.json", users)] = Run(users, float64(80*users), float64(50*users))
	}
	return Folder(t, files)
}

// Repeats has runs at 99, 100 and 101 tokens/s before a change, and 3 lower after it.
func Repeats(t testing.TB) string {
	files := map[string]string{}
	for i := 1; i <= 3; i++ {
		files[fmt.Sprintf("before/run%d.json", i)] = Run(2, float64(98+i), float64(200+i))
		files[fmt.Sprintf("after/run%d.json", i)] = Run(2, float64(95+i), float64(210+i))
	}
	return Folder(t, files)
}

// Log is llama-server's for replies of 101 tokens. The first is at 50 tokens/s and a
// context of 1000. Each later one takes 0.1 s longer, after 1000 tokens more.
func Log(requests int) string {
	var log strings.Builder
	for i := range requests {
		prompt, reply := float64(500+10*i), float64(2000+100*i)
		fmt.Fprintf(&log, "slot print_timing: id  0 | task %d | \n"+
			"prompt eval time = %.2f ms / %d tokens\n       eval time = %.2f ms / 101 tokens\n      total time = %.2f ms\n",
			i, prompt, 1000*(i+1), reply, prompt+reply)
	}
	return log.String()
}

// Grid has some builds on some models, at 1 to 8 users. For each user, the first build on the first model makes
// 100 tokens/s and 100 ms of p99 TTFT. Each later build adds a tenth of that speed, and each later model halves it.
func Grid(builds, models int) map[string]string {
	files := map[string]string{}
	for build := range builds {
		for model := range models {
			for users := 1; users <= 8; users *= 2 {
				throughput := float64(users*(100+10*build)) / float64(int(1)<<model)
				run := Run(users, throughput, float64(100*users))
				name := fmt.Sprintf("build-%c/model-%c-c%d.json", 'b'+build, 'p'+model, users)
				files[name] = strings.Replace(run, "small", fmt.Sprintf("model-%c", 'p'+model), 1)
			}
		}
	}
	return files
}

// SideTable has columns that say nothing of themselves, so that it is asked about.
const SideTable = "site,a,b,c\nx,101,0,2500\ny,51,1,2000\n"
