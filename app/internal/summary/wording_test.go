package summary_test

import "testing"

func TestOneOfAWorkloadIsSingular(t *testing.T) {
	c := collect(file("a.json", run(t, 100, "request_rate:1"), run(t, 200, "request_rate:4")))
	c.Choices.X = "none"
	equal(t, "the series", shape(c.Summarise()), "1 request/s: –; 4 requests/s: –")
}
