// Package handoff carries what the worker has read over to the page, which is
// another program. A result goes as its link spells it, with what no link holds.
package handoff

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// MaxListed is the most results of one input that the page offers.
const MaxListed = 200

// A Batch is what came of one input.
type Batch struct {
	// Total counts the results, which may be more than are listed.
	Total   int
	Results []*result.Result
}

// header is a batch without its requests, which hold NaN and may be millions.
// They follow it after a newline, in binary.
type header struct {
	Total   int
	Results []spelt
}

type spelt struct {
	Keys    link.Keys
	Title   string
	Profile *result.Profile
}

const requestBytes = 8 * 8

// Pack encodes results for [Unpack].
func Pack(results []*result.Result) ([]byte, error) {
	h, requests := header{Total: len(results)}, 0
	results = results[:min(len(results), MaxListed)]
	for _, r := range results {
		s := spelt{Keys: link.Spell(r), Title: r.Title}
		if len(r.Requests) > 0 {
			s.Profile = result.NewProfile(r.Requests)
		}
		h.Results, requests = append(h.Results, s), requests+len(r.Requests)
	}
	encoded, err := json.Marshal(h)
	packed := append(append(make([]byte, 0, len(encoded)+1+requests*requestBytes), encoded...), '\n')
	for _, listed := range results {
		for _, r := range listed.Requests {
			for _, number := range [...]float64{
				r.Start, r.TTFT, r.Latency, r.PromptTime, float64(r.Tokens), float64(r.HiddenTokens), float64(r.PromptTokens), float64(r.CachedTokens),
			} {
				packed = binary.LittleEndian.AppendUint64(packed, math.Float64bits(number))
			}
		}
	}
	return packed, err
}

// Unpack decodes what [Pack] gave.
func Unpack(packed []byte) (Batch, error) {
	encoded, numbers, _ := bytes.Cut(packed, []byte{'\n'})
	var h header
	if err := json.Unmarshal(encoded, &h); err != nil {
		return Batch{}, err
	}
	next := func() float64 {
		bits := binary.LittleEndian.Uint64(numbers)
		numbers = numbers[8:]
		return math.Float64frombits(bits)
	}
	batch := Batch{Total: h.Total}
	for _, s := range h.Results {
		r := s.Keys.Open()
		if r.Title, r.Profile = s.Title, s.Profile; s.Profile != nil {
			r.Requests = make([]metrics.Request, s.Profile.Requests)
		}
		for i := range r.Requests {
			r.Requests[i] = metrics.Request{
				Start: next(), TTFT: next(), Latency: next(), PromptTime: next(),
				Tokens: int64(next()), HiddenTokens: int64(next()), PromptTokens: int64(next()), CachedTokens: int64(next()),
			}
		}
		batch.Results = append(batch.Results, r)
	}
	return batch, nil
}
