package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"catscan/core"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/scene"
	"catscan/core/text"
)

// inputs is the flags that every command has, and the scan that they lead to.
type inputs struct{ options core.Options }

func (in *inputs) addFlags(command *cobra.Command) {
	in.options.Loader = dyld.Dyld4
	command.Flags().StringVar(&in.options.Arch, "arch", "", say("cli.arch"))
	complete(command, "arch", objc.Archs)
	addChoice(command, &in.options.Platform, "platform", "cli.platform", objc.Platforms...)
	addChoice(command, &in.options.Loader, "loader", "cli.loader", dyld.Loaders...)
}

// addPrefixFlag is for the commands that report findings.
func (in *inputs) addPrefixFlag(command *cobra.Command) {
	command.Flags().StringSliceVar(&in.options.Prefixes, "prefix", nil, say("rules.prefixFlag"))
}

func (in *inputs) open(command *cobra.Command, paths []string) (*core.Scan, error) {
	// An unset variable in a script must not turn the check off.
	blank := func(prefix string) bool { return !scene.IsIdentifier(strings.Trim(prefix, "_")) }
	if prefixes := in.options.Prefixes; command.Flags().Changed("prefix") && (len(prefixes) == 0 || slices.ContainsFunc(prefixes, blank)) {
		return nil, text.New("rules.badPrefix", "value", strings.Join(prefixes, ","))
	}
	sources := make([]core.Source, len(paths))
	for i, path := range paths {
		if path == "" { // an unset variable in a script, which would otherwise mean the current folder
			return nil, text.New("cli.emptyPath")
		}
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		// From the root, so that links and the bundles around a file can be seen.
		sources[i] = core.Source{FS: disk, Path: cmp.Or(strings.TrimPrefix(absolute, "/"), ".")}
	}
	progress := newProgress()
	defer progress.clear()
	in.options.Progress = progress.show
	return core.Open(command.Context(), sources, in.options)
}

// finish gives the outcome of a command that has written its output.
func finish(leftOut input.LeftOut, err error) error {
	if err == nil && len(leftOut.Unread) > 0 {
		return exitTrouble
	}
	return err
}
