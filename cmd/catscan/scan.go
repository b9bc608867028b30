package main

import (
	"github.com/spf13/cobra"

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
	g.addFlags(command, "text", "json", "markdown", "xcode")
	files.addFlags(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		baseline, err := files.read()
		if err != nil {
			return err
		}
		opened, err := in.open(command, paths)
		if err != nil {
			return err
		}
		scan, out := &opened.Scan, command.OutOrStdout()
		if files.target != "" {
			if baseline, err = files.write(scan, g.filter); err != nil {
				return err
			}
		}
		scan.Narrow(g.filter, baseline)
		switch g.format {
		case "json":
			err = report.JSON(out, scan)
		case "markdown":
			err = report.Markdown(out, scan, *g.options)
		case "xcode":
			err = report.Xcode(out, scan, *g.options)
		default:
			err = report.Text(out, scan, *g.options)
		}
		return g.status(scan, err)
	}
	return command
}
