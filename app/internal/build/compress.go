//go:build !js

package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"github.com/andybalholm/brotli"

	"tokenrate/app/internal/site"
)

// addCompressedCopies puts a .br and a .gz beside each file that is worth it. A
// quick build has only the .gz, without which the page cannot load its wasm.
func (f files) addCompressedCopies(quick bool) error {
	compressors := map[string]func(io.Writer) io.WriteCloser{"gz": gzipped, "br": brotlied}
	if quick {
		delete(compressors, "br")
	}
	var work sync.WaitGroup
	var lock sync.Mutex
	var errs []error
	for name, content := range maps.Clone(f) {
		if filepath.Ext(name) == ".png" {
			continue
		}
		for extension, compressor := range compressors {
			work.Go(func() {
				compressed, err := cached(extension, content, compressor)
				lock.Lock()
				defer lock.Unlock()
				f[name+"."+extension], errs = compressed, append(errs, err)
			})
		}
	}
	work.Wait()
	return errors.Join(errs...)
}

func gzipped(out io.Writer) io.WriteCloser {
	writer, _ := gzip.NewWriterLevel(out, gzip.BestCompression) // Only a bad level fails.
	return writer
}

func brotlied(out io.Writer) io.WriteCloser {
	return brotli.NewWriterOptions(out, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24})
}

// cached compresses content, or takes an earlier build's work on the same
// content: brotli at its best takes most of a build's time.
func cached(extension string, content []byte, compressor func(io.Writer) io.WriteCloser) ([]byte, error) {
	path := filepath.Join(scratch, "compressed", site.Digest(content)+"."+extension)
	if compressed, err := os.ReadFile(path); err == nil {
		return compressed, nil
	}
	var out bytes.Buffer
	writer := compressor(&out)
	if _, err := writer.Write(content); err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	// An interrupted build must not leave half a file under the final name.
	if err := os.WriteFile(path+".part", out.Bytes(), 0o644); err != nil {
		return nil, err
	}
	return out.Bytes(), os.Rename(path+".part", path)
}
