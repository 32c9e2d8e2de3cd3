//go:build !js

package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
	"tokenrate/app/internal/summary/factor"
)

// gather adds the results of files, folders and links, and names the files that have none.
func (r *reader) gather(c *summary.Collection, paths []string) error {
	lists, files := make([][]string, len(paths)), 0
	for i, path := range paths {
		var err error
		if lists[i], err = filesIn(path); err != nil {
			return err
		}
		if files += len(lists[i]); files > summary.MaxFiles {
			return summary.ErrTooManyFiles
		}
	}
	var sources []*summary.Source
	var count summary.Count
	for i, path := range paths {
		if isLink(path) {
			c.Add(sources...)
			l, err := parseLink(path)
			if sources = nil; err == nil {
				_, err = c.AddLink(l)
			}
			if err != nil {
				return err
			}
		}
		for _, file := range lists[i] {
			reading, err := r.readFile(file, false)
			if err != nil && len(paths) == 1 && files == 1 && file == path {
				return err
			}
			if err := count.Add(reading.Results...); err != nil {
				return err
			}
			sources = append(sources, &summary.Source{
				Path: fullPath(file), Results: reading.Results, Refusal: refusalIn(err), ShowsSpeed: reading.ShowsSpeed, Argument: i,
			})
		}
	}
	if c.Add(sources...); len(c.Items) == 0 {
		return whyNothing(c.PassedOver)
	}
	return nil
}

// refusalIn leaves out the file's path, and the calls that are suggested.
func refusalIn(err error) string {
	if err == nil {
		return ""
	}
	if cause := errors.Unwrap(err); cause != nil {
		return cause.Error()
	}
	return err.Error()
}

func whyNothing(files []*summary.Source) error {
	const mostNamed = 5
	text := "there are no results to sum up. To see what a file needs: tokenrate read FILE"
	for _, file := range files[:min(len(files), mostNamed)] {
		text += "\n" + result.Plain(filepath.Base(file.Path)+": "+summary.Brief(file.Refusal))
	}
	return errors.New(text)
}

// fullPath lets names be told from the folders that all paths share. A pipe has none.
func fullPath(file string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	full, _ := filepath.Abs(file) // It has just been found.
	return filepath.ToSlash(full)
}

// filesIn lists a folder's files, without the hidden ones, or else the path itself.
func filesIn(path string) (files []string, err error) {
	if isLink(path) {
		return nil, nil
	} else if path == "-" {
		return []string{path}, nil
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(path, name)
		switch isHidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
		case err != nil:
			files = append(files, file) // Reading it will say why.
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case !isHidden && fullPath(file) != "":
			if files = append(files, file); len(files) > summary.MaxFiles {
				return summary.ErrTooManyFiles
			}
		}
		return nil
	})
	slices.SortFunc(files, func(a, b string) int { return factor.ComparePaths(filepath.ToSlash(a), filepath.ToSlash(b)) })
	return files, err
}
