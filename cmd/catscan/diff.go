package main

import (
	"github.com/spf13/cobra"

	"catscan/core/compare"
	"catscan/core/report"
)

func diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "diff OLD NEW", Short: say("cli.diff"), Long: describe("cli.diff", "cli.exitStatus"), Args: operands(2, 2),
		Example: `  catscan diff Shop-1.0.xcarchive Shop-1.1.xcarchive
  catscan diff old/Shop.ipa new/Shop.ipa --with-old old/Shop.app.dSYM --with-new new/Shop.app.dSYM`,
	}
	var in inputs
	var g gate
	in.addFlags(command)
	in.addPrefixFlag(command)
	g.addFlags(command, "text", "json", "markdown")
	withOld := command.Flags().StringArray("with-old", nil, say("cli.oldEvidence"))
	withNew := command.Flags().StringArray("with-new", nil, say("cli.newEvidence"))
	command.RunE = func(command *cobra.Command, paths []string) error {
		before, err := in.open(command, append([]string{paths[0]}, *withOld...))
		if err != nil {
			return aboutFile(paths[0], err)
		}
		after, err := in.open(command, append([]string{paths[1]}, *withNew...))
		if err != nil {
			return aboutFile(paths[1], err)
		}
		diff := compare.NewDiff(before.Build(), after.Build(), g.policy)
		return g.status(diff.LeftOut, diff.Fails, report.DiffFormats[g.format](command.OutOrStdout(), diff, *g.options))
	}
	return command
}
