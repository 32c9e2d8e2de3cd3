//go:build !js

package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tokenrate/app/internal/report"
	"tokenrate/app/internal/result"
)

// output holds the flags of the commands that print results.
type output struct {
	stdout              io.Writer
	json, markdown, csv bool
	address             string
}

func addOutputFlags(command *cobra.Command, env Environment) *output {
	o := &output{stdout: env.Stdout}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&o.json, "json", false, "print JSON, unrounded")
	flags.BoolVar(&o.markdown, "markdown", false, "print Markdown for an issue")
	flags.BoolVar(&o.csv, "csv", false, "print CSV, unrounded")
	flags.StringVar(&o.address, "url", env.Address, "the `address` of a tokenrate page, for links to begin with")
	command.MarkFlagsMutuallyExclusive("json", "markdown", "csv")
	return o
}

func (o *output) format() report.Format {
	switch {
	case o.json:
		return report.JSON
	case o.markdown:
		return report.Markdown
	case o.csv:
		return report.CSV
	}
	return report.Text
}

// print writes what could be computed, and then fails if any input was bad.
func (o *output) print(r report.Report, problems ...error) error {
	out := bufio.NewWriter(o.stdout)
	r.Address = o.address
	r.Write(out, o.format())
	for _, entry := range r.Entries {
		problems = append(problems, problemsOf(entry, len(r.Entries)))
	}
	return fail(append(problems, out.Flush()))
}

// printList is print for any number of results, of which it evaluates one at a time.
func (o *output) printList(results []*result.Result, problems ...error) error {
	out := bufio.NewWriter(o.stdout)
	report.WriteList(out, o.format(), o.address, func(yield func(report.Entry) bool) {
		for i, r := range results {
			entry := report.NewEntry(r, i, len(results))
			if problems = append(problems, problemsOf(entry, len(results))); !yield(entry) {
				return
			}
		}
	})
	return fail(append(problems, out.Flush()))
}

func problemsOf(entry report.Entry, among int) error {
	var problems []error
	for _, problem := range entry.Problems {
		where := problem.Key
		if among > 1 {
			where = entry.Name + ": " + where
		}
		problems = append(problems, fmt.Errorf("%s: %s", where, problem.Message))
	}
	return errors.Join(problems...)
}

func fail(problems []error) error {
	if err := errors.Join(problems...); err != nil {
		return failure{err}
	}
	return nil
}
