package column

import (
	"strings"
	"sync"
)

// remembering makes a function quick for text that comes again, as a header does in each row of
// JSON, and a model's name in each result of a log.
func remembering[T any](work func(string) T) func(string) T {
	const most, longest = 4096, 200
	var lock sync.Mutex
	known := map[string]T{}
	return func(text string) T {
		lock.Lock()
		answer, isKnown := known[text]
		lock.Unlock()
		if isKnown {
			return answer
		}
		if len(text) > longest {
			return work(text)
		}
		text = strings.Clone(text) // It would pin the input's buffer.
		answer = work(text)
		lock.Lock()
		defer lock.Unlock()
		if len(known) == most {
			clear(known)
		}
		known[text] = answer
		return answer
	}
}
