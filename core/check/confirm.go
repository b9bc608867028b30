package check

import (
	"fmt"
	"path"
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
	class := classExpression(f)
	if class == "" {
		return Confirmation{}
	}
	selector := "(SEL)sel_registerName(" + quote(f.Selector) + ")"
	return Confirmation{text.New("finding.confirm"), "image lookup -a `(void *)class_getMethodImplementation(" + class + ", " + selector + ")`"}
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
