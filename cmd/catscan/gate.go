package main

import (
	"github.com/spf13/cobra"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/report"
)

// gate is the flags of the commands that can fail a build.
type gate struct {
	format, failOn string
	filter         compare.Filter
	options        *report.Options
}

func (g *gate) addFlags(command *cobra.Command, formats ...string) {
	g.format, g.failOn, g.options = formats[0], "warning", reportOptions(command)
	addChoice(command, &g.format, "format", "cli.format", formats...)
	addChoice(command, &g.failOn, "fail-on", "cli.failOn", "error", "warning", "note", "never")
	flags := command.Flags()
	flags.BoolVar(&g.options.Notes, "notes", false, say("cli.notes"))
	flags.StringSliceVar(&g.filter.Rules, "ignore-rule", nil, say("cli.ignoreRule"))
	flags.StringSliceVar(&g.filter.Classes, "ignore-class", nil, say("cli.ignoreClass"))
	flags.StringSliceVar(&g.filter.Owners, "ignore-owner", nil, say("cli.ignoreOwner"))
	complete(command, "ignore-rule", check.RuleNames())
	command.PreRunE = func(*cobra.Command, []string) error {
		// Whatever fails the build is listed.
		g.options.Notes = g.options.Notes || g.failOn == check.Note.String()
		return g.filter.Validate()
	}
}

// status gives the outcome once the report is written.
func (g *gate) status(scan *report.Scan, err error) error {
	if err = finish(scan, err); err != nil {
		return err
	}
	if least, fails := check.ParseSeverity(g.failOn); fails && scan.Fails(least) {
		return exitFindings
	}
	return nil
}
