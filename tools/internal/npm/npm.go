// Package npm unpacks pinned npm packages into the cache folder, as data.
// Nothing in them is installed or run.
package npm

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"catscan/tools/internal/cache"
)

// Package is one published version, pinned by its tarball's SHA-256.
type Package struct{ Spec, SHA256 string }

// Fetch gives the folder that holds the package's files.
func (p Package) Fetch() (string, error) {
	name := strings.NewReplacer("@", "-", "/", "-").Replace(strings.TrimPrefix(p.Spec, "@"))
	return cache.Folder(filepath.Join("npm", name), func(folder string) error {
		pack := exec.Command("npm", "pack", "--silent", "--ignore-scripts", p.Spec)
		pack.Dir, pack.Stderr = folder, os.Stderr
		if err := pack.Run(); err != nil {
			return fmt.Errorf("npm pack %s: %w", p.Spec, err)
		}
		tarball := filepath.Join(folder, name+".tgz")
		if err := p.verify(tarball); err != nil {
			return err
		}
		if out, err := exec.Command("tar", "-xzf", tarball, "-C", folder, "--strip-components=1").CombinedOutput(); err != nil {
			return fmt.Errorf("tar: %w: %s", err, out)
		}
		return os.Remove(tarball)
	})
}

func (p Package) verify(tarball string) error {
	file, err := os.Open(tarball)
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return err
	}
	if sum := hex.EncodeToString(hash.Sum(nil)); sum != p.SHA256 {
		return fmt.Errorf("%s has SHA-256 %s, not %s", p.Spec, sum, p.SHA256)
	}
	return nil
}
