package main

import (
	"github.com/spf13/cobra"

	"catscan/core/report"
)

func dumpCommand() *cobra.Command {
	var in inputs
	command := &cobra.Command{
		Use: "dump PATH...", Short: say("cli.dump"), Long: describe("cli.dump", "cli.paths"), Args: operands(1, many),
		Example: "  catscan dump Shop.app | less",
	}
	in.addFlags(command)
	options := reportOptions(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		scan, err := in.open(command, paths)
		if err != nil {
			return err
		}
		return finish(scan.LeftOut, report.Dump(command.OutOrStdout(), scan.Build(), *options))
	}
	return command
}
