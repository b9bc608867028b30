// Package cache keeps what the tools download or generate, outside the checkout.
package cache

import (
	"cmp"
	"os"
	"path/filepath"
)

// Root is $CATSCAN_CACHE, or else ~/.cache/catscan.
func Root() string {
	return cmp.Or(os.Getenv("CATSCAN_CACHE"), filepath.Join(os.Getenv("HOME"), ".cache", "catscan"))
}

// Folder gives the cached folder of that name, after calling fill if it is new.
// A folder appears only once it is complete.
func Folder(name string, fill func(folder string) error) (string, error) {
	folder := filepath.Join(Root(), name)
	if _, err := os.Stat(folder); err == nil {
		return folder, nil
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o755); err != nil {
		return "", err
	}
	partial, err := os.MkdirTemp(filepath.Dir(folder), "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := fill(partial); err != nil {
		return "", err
	}
	return folder, os.Rename(partial, folder)
}
