package check

import (
	"strconv"
	"strings"

	"catscan/core/objc"
	"catscan/core/text"
)

// Confirmation says how to see a finding on a device.
type Confirmation struct {
	// Intro leads up to Command, which is a line for lldb.
	Intro   text.Message
	Command string
}

// Sentence gives the introduction and the command as one line, or zero if there is no command.
func (c Confirmation) Sentence() text.Message {
	if c.Command == "" {
		return text.Message{}
	}
	return text.New("finding.confirmLine", "intro", c.Intro, "command", c.Command)
}

// noConfirmation is for a Rule whose findings have no winner to look at.
type noConfirmation struct{}

func (noConfirmation) confirm(*Finding) Confirmation { return Confirmation{} }

// debuggerConfirmation is for a Rule whose first definition runs in place of others.
type debuggerConfirmation struct{}

// confirm gives an lldb line that prints the method that runs.
func (debuggerConfirmation) confirm(f *Finding) Confirmation {
	// A backtick would end the expression, and let the rest of the name act as a command.
	quote := func(name string) string { return strings.ReplaceAll(strconv.Quote(name), "`", `\140`) }
	name, getClass := f.Class.Name, "objc_getClass"
	if f.Class.Def != nil && f.Class.Def.RuntimeName != "" {
		name = f.Class.Def.RuntimeName
	}
	if f.Side == objc.Meta {
		getClass = "objc_getMetaClass"
	}
	class, selector := "(Class)"+getClass+"("+quote(name)+")", "(SEL)sel_registerName("+quote(f.Selector)+")"
	return Confirmation{text.New("finding.confirm"), "image lookup -a `(void *)class_getMethodImplementation(" + class + ", " + selector + ")`"}
}
