package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/text"
)

// baselineFiles names the baseline to read, or the one to write.
type baselineFiles struct{ source, target string }

func (b *baselineFiles) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&b.source, "baseline", "", say("cli.baseline"))
	command.Flags().StringVar(&b.target, "write-baseline", "", say("cli.writeBaseline"))
	command.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
}

func (b *baselineFiles) read() (*compare.Baseline, error) {
	if b.source == "" {
		return nil, nil
	}
	data, err := os.ReadFile(b.source)
	if err != nil {
		return nil, aboutFile(b.source, err)
	}
	baseline, err := compare.ParseBaseline(data)
	return baseline, aboutFile(b.source, err)
}

func (b *baselineFiles) write(scan compare.Build, filter compare.Filter, least check.Severity) (*compare.Baseline, error) {
	if len(scan.Results) == 0 {
		warn(text.New("cli.nothingToAccept"))
		return nil, nil
	}
	baseline := compare.NewBaseline(scan, filter, least)
	if err := replaceBaseline(b.target, baseline); err != nil {
		return nil, aboutFile(b.target, err)
	}
	warn(text.New("cli.wrote", "path", b.target, "findings", len(baseline.Findings), "unread", len(baseline.Unread)))
	if count := baseline.Fragile(); count > 0 {
		warn(text.New("cli.blind", "count", count))
	}
	return baseline, nil
}

// replaceBaseline overwrites nothing but a baseline or an empty file: a forgotten argument must not cost the user an input.
func replaceBaseline(path string, baseline *compare.Baseline) error {
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() || info.Size() > 0 && !holdsBaseline(path) {
			return text.New("cli.notOverwritten")
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		earlier, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		baseline.KeepReasons(earlier)
	}
	return renameio.WriteFile(path, baseline.Bytes(), 0o666, renameio.WithTempDir(filepath.Dir(path)))
}

func holdsBaseline(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 4096))
	return compare.IsBaseline(head)
}

func aboutFile(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return text.New("cli.file", "path", path, "error", err)
}
