//go:build !js

// Package cli is the tokenrate command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"tokenrate/app/internal/result"
)

// An Environment is all that the command touches, so that tests can be it.
type Environment struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Version        string
	// Address is where the calculator is published. It may be empty.
	Address string
	// Site is nil in a binary that was built without it.
	Site fs.FS
}

// The exit codes.
const (
	exitOK        = 0
	exitBadInput  = 1
	exitWrongCall = 2
	exitWorse     = 3
)

// A failure is an error of a well-formed call. Any other error is a wrong call.
type failure struct{ error }

// Run carries out a command line, and gives its exit code.
func Run(ctx context.Context, args []string, env Environment) int {
	root := &cobra.Command{
		Use:   "tokenrate",
		Short: "How many tokens per second is that, really?",
		Long: "tokenrate gives the throughput, inter-token latency and decode rate of a language\n" +
			"model's output, by NVIDIA's definitions, from what you measured or what your tool printed.\n\n" +
			"It exits 0 with a result, 1 for bad input, 2 for a wrong call and 3 for a change for the worse.",
		Version:           env.Version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name a command: calc, read, summary, compare, serve or export")
		},
	}
	root.AddCommand(calcCommand(env, args), readCommand(env), summaryCommand(env), compareCommand(env), serveCommand(env), exportCommand(env))
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	root.SetOut(env.Stdout)
	root.SetErr(env.Stderr)

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitOK
	}
	for line := range strings.Lines(strings.TrimSpace(err.Error())) {
		if line = strings.TrimSpace(result.Plain(line)); line != "" {
			fmt.Fprintln(env.Stderr, "tokenrate:", line)
		}
	}
	if errors.As(err, new(regression)) {
		return exitWorse
	}
	if errors.As(err, new(failure)) {
		return exitBadInput
	}
	fmt.Fprintf(env.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	return exitWrongCall
}
