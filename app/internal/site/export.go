//go:build !js

package site

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// Export writes the site into dir. It replaces or removes a file only if an
// earlier export wrote it and nobody has changed it since. The previous release's
// assets stay, for pages that are still open or cached.
func Export(files fs.FS, dir string) error {
	list, err := fs.ReadFile(files, InventoryName)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	earlierList, _ := root.ReadFile(InventoryName) // With none, nothing here is ours.
	current, _ := parseInventory(list)
	previous, older := parseInventory(earlierList)
	earlier := maps.Clone(older)
	maps.Copy(earlier, previous)

	// Sorted, the assets come before the pages that name them.
	names := slices.Sorted(maps.Keys(current))
	for _, name := range names {
		content, err := root.ReadFile(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil || !current.has(name, content) && !earlier.has(name, content) {
			return fmt.Errorf("%s already has a %s that tokenrate did not write; move it, or export to another folder", dir, name)
		}
	}
	for _, name := range names {
		if err := copyInto(root, files, name); err != nil {
			return err
		}
	}
	kept := retiredAssets(previous, current)
	if len(kept) == 0 { // To export a release twice must not drop the one before it.
		kept = retiredAssets(older, current)
	}
	for name := range earlier {
		if current[name] != "" || kept[name] != "" {
			continue
		}
		if content, err := root.ReadFile(name); err == nil && earlier.has(name, content) {
			if err := root.Remove(name); err != nil {
				return err
			}
		}
	}
	if len(kept) > 0 {
		list = slices.Concat(list, []byte(keptHeading+"\n"), kept.list())
	}
	return root.WriteFile(InventoryName, list, 0o644)
}

// retiredAssets gives the assets of an earlier release that the current one lacks.
func retiredAssets(earlier, current digests) digests {
	retired := maps.Clone(earlier)
	maps.DeleteFunc(retired, func(name, _ string) bool { return current[name] != "" || !strings.HasPrefix(name, AssetsFolder) })
	return retired
}

func copyInto(root *os.Root, files fs.FS, name string) error {
	content, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	return root.WriteFile(name, content, 0o644)
}
