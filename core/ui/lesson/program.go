package lesson

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"

	"catscan/core"
	"catscan/core/check"
	"catscan/core/draw/diagram"
	"catscan/core/explain"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
	"catscan/core/ui/examples"
	"catscan/core/ui/view"
)

// program is a linked example as the engine reads it, and one class of it.
type program struct {
	scan   *core.Scan
	result *check.Result
	class  *dyld.Class
}

// open analyses an example. The step is said to rest on the last one that it opens.
func (b *board) open(example, class string) program {
	scan := must(core.Open(context.Background(), []core.Source{{FS: examples.FS, Path: example}}, core.Options{}))
	b.basis, b.frame.Example = text.New("lesson.computed", "example", path.Base(example)), &Example{example, class}
	return program{scan: scan, result: scan.Results[0]}.about(class)
}

func (p program) about(class string) program {
	p.class = p.result.Process.Find(class)
	return p
}

func (p program) main() *objc.Image { return p.result.Process.Main }

// definitions gives those that a message finds, with their owners. The first one runs.
func (p program) definitions(side objc.Side, selector string) []*origin.Definition {
	return explain.Explain(p.result, objc.MethodName(side, p.class.Name, "", selector)).Lookups[0].Found
}

// owner names the category that wrote a definition, or its class.
func owner(definition *origin.Definition) string {
	return cmp.Or(definition.Owner.Category, definition.Class.Name)
}

// holder names the category that holds a list, or the class.
func (p program) holder(list attach.List) string { return cmp.Or(list.Name(), p.class.Name) }

// listCard is an instance method list under its holder's name.
func (p program) listCard(list attach.List) diagram.Card {
	return diagram.Card{Title: title(p.class.Name, list.Name()), Tone: toneOf(p.holder(list)), Rows: methodRows(objc.Instance, list.MethodList)}
}

// title writes Class or Class (Category).
func title(class, category string) string {
	if category == "" {
		return class
	}
	return class + " (" + category + ")"
}

func (p program) record(kind macho.RecordKind, address uint64) macho.Record {
	return must(p.result.Evidence.OpenMachO(p.main()).Inspect().Record(kind, address))
}

func field(record macho.Record, name string) macho.Field {
	return record.Fields[slices.IndexFunc(record.Fields, func(f macho.Field) bool { return f.Name == name })]
}

func index(i int) string { return "[" + strconv.Itoa(i) + "]" }

// trace is how a version of the runtime builds the instance methods' array.
func (p program) trace(version string) *attach.Trace {
	return attach.ListArray{Class: p.class}.Trace(attach.Runtimes[slices.Index(diagram.Versions(), version)])
}

// picture draws the engine's own diagram of the class, as the explorer does.
func (b *board) picture(p program, view diagram.View) {
	view.Compact = true
	view.Language, view.Animate = b.request.Language, b.request.Animate
	b.Diagram(p.subject(), view)
}

func (p program) subject() *diagram.Subject {
	return view.NewClassDiagram(p.scan, p.result, p.class).Subject
}

// lastCall is a step of the call that the diagram starts at, which attaches the last category.
func lastCall(step int) diagram.View { return diagram.View{Position: diagram.Position{Step: step}} }
