// Command catscan names the winner of each Objective-C category collision in iOS and macOS binaries.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"catscan/core"
	"catscan/core/text"
)

// version is set by build.sh.
var version = "dev"

// exitStatus is an error that has been reported already.
type exitStatus int

const (
	exitFindings exitStatus = 1
	// exitTrouble is for wrong usage, and for anything that could not be read.
	exitTrouble exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() { os.Exit(run()) }

func run() int {
	core.PostponeCollection(0, 512<<20)
	// Ctrl-C and a closed pipe are left to the system, which ends the process at once and without a word.
	root := &cobra.Command{
		Use: "catscan", Short: say("cli.about"), Version: version, SilenceUsage: true, SilenceErrors: true,
		Example: `  catscan scan Shop.ipa
  catscan explain '-[UIView left]' Shop.ipa
  catscan draw --class UIView Shop.ipa > UIView.svg`,
		// With no command, a script has most likely lost its arguments, and must not pass.
		RunE: func(root *cobra.Command, _ []string) error {
			root.SetOut(os.Stderr)
			return cmp.Or[error](root.Help(), exitTrouble)
		},
	}
	root.SetFlagErrorFunc(wrongUsage)
	root.AddCommand(scanCommand(), drawCommand(), explainCommand(), dumpCommand(), diffCommand())
	root.SetArgs(withMethodsAsOperands(os.Args[1:]))
	err := guardMappings(root.Execute)
	if status, reported := errors.AsType[exitStatus](err); reported || err == nil {
		return int(status)
	}
	warn(err)
	return int(exitTrouble)
}

func warn(err error) { fmt.Fprintln(os.Stderr, "catscan:", err) }

func wrongUsage(command *cobra.Command, err error) error {
	return errors.Join(err, text.New("cli.seeHelp", "command", command.CommandPath()))
}

const many = math.MaxInt

// operands answers a wrong number of them with the command's form.
func operands(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return wrongUsage(command, text.New("cli.usage", "usage", command.UseLine()))
		}
		return nil
	}
}

func say(code string) string { return text.New(code).Error() }

// describe makes a command's help from its summary and further paragraphs.
func describe(summary string, paragraphs ...string) string {
	help := []string{say(summary) + "."}
	for _, code := range paragraphs {
		help = append(help, say(code))
	}
	return strings.Join(help, "\n\n")
}
