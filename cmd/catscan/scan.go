package main

import (
	"github.com/spf13/cobra"

	"catscan/core/compare"
	"catscan/core/report"
)

func scanCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "scan PATH...", Short: say("cli.scan"), Long: describe("cli.scan", "cli.paths", "cli.exitStatus"), Args: operands(1, many),
		Example: `  catscan scan Shop.ipa
  catscan scan Shop.app Shop.app.dSYM --format markdown
  catscan scan Shop.xcarchive --write-baseline catscan-baseline.json
  catscan scan Shop.xcarchive --baseline catscan-baseline.json`,
	}
	var in inputs
	var g gate
	var files baselineFiles
	in.addFlags(command)
	in.addPrefixFlag(command)
	g.addFlags(command, "text", "json", "markdown", "xcode")
	files.addFlags(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		baseline, err := files.read()
		if err != nil {
			return err
		}
		scan, err := in.open(command, paths)
		if err == nil && files.target != "" {
			baseline, err = files.write(scan.Build(), g.policy.Filter, g.leastAccepted())
		}
		if err != nil {
			return err
		}
		g.policy.Baseline = baseline
		review := compare.NewReview(scan.Build(), g.policy)
		g.options.Passes = g.status(review.LeftOut, review.Fails, nil) == nil
		return g.status(review.LeftOut, review.Fails, report.Formats[g.format](command.OutOrStdout(), review, *g.options))
	}
	return command
}
