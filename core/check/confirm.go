package check

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

// Confirmation says how to see a finding on a device.
type Confirmation struct {
	// Log says how to get a console log that shows the finding. It is zero where none can.
	Log text.Message
	// Intro leads up to Command, which is a line for lldb.
	Intro   text.Message
	Command string
}

// Lead is all that comes before the Command.
func (c Confirmation) Lead() text.Message { return text.Paragraph(c.Log, c.Intro) }

// Sentence gives everything as one line, or zero if there is no command.
func (c Confirmation) Sentence() text.Message { return c.commandAfter(c.Lead()) }

// DebuggerLine is the Sentence without the Log.
func (c Confirmation) DebuggerLine() text.Message { return c.commandAfter(c.Intro) }

func (c Confirmation) commandAfter(intro text.Message) text.Message {
	if c.Command == "" {
		return text.Message{}
	}
	return text.New("finding.confirmLine", "intro", intro, "command", c.Command)
}

// withLog offers the log that one of the runtime's environment variables turns on.
func (c Confirmation) withLog(variable string) Confirmation {
	if c.Command != "" {
		c.Log, c.Intro = text.New("console.confirm", "variable", variable), text.New("console.orDebugger")
	}
	return c
}

// loggedConfirmation is a debuggerConfirmation that also offers a console log, where that would show the winner.
type loggedConfirmation struct{}

// confirm knows that the runtime logs a category that replaces a method of another list of its class, but never a merged one.
func (loggedConfirmation) confirm(f *Finding) Confirmation {
	confirmation, winner := debuggerConfirmation{}.confirm(f), f.Definitions[0].List
	replaces := len(f.Definitions) > 1 || f.replacedIn != "" || attach.Declares(f.Class, f.Side, f.Selector)
	if !replaces || winner.Category == nil || winner.Image.Kind.Static() || winnerIsMerged(f) {
		return confirmation
	}
	return confirmation.withLog("OBJC_PRINT_REPLACED_METHODS")
}

// noConfirmation is for a Rule whose findings have no winner to look at.
type noConfirmation struct{}

func (noConfirmation) confirm(*Finding) Confirmation { return Confirmation{} }

// debuggerConfirmation is for a Rule whose first definition runs in place of others.
type debuggerConfirmation struct{}

// confirm gives an lldb line that prints the method that runs.
func (debuggerConfirmation) confirm(f *Finding) Confirmation {
	class := classExpression(f)
	if class == "" {
		return Confirmation{}
	}
	selector := "(SEL)sel_registerName(" + quote(f.Selector) + ")"
	return Confirmation{Intro: text.New("finding.confirm"), Command: "image lookup -a `(void *)class_getMethodImplementation(" + class + ", " + selector + ")`"}
}

// quote writes a C string. A backtick would end the expression, and let the rest of the
// name act as a command. Printable would give "##" an escape that C reads differently.
func quote(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strconv.Quote(name), "`", `\140`), "#", `\043`)
}

// classExpression gives C code for the finding's class or metaclass. It is empty for
// a further copy of a class whose address is not known until it is linked.
func classExpression(f *Finding) string {
	name, def := f.Class.Name, f.Class.Def
	if def != nil && def.RuntimeName != "" {
		name = def.RuntimeName
	}
	byName := def == nil || foundByName(f)
	switch {
	case byName && f.Side == objc.Meta:
		return "(Class)objc_getMetaClass(" + quote(name) + ")"
	case byName:
		return "(Class)objc_getClass(" + quote(name) + ")"
	case def.Image.Kind.Static() || !def.Image.InFile():
		return ""
	case f.Side == objc.Meta:
		return "(Class)object_getClass(" + classByAddress(def) + ")"
	default:
		return "(Class)" + classByAddress(def)
	}
}

// foundByName reports whether the finding's class is the one that the runtime gives for its name.
func foundByName(f *Finding) bool {
	_, systemHasOne := f.process.SDK().Lookup(f.Class.Name)
	return f.process.Find(f.Class.Name) == f.Class && (f.Class.System || !systemHasOne)
}

// classByAddress finds the class's image among those loaded, and adds its slide to the class's address.
// Sending the class a message makes the runtime realize it.
func classByAddress(def *objc.Class) string {
	file := "/" + path.Base(def.Image.Path)
	if _, installed, relative := strings.Cut(def.Image.InstallName, "/"); def.Image.Namesake && relative {
		file = "/" + installed
	}
	return fmt.Sprintf("(id)[(id)({ long found = 0; for (int i = 0; i < (int)_dyld_image_count(); i++) { "+
		"const char *name = (const char *)_dyld_get_image_name(i); long at = (long)strlen(name) - %d; "+
		"if (at >= 0 && !(int)strcmp(name + at, %s)) found = (long)_dyld_get_image_vmaddr_slide(i) + %#x; } found; }) self]",
		len(file), quote(file), def.Address[objc.Instance])
}
