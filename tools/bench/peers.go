package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"path/filepath"

	"catscan/tools/internal/cache"
)

const catscan = "dist/catscan"

// timing is how long a named program takes. The zero value means that none could do the job.
type timing struct {
	name string
	ms   float64
	// static is set if the file that was read is a static library or an object.
	static bool
}

// contents is what a peer must find in a file to count as reading it.
type contents struct {
	arch    string
	methods int
	static  bool
}

func survey(path string) (contents, error) {
	var report struct {
		Processes []struct {
			Arch   string
			Images []struct{ Methods int }
		}
	}
	var found contents
	_, err := command{catscan, "scan", "--format", "json", path}.run(func(output io.Reader) error {
		return json.NewDecoder(output).Decode(&report)
	})
	if err != nil {
		return found, err
	}
	for _, process := range report.Processes {
		found.arch = process.Arch
		for _, image := range process.Images {
			found.methods += image.Methods
		}
	}
	_, err = command{llvm + "llvm-objdump", "--macho", "--private-header", "--arch", found.arch, path}.run(func(output io.Reader) error {
		headers, err := io.ReadAll(output)
		found.static = bytes.Contains(headers, []byte(" OBJECT "))
		return err
	})
	return found, err
}

const llvm = "/usr/lib/llvm-22/bin/"

// countIMPs counts the methods that llvm-objdump or otool prints.
func countIMPs(output io.Reader) (int, error) {
	count, lines := 0, bufio.NewScanner(output)
	for lines.Scan() {
		if bytes.HasPrefix(bytes.TrimSpace(lines.Bytes()), []byte("imp ")) {
			count++
		}
	}
	return count, lines.Err()
}

func readCount(output io.Reader) (count int, err error) {
	_, err = fmt.Fscanln(output, &count)
	return count, err
}

// fastest remembers fastestPeer's answers: several rows use one file.
var fastest = map[string]timing{}

// fastestPeer times the peers that print at least two thirds of the file's methods within a
// minute. Asking for all would rule out llvm-objdump, which stops following metaclasses after 100.
func fastestPeer(path string) (timing, error) {
	if known, ok := fastest[path]; ok {
		return known, nil
	}
	want, err := survey(path)
	if err != nil {
		return timing{}, err
	}
	var best timing
	for _, peer := range []struct {
		name    string
		command command
		count   func(io.Reader) (int, error)
	}{
		{"llvm-objdump", command{llvm + "llvm-objdump", "--macho", "--objc-meta-data", "--arch", want.arch, path}, countIMPs},
		{"otool", command{filepath.Join(cache.Root(), "apple/bin/arm64-apple-darwin20.0.0-otool"), "-ov", "-arch", want.arch, path}, countIMPs},
		{"go-macho", command{".tools/gomacho", want.arch, path}, readCount},
	} {
		var methods int
		took, err := peer.command.run(func(output io.Reader) (err error) {
			methods, err = peer.count(output)
			return err
		})
		if err == nil && methods < want.methods*2/3 {
			err = fmt.Errorf("finds %d of %d methods", methods, want.methods)
		}
		if err == nil {
			took, err = peer.command.measure()
		}
		if err != nil {
			log.Printf("%s: %s does not count: %q", filepath.Base(path), peer.name, err)
			continue
		}
		log.Printf("%s: %s takes %.1f ms", filepath.Base(path), peer.name, took)
		if best.name == "" || took < best.ms {
			best = timing{peer.name, took, want.static}
		}
	}
	fastest[path] = best
	return best, nil
}
