package main

import (
	"github.com/spf13/cobra"

	"catscan/core/check"
	"catscan/core/report"
	"catscan/core/text"
)

func scanCommand() *cobra.Command {
	var in inputs
	var format, failOn string
	var options report.TextOptions
	command := &cobra.Command{Use: "scan PATH...", Short: say("cli.scan"), Args: cobra.MinimumNArgs(1)}
	in.addFlags(command)
	command.Flags().StringVar(&format, "format", "text", say("cli.format"))
	command.Flags().StringVar(&failOn, "fail-on", "warning", say("cli.failOn"))
	command.Flags().BoolVar(&options.Notes, "notes", false, say("cli.notes"))
	command.RunE = func(command *cobra.Command, paths []string) error {
		least, known := map[string]check.Severity{"note": check.Note, "warning": check.Warning, "error": check.Error, "never": check.Error + 1}[failOn]
		if !known {
			return text.New("cli.badValue", "flag", "--fail-on", "value", failOn)
		}
		if format != "text" && format != "json" {
			return text.New("cli.badValue", "flag", "--format", "value", format)
		}
		scan, err := in.open(command, paths)
		if err != nil {
			return err
		}
		if format == "json" {
			err = report.JSON(command.OutOrStdout(), &scan.Scan)
		} else {
			err = report.Text(command.OutOrStdout(), &scan.Scan, options)
		}
		if err = finish(scan, err); err != nil {
			return err
		}
		for _, result := range scan.Results {
			for severity := least; severity <= check.Error; severity++ {
				if result.Count(severity) > 0 {
					return exitFindings
				}
			}
		}
		return nil
	}
	return command
}
