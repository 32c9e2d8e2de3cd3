//go:build !js

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

var wasmTarget = []string{"GOOS=js", "GOARCH=wasm"}

// programs holds the wasm of the site, and that of the single file.
type programs struct{ calculator, reader, combined []byte }

func compileWasm() (p programs, err error) {
	modfile, err := slimGoApp()
	if err != nil {
		return p, err
	}
	var errs [3]error
	// Inlining makes the calculator an eighth larger, so only the code where a
	// keystroke spends most of its time has it. The readers need all their speed.
	p.calculator, errs[0] = compile("calculator.wasm", ".", wasmTarget, "", "-modfile="+modfile,
		"-gcflags=all=-l", "-gcflags=runtime=", "-gcflags=internal/...=", "-gcflags=math/...=")
	p.reader, errs[1] = compile("reader.wasm", "./app/internal/wasm/reader", wasmTarget, "")
	p.combined, errs[2] = compile("combined.wasm", "./app/internal/wasm/combined", wasmTarget, "", "-modfile="+modfile)
	return p, errors.Join(errs[:]...)
}

func compile(name, pkg string, target []string, ldflags string, flags ...string) ([]byte, error) {
	out := filepath.Join(scratch, name)
	args := append([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid= " + ldflags, "-o", out}, flags...)
	if _, err := runGo(target, append(args, pkg)...); err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}

// runGo gives the output of the go command, run with further environment.
func runGo(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(bytes.TrimSpace(output)), nil
}
