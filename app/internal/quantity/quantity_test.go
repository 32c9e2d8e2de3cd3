package quantity_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"tokenrate/app/internal/quantity"
)

var (
	count = quantity.Kind{Unit: "tokens", Whole: true}
	rate  = quantity.Kind{Unit: "tokens/s"}
	kinds = []quantity.Kind{count, rate, quantity.Seconds, quantity.Milliseconds}
)

func rat(text string) *big.Rat {
	r, _ := new(big.Rat).SetString(text)
	return r
}

var spellings = []struct {
	kind  quantity.Kind
	want  string
	texts []string
}{
	{count, "1000", []string{"1000", "1,000", "1 000", "1_000", "1'000", "1’000", "1e3", "1E+3", "1k", "1 K", "1000.0", "1,000.00",
		"1000 tokens", "1k tokens", "１０００", " 1\u202f000\u00a0", "+1000", "01000", "1.000k", "0,001M"}},
	{count, "1500000", []string{"1.5M", "1,5m", "1.500.000", "1,500,000", "15,00,000", "1 500k"}},
	{count, "1e15", []string{"1e15"}},
	{quantity.Seconds, "0.5", []string{".5", "0,5", ",5", "0,500", "5e-1", "500ms", "500 MS", "500000µs", "500000μs", "500000us", "500000000ns", "0:00.5", "０．５"}},
	{quantity.Seconds, "1.5", []string{"1.500", "1,5", "1,50", "1,5000", "1.5 seconds", "1 500 ms", "1s500ms"}},
	{quantity.Seconds, "1234.5", []string{"1,234.5", "1.234,5", "1 234,5", "1234,500", "20m34.5s", "20:34,5"}},
	{quantity.Seconds, "90", []string{"1:30", "1m30s", "1 m 30 s", "1.5 min", "0:01:30", "90."}},
	{quantity.Seconds, "3900", []string{"1h 5m", "1 hour 5 minutes", "65:00"}},
	{quantity.Seconds, "0", []string{"0", "0ms", "0,000"}},
	{quantity.Seconds, "1e-9", []string{"1ns"}},
	{quantity.Milliseconds, "0.02", []string{"20", "20ms", "0.02 s"}},
	{rate, "50", []string{"50", "50 tok/s", "50t/s", "50 tokens per second", "50,0 TPS"}},
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings {
		for _, text := range c.texts {
			if got, err := quantity.Parse(c.kind, text); err != nil || got.Cmp(rat(c.want)) != 0 {
				t.Errorf("%q = %v, %v; want %s", text, got, err, c.want)
			}
		}
	}
}

func TestRefusalsSayWhatToType(t *testing.T) {
	for _, c := range []struct {
		kind  quantity.Kind
		says  string
		texts []string
	}{
		{count, "a whole number", []string{"10.5", "ten", "1e", "1,", "1e-3", "0x10", "1/2", "1 0", "1,00,0", "5 s", "5ms", "1.2.3", "1 000,000,5", "."}},
		{count, "0 or more", []string{"-5", "−5"}},
		{count, "10^15 or less", []string{"1000000000000001", "1e999999999", "1e99999999999999999999"}},
		{count, "64 characters", []string{strings.Repeat("0", 65)}},
		{quantity.Seconds, "a time", []string{"fast", "NaN", "Inf", "1m30", "30s1m", "1s1s", "1:5", "1:60", "1:00:00:00", ":30", "ms", "3 tokens", "1e+-2"}},
		{quantity.Seconds, "1 ns to 10^9 s", []string{"0.9ns", "1000000001", "1e-999999999"}},
		{rate, "a number", []string{"50 ms", "50 tokens/min", "50 req/s", "50 tokens", "50 GPUs"}},
		{count, "a whole number", []string{"5 GPUs", "5 requests", "5 tokens/s"}},
	} {
		for _, text := range c.texts {
			if got, err := quantity.Parse(c.kind, text); err == nil || !strings.Contains(err.Message, c.says) {
				t.Errorf("%q = %v, %v; want an error with %q", text, got, err, c.says)
			}
		}
	}
}

