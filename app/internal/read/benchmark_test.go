package read

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkSmallFile shows what each call costs, whatever it reads.
func BenchmarkSmallFile(b *testing.B) {
	for _, name := range []string{"vllm.json", "vllm.txt", "ollama.txt"} {
		text := sample(b, name)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustRead(b, text)
			}
		})
	}
}

// BenchmarkRead shows that time is linear: MB/s should be alike at both sizes.
func BenchmarkRead(b *testing.B) {
	chatter := strings.Repeat("1.02.100.001 I slot update_slots: id  0 | task 7 | prompt processing progress, n_past = 2048, n_tokens = 512\n", 20)
	const sentence = "As the light comes in, much of it is scattered by the air, and the blue part of it most of all"
	reply := strings.Repeat(sentence+", or so it is said"+strings.Repeat(" time and again", 12)+".\n\n", 20)
	for _, input := range []struct{ name, unit string }{
		{"long replies", reply + sample(b, "ollama.txt")},
		{"server log", chatter + sample(b, "llama-cpp-slots.txt")},
		{"only timings", sample(b, "ollama.txt")},
		{"stream", `{"model":"small:3b","created_at":"2026-01-05T10:00:00Z","message":{"role":"assistant","content":"word"},"done":false}` + "\n"},
		{"one line", `eval time = 1 ms / 2 [ " { a: | , `},
	} {
		for _, megabytes := range []int{1, 10} {
			text := strings.Repeat(input.unit, megabytes*1e6/len(input.unit))
			b.Run(fmt.Sprintf("%s/%dMB", input.name, megabytes), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_, _ = Read(strings.NewReader(text)) // Some are refused, which must be as quick.
				}
			})
		}
	}
}
