//go:build !js

package cli_test

import (
	"regexp"
	"strings"
	"testing"
)

var shellWords = regexp.MustCompile(`(?:'[^']*'|\\'|[^ '])+`)

// suggested gives the arguments of the call that a message has after some words, as a shell would split them.
func suggested(t *testing.T, message, after string) (args []string) {
	t.Helper()
	_, call, found := strings.Cut(message, after+": tokenrate ")
	if !found {
		t.Fatalf("no call follows %q in\n%s", after, message)
	}
	call, _, _ = strings.Cut(call, "\n")
	for _, word := range shellWords.FindAllString(call, -1) {
		args = append(args, strings.NewReplacer(`\'`, "'", "'", "").Replace(word))
	}
	return args
}

func TestTheSuggestedCallWorks(t *testing.T) {
	for name, c := range map[string]struct {
		table, flags, after string
		// want has a row of the CSV for each result.
		want []string
	}{
		"a guess": {"n_out,gen took\n101,2500\n51,1500\n", "", "check any guess in this", []string{",latency,2,s,"}},
		"a split is kept": {"room,n_out,gen took\nx,101,2500\ny,51,1500\n", "--by room", "check any guess in this",
			[]string{",latency,2.5,s,", ",latency,1.5,s,"}},
		"an answer is kept": {"n,latency,status\n5,1,it's fine\n7,3,it's fine\n", "--map output_tokens=n", "Completed", []string{"tokens,12,tokens"}},
		"a rate": {"| Users | Speed (tok/s) |\n|-|-|\n| 1 | 40 |\n| 8 | 250 |\n", "", "all users together",
			[]string{"output_throughput,40,", "output_throughput,250,"}},
		"runs stay runs": {"avg_ttft_ms,n_out,wall_s\n80,1000,20\n90,4000,10\n", "", "check any guess in this",
			[]string{"output_throughput,50,", "output_throughput,400,"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, message, code := run(t, "", append([]string{"read", file(t, c.table)}, strings.Fields(c.flags)...)...)
			if code != 1 {
				t.Fatalf("it exits with %d, and does not ask", code)
			}
			args := suggested(t, message, c.after)
			got, message, _ := run(t, "", append(args, "--csv")...)
			for _, want := range c.want {
				if !strings.Contains(got, want) {
					t.Errorf("%q lacks %q in\n%s%s", args, want, got, message)
				}
			}
		})
	}
}

func TestFaultyAnswersAreNamed(t *testing.T) {
	for flags, want := range map[string]string{
		"--map latency":            "ROLE=COLUMN",
		"--map speed=latency":      `"speed" is no role`,
		"--map output_tokens=n:ms": "takes no unit",
		"--map latency=took":       `no column "took". Headers found: "start"`,
		"--by room,floor":          `no column "room" or "floor"`,
	} {
		if _, message, code := run(t, table, strings.Fields("read "+flags)...); code == 0 || !strings.Contains(message, want) {
			t.Errorf("%s exits with %d and says %q, want %q", flags, code, message, want)
		}
	}
}