func TestAmbiguousTextOffersBothReadings(t *testing.T) {
	for _, c := range []struct {
		kind    quantity.Kind
		text    string
		choices []string
	}{
		{quantity.Seconds, "1,500", []string{"1500", "1.5"}},
		{quantity.Seconds, "12,250 ms", []string{"12250 ms", "12.25 ms"}},
		{count, "1.000", []string{"1000", "1"}},
		{count, "1,500k", []string{"1500k", "1.5k"}},
		{rate, "2,125", []string{"2125", "2.125"}},
	} {
		if _, err := quantity.Parse(c.kind, c.text); err == nil || !slices.Equal(err.Choices, c.choices) {
			t.Errorf("%q: %+v, want choices %v", c.text, err, c.choices)
		}
	}
}

func TestDisplay(t *testing.T) {
	for amount, want := range map[string]string{
		"0": "0", "101/3": "33.667", "1.0005": "1.001", "1.00049": "1", "0.0005": "0.001", "0.00049": "<0.001",
		"50": "50", "9999.9994": "9999.999", "9999.9995": "10\u202f000", "1234567.5": "1\u202f234\u202f567.5",
	} {
		if got := quantity.Group(quantity.Round(rat(amount))); got != want {
			t.Errorf("%s shows as %q, want %q", amount, got, want)
		}
	}
}

func TestWrite(t *testing.T) {
	for amount, want := range map[string]string{"449.551603556": "449.551603556", "1e-9": "0.000000001", "1/3": "0.333333333333333", "0": "0", "1e15": "1000000000000000"} {
		if got := quantity.Write(quantity.Seconds, rat(amount)); got != want {
			t.Errorf("%s is written %q, want %q", amount, got, want)
		}
	}
}

// Whatever is accepted is in range, and means the same when it is shown and typed back.
func FuzzParse(f *testing.F) {
	for _, c := range spellings {
		for _, text := range c.texts {
			f.Add(uint8(slices.Index(kinds, c.kind)), text)
		}
	}
	f.Fuzz(func(t *testing.T, kindNumber uint8, text string) {
		kind := kinds[kindNumber%4]
		amount, err := quantity.Parse(kind, text)
		if amount == nil {
			return
		}
		if err != nil || amount.Sign() < 0 || amount.Cmp(rat("1e15")) > 0 {
			t.Fatalf("%q = %v, %v", text, amount, err)
		}
		written := quantity.Group(quantity.Write(kind, amount))
		again, err := quantity.Parse(kind, written)
		if err != nil {
			t.Fatalf("%q is written %q, which %s", text, written, err)
		}
		drift := new(big.Rat).Sub(again, amount)
		if drift.Abs(drift).Cmp(new(big.Rat).Mul(amount, rat("1e-14"))) > 0 {
			t.Fatalf("%q = %v, but %q = %v", text, amount, written, again)
		}
	})
}

func TestOnlyUsableReadingsAreOffered(t *testing.T) {
	for _, test := range []struct {
		kind       quantity.Kind
		text, want string
	}{{count, "1.024", "1024"}, {count, "1.500", "1500"}, {count, "1.000", "1000 1"}, {quantity.Seconds, "1,024", "1024 1.024"}} {
		if _, err := quantity.Parse(test.kind, test.text); err == nil || strings.Join(err.Choices, " ") != test.want {
			t.Errorf("%s gives %+v, want the choices %s", test.text, err, test.want)
		}
	}
}

func TestLongTimes(t *testing.T) {
	for seconds, want := range map[int64]string{89: "", 125: "2 min 5 s", 600: "10 min", 3599: "59 min 59 s", 5400: "1 h 30 min", 7190: "2 h"} {
		if got := quantity.InMinutes(big.NewRat(seconds, 1)); got != want {
			t.Errorf("%d s is %q, want %q", seconds, got, want)
		}
	}
}
