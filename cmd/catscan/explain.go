package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"catscan/core/explain"
	"catscan/core/report"
)

func explainCommand() *cobra.Command {
	var in inputs
	command := &cobra.Command{
		Use: "explain QUERY PATH...", Short: say("cli.explain"), Long: describe("cli.explain", "cli.paths"), Args: operands(2, many),
		Example: `  catscan explain '-[UIView left]' Shop.ipa
  catscan explain colorWithHex: Shop.ipa
  catscan explain '-[Cart total]: unrecognized selector sent to instance 0x600000' Shop.app libAds.a
  catscan explain 'UIColor(AdsColor)' Shop.ipa
  catscan explain AdsColor Pods
  catscan explain libAds.a Shop.ipa Shop-LinkMap.txt`,
	}
	in.addFlags(command)
	options := reportOptions(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		scan, err := in.open(command, args[1:])
		if err != nil {
			return err
		}
		explanations := explain.All(scan.Results, args[0])
		return finish(scan.LeftOut, report.Explain(command.OutOrStdout(), scan.Build(), explanations, *options))
	}
	return command
}

// withMethodsAsOperands keeps -[Class selector] and -selector from being read
// as flags, by a leading space that the query's parser drops.
func withMethodsAsOperands(args []string) []string {
	if len(args) == 0 || args[0] != "explain" {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if len(arg) > len("-h") && arg[0] == '-' && !strings.HasPrefix(arg, "--") {
			args[i] = " " + arg
			break
		}
	}
	return args
}
