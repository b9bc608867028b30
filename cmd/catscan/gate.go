package main

import (
	"github.com/spf13/cobra"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/read/input"
	"catscan/core/report"
)

// gate is the flags of the commands that can fail a build.
type gate struct {
	format, failOn string
	policy         compare.Policy
	options        *report.Options
}

func (g *gate) addFlags(command *cobra.Command, formats ...string) {
	g.format, g.failOn, g.options = formats[0], "warning", reportOptions(command)
	addChoice(command, &g.format, "format", "cli.format", formats...)
	addChoice(command, &g.failOn, "fail-on", "cli.failOn", "error", "warning", "note", "never")
	flags := command.Flags()
	flags.BoolVar(&g.policy.Notes, "notes", false, say("cli.notes"))
	flags.StringSliceVar(&g.policy.Filter.Rules, "ignore-rule", nil, say("cli.ignoreRule"))
	flags.StringSliceVar(&g.policy.Filter.Classes, "ignore-class", nil, say("cli.ignoreClass"))
	flags.StringSliceVar(&g.policy.Filter.Owners, "ignore-owner", nil, say("cli.ignoreOwner"))
	complete(command, "ignore-rule", check.RuleNames())
	command.PreRunE = func(*cobra.Command, []string) error {
		// Whatever fails the build is listed, and JSON has everything.
		g.policy.Notes = g.policy.Notes || g.failOn == check.Note.String() || g.format == "json"
		return g.policy.Filter.Validate()
	}
}

// leastAccepted is the lowest severity that a new baseline holds: notes cannot fail a build unless that is asked for.
func (g *gate) leastAccepted() check.Severity {
	if g.failOn == check.Note.String() {
		return check.Note
	}
	return check.Warning
}

// status gives the outcome once the report is written.
func (g *gate) status(leftOut input.LeftOut, failsAt func(check.Severity) bool, err error) error {
	if err = finish(leftOut, err); err != nil {
		return err
	}
	if least, fails := check.ParseSeverity(g.failOn); fails && failsAt(least) {
		return exitFindings
	}
	return nil
}
