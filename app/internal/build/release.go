//go:build !js

package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"tokenrate/app/internal/site"
)

// archiveTime is the first moment that a zip can hold. A real one would make
// each build differ.
var archiveTime = time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)

// packRelease writes dist/release from a finished build in dist.
func packRelease(dist, version, ldflags string) error {
	built, err := readTree(filepath.Join(dist, "site"), "")
	if err != nil {
		return err
	}
	manual, err := readTree("docs", "docs/")
	if err != nil {
		return err
	}
	name := "tokenrate-" + version
	release := files{licensesName: built[licensesName]}
	manual[licensesName] = built[licensesName]
	var errs [3]error
	manual["README.md"], errs[0] = os.ReadFile("README.md")
	release[name+".html"], errs[1] = os.ReadFile(filepath.Join(dist, "tokenrate.html"))
	release[name+"-site.zip"], errs[2] = zipped(built)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}

	for _, system := range []string{"linux", "darwin", "windows"} {
		binary, extension, pack := "tokenrate", ".tar.gz", tarred
		if system == "windows" {
			binary, extension, pack = "tokenrate.exe", ".zip", zipped
		}
		for _, arch := range []string{"amd64", "arm64"} {
			content := maps.Clone(manual)
			target := []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"}
			if content[binary], err = compile("release-binary", ".", target, ldflags, "-tags=site"); err != nil {
				return err
			}
			if release[name+"-"+system+"-"+arch+extension], err = pack(content); err != nil {
				return err
			}
		}
	}
	release["checksums.txt"] = site.Inventory(release)
	return release.writeTo(filepath.Join(dist, "release"))
}

func readTree(dir, prefix string) (files, error) {
	tree, folder := files{}, os.DirFS(dir)
	return tree, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			tree[prefix+name], err = fs.ReadFile(folder, name)
		}
		return err
	})
}

func zipped(f files) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: archiveTime})
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

func tarred(f files) ([]byte, error) {
	var out bytes.Buffer
	compressor := bestGzip.writer(&out)
	archive := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &tar.Header{Name: name, Size: int64(len(f[name])), Mode: 0o644, ModTime: archiveTime}
		if path.Ext(name) == "" {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return out.Bytes(), err
}
