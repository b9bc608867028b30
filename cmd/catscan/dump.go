package main

import (
	"github.com/spf13/cobra"

	"catscan/core/report"
	"catscan/core/text"
)

func dumpCommand() *cobra.Command {
	var in inputs
	command := &cobra.Command{Use: "dump PATH...", Short: say("cli.dump"), Args: cobra.MinimumNArgs(1)}
	in.addFlags(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		scan, err := in.open(command, paths)
		if err != nil {
			return err
		}
		return finish(scan, report.Dump(command.OutOrStdout(), &scan.Scan, text.English))
	}
	return command
}
