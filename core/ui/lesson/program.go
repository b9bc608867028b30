package lesson

import (
	"cmp"
	"context"
	"path"
	"slices"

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

// open scans an example. The step's basis names the last example that it opens.
func (s *slide) open(example, class string) program {
	if s.scans[example] == nil {
		s.scans[example] = must(core.Open(context.Background(), []core.Source{{FS: examples.FS, Path: example}}, core.Options{}))
	}
	scan := s.scans[example]
	s.basis, s.frame.Example = text.New("lesson.computed", "example", path.Base(example)), &Example{Path: example, Class: class}
	return program{scan: scan, result: scan.Results[0]}.withClass(class)
}

func (p program) withClass(class string) program {
	p.class = p.result.Process.Find(class)
	return p
}

func (p program) main() *objc.Image { return p.result.Process.Main }

// definitions gives the definitions that a message finds, with their owners. The first one runs.
func (p program) definitions(side objc.Side, selector string) []*origin.Definition {
	return explain.Explain(p.result, objc.MethodName(side, p.class.Name, "", selector)).Lookups[0].Found
}

// owner names the category that wrote a definition, or its class.
func owner(definition *origin.Definition) string {
	return cmp.Or(definition.Owner.Category, definition.Class.Name)
}

// holder names the category that holds a list, or the class.
func (p program) holder(list attach.List) string { return cmp.Or(list.Name(), p.class.Name) }

func (p program) record(kind macho.RecordKind, address uint64) macho.Record {
	return must(p.result.Evidence.OpenMachO(p.main()).Inspect().ReadRecord(kind, address))
}

func field(record macho.Record, name string) macho.Field {
	return record.Fields[slices.IndexFunc(record.Fields, func(f macho.Field) bool { return f.Name == name })]
}

// trace gives the calls by which a version of the runtime builds the array of instance methods.
func (p program) trace(version string) *attach.Trace {
	return attach.ListArray{Class: p.class}.Trace(attach.Runtimes[slices.Index(diagram.Versions(), version)])
}

// exploreAt makes "Open this example" open the last example in a view.
func (s *slide) exploreAt(view diagram.View) {
	e := s.frame.Example
	e.Side, e.Runtime, e.Compare, e.Mode, e.Selector = view.Side, view.Runtime, view.Compare, view.Mode, view.Selector
	e.Track, e.Call, e.Step = view.Track, view.Call, view.Step
}

// drawDiagram draws the engine's own diagram of the class, as the explorer does.
func (s *slide) drawDiagram(p program, view diagram.View) {
	s.exploreAt(view)
	if err := s.Diagram(p.subject(), view, toneOf); err != nil {
		panic(err)
	}
}

func (p program) subject() *diagram.Subject {
	return view.NewClassDiagram(p.scan, p.result, p.class).Subject
}

// classicVersion is the runtime that attaches lists with memmove and memcpy, as most articles describe it.
const classicVersion = "756.2"

// lastCall is the view of one step of the call that attaches the last category. It names the side, the runtime and the
// track too, so that a change to the diagram's defaults does not change a lesson.
func (p program) lastCall(step int) diagram.View {
	at := diagram.Position{Track: "real", Call: len(p.trace(classicVersion).Calls), Step: step}
	return diagram.View{Side: diagram.SideName(objc.Instance), Runtime: classicVersion, Position: at}
}
