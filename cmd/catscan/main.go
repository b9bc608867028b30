// Command catscan names the winner of each Objective-C category collision in iOS and macOS binaries.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"catscan/core/text"
)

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
	// Nearly all that a scan allocates stays live, so collecting early frees little.
	const gcPercent = 1600
	debug.SetGCPercent(gcPercent)
	root := &cobra.Command{Use: "catscan", Short: say("cli.about"), SilenceUsage: true, SilenceErrors: true}
	root.AddCommand(scanCommand(), explainCommand(), drawCommand(), dumpCommand())
	root.SetArgs(withMethodsAsOperands(os.Args[1:]))
	err := root.Execute()
	if status, reported := errors.AsType[exitStatus](err); reported || err == nil {
		return int(status)
	}
	fmt.Fprintln(os.Stderr, "catscan:", err)
	return int(exitTrouble)
}

func say(code string) string { return text.New(code).Error() }
