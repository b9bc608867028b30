package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"catscan/core"
)

// inputs is the flags that every command has, and the scan that they lead to.
type inputs struct{ options core.Options }

func (in *inputs) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&in.options.Arch, "arch", "", say("cli.arch"))
	flags.StringVar((*string)(&in.options.Platform), "platform", "", say("cli.platform"))
	flags.StringVar((*string)(&in.options.Loader), "loader", "dyld4", say("cli.loader"))
}

func (in *inputs) open(command *cobra.Command, paths []string) (*core.Scan, error) {
	sources := make([]core.Source, len(paths))
	for i, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		// From the root, so that links and the bundles around a file can be seen.
		sources[i] = core.Source{FS: os.DirFS("/"), Path: cmp.Or(strings.TrimPrefix(absolute, "/"), ".")}
	}
	return core.Open(command.Context(), sources, in.options)
}

// finish gives the outcome of a command that has written its output.
func finish(scan *core.Scan, err error) error {
	if err == nil && len(scan.Unread) > 0 {
		return exitTrouble
	}
	return err
}
