//go:build !js

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

var wasmTarget = []string{"GOOS=js", "GOARCH=wasm"}

// programs holds the wasm of the site.
type programs struct {
	calculator, reader []byte
	// modfile puts the slim go-app in place of the usual one.
	modfile string
}

func compileWasm() (p programs, err error) {
	if p.modfile, err = slimGoApp(); err != nil {
		return p, err
	}
	step("Compiling the calculator")
	// Inlining makes the calculator an eighth larger, so only the code where a
	// keystroke spends most of its time has it. The readers need all their speed.
	p.calculator, err = compile("calculator.wasm", ".", wasmTarget, "", "-modfile="+p.modfile,
		"-gcflags=all=-l", "-gcflags=runtime=", "-gcflags=internal/...=", "-gcflags=math/...=")
	if err != nil {
		return p, err
	}
	step("Compiling the readers")
	p.reader, err = compile("reader.wasm", "./app/internal/wasm/reader", wasmTarget, "")
	return p, err
}

// compileCombined makes one program of both, for the single file.
func (p programs) compileCombined() ([]byte, error) {
	return compile("combined.wasm", "./app/internal/wasm/combined", wasmTarget, "", "-modfile="+p.modfile)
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
