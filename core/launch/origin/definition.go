package origin

import (
	"iter"
	"slices"
	"strings"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// Definition is a method of a class, with its owner. It can also stand for
// one copy of a duplicate class, and then its List has only an Image.
type Definition struct {
	attach.Entry
	Class *dyld.Class
	Side  objc.Side
	// Owner is zero until Evidence.FindOwners has run.
	Owner objc.Owner
	// Fingerprint identifies the code across builds. It is empty until it has been read, and where the code cannot be.
	Fingerprint string
	// Tables is a hash of the constant tables that the Fingerprint leaves out. It is empty until Evidence.ReadIdentities has run.
	Tables string
	// Data tells a definition from others of its method that have its Fingerprint, by its tables. It is read with that, and is mostly empty.
	Data string
	// Landmarks are hashes of what lies around such a definition, where one image has several.
	Landmarks []string
	// Build is a hash of the whole image, where the code was to be read and could not be.
	Build string
	// CodeSize is the length of the function in bytes. It is 0 until the code has been compared or fingerprinted.
	CodeSize int

	// rivalInImage is set where the same image has another definition of the method.
	rivalInImage bool
	wanted       wanted
}

// NewDefinitions makes a Definition of each entry. Those of one method must be in lookup order.
func NewDefinitions(class *dyld.Class, side objc.Side, entries ...attach.Entry) []*Definition {
	values, definitions := make([]Definition, len(entries)), make([]*Definition, len(entries))
	for i, entry := range entries {
		values[i] = Definition{Entry: entry, Class: class, Side: side}
		definitions[i] = &values[i]
		if i > 0 && entries[i-1].List.Image == entry.List.Image && entries[i-1].Method().Selector == entry.Method().Selector {
			values[i-1].rivalInImage, values[i].rivalInImage = true, true
		}
	}
	return definitions
}

// ListDefinitions makes a Definition of every entry of some lists.
func ListDefinitions(class *dyld.Class, side objc.Side, lists []attach.List) []*Definition {
	entries := make([]attach.Entry, 0, attach.CountMethods(lists))
	for _, list := range lists {
		for i := range list.Methods {
			entries = append(entries, attach.Entry{List: list, Index: i})
		}
	}
	return NewDefinitions(class, side, entries...)
}

// ClassDefinitions makes a Definition of every method of a class, each side in
// search order and followed by those that only a dlopen would add.
func ClassDefinitions(class *dyld.Class) (definitions []*Definition) {
	for _, side := range objc.Sides {
		definitions = append(definitions, ListDefinitions(class, side, attach.AppendAllLists(nil, class, side))...)
	}
	return definitions
}

// Rivals yields the definitions of each method of a class, the winner first, as attach.Table has them. It takes
// the class's ClassDefinitions. The slice is valid until the next one is yielded.
func Rivals(class *dyld.Class, definitions []*Definition) iter.Seq[[]*Definition] {
	return func(yield func([]*Definition) bool) {
		var rivals []*Definition
		start := 0
		for _, side := range objc.Sides {
			table := attach.NewTable(attach.AppendAllLists(nil, class, side), side)
			starts := make([]int, len(table.Lists))
			for l, list := range table.Lists {
				starts[l], start = start, start+len(list.Methods)
			}
			for places := range table.Contests() {
				rivals = rivals[:0]
				for _, place := range places {
					rivals = append(rivals, definitions[starts[place.List]+place.Index])
				}
				if !yield(rivals) {
					return
				}
			}
		}
	}
}

// OwnersByList collects the owners of definitions that cover whole lists.
func OwnersByList(definitions []*Definition) attach.Owners {
	owners := attach.Owners{}
	for _, d := range definitions {
		if owners[d.List.MethodList] == nil {
			owners[d.List.MethodList] = make([]objc.Owner, len(d.List.Methods))
		}
		owners[d.List.MethodList][d.Index] = d.Owner
	}
	return owners
}

// IsMethod is false for a copy of a duplicate class.
func (d *Definition) IsMethod() bool { return d.List.MethodList != nil }

// Address is the IMP, or the address of a duplicate class.
func (d *Definition) Address() uint64 {
	if !d.IsMethod() {
		return d.Class.Def.Address[objc.Instance]
	}
	return d.Method().IMP
}

// Library is the static library that brought the definition, where that is known, or else its image.
func (d *Definition) Library() string {
	if library := LibraryOf(d.Owner.Object); library != "" && d.List.Image.Container().Kind != objc.Object {
		return d.Owner.Folder + library
	}
	return d.List.Image.Path
}

// InFramework reports whether the definition is in a dynamic library or a plug-in, which is then its owner at the least.
func (d *Definition) InFramework() bool { return d.List.Image.IsFramework() }

// namedByImage reports whether the image's name alone tells the definition from its rivals.
func (d *Definition) namedByImage() bool { return d.InFramework() && !d.rivalInImage }

// OwnerName is Class(Category) or Class, or empty where the owner is unknown.
func (d *Definition) OwnerName() string {
	if !d.Owner.Known {
		return ""
	}
	return objc.CategoryName(d.Class.Name, d.Owner.Category)
}

// InCategory reports whether the definition belongs to a category of that name, in any case.
// Where its owner is unknown, or the name is that of a merged list, it goes by the name of the list.
func (d *Definition) InCategory(name string) bool {
	if IsMergedName(name) {
		return strings.EqualFold(d.List.Name(), name) || strings.EqualFold(d.List.ShortName(), name)
	}
	if d.Owner.Known {
		return strings.EqualFold(d.Owner.Category, name)
	}
	return slices.ContainsFunc(mergedNames(d.List.Name()), func(part string) bool { return strings.EqualFold(part, name) })
}

// Label names the definition by its owner or, where that is unknown, by its framework, or else by its list and address.
func (d *Definition) Label() text.Message {
	switch {
	case !d.IsMethod():
		return text.New("finding.copyLabel", "class", d.Class.Name)
	case d.Owner.Known && d.Owner.Category == "":
		return text.New("finding.classLabel", "class", d.Class.Name)
	case d.Owner.Known:
		return text.New("finding.categoryLabel", "class", d.Class.Name, "category", d.Owner.Category)
	case d.namedByImage():
		return text.Plain(ProductName(d.List.Image))
	case d.InFramework():
		return text.New("evidence.frameworkLabel", "image", ProductName(d.List.Image), "address", d.Address())
	case d.List.Category == nil:
		return text.New("finding.ownListLabel", "address", d.Address())
	default:
		return text.New("finding.listLabel", "address", d.Address(), "list", d.List.ShortName())
	}
}

// PlacedLabel is the Label with the image, unless it names that already.
func (d *Definition) PlacedLabel() text.Message {
	if !d.Owner.Known && d.InFramework() {
		return d.Label()
	}
	return text.New("evidence.placed", "label", d.Label(), "image", d.List.Image.Name())
}

// Whereabouts says where the code is: its object, its image, and then its Position.
func (d *Definition) Whereabouts() (parts []text.Message) {
	if d.Owner.Object != "" {
		parts = append(parts, text.Plain(d.Owner.Place()))
	}
	if !d.List.Image.Kind.Static() {
		parts = append(parts, text.Plain(d.List.Image.Path))
	}
	return append(parts, d.Position()...)
}

// Position gives the address and the source line, and the candidates if the owner is ambiguous.
func (d *Definition) Position() (parts []text.Message) {
	if d.Owner.Known || d.namedByImage() { // otherwise the Label has the address
		parts = append(parts, text.Plain(d.Address()))
	}
	switch {
	case d.Owner.Known || !d.InFramework():
	case d.List.Category == nil:
		parts = append(parts, text.New("evidence.inOwnList"))
	default:
		parts = append(parts, text.New("evidence.inList", "list", d.List.ShortName()))
	}
	if source := d.SourceLine(); !source.IsZero() {
		parts = append(parts, source)
	}
	if len(d.Owner.Candidates) > 0 {
		parts = append(parts, text.New("report.candidates", "names", d.Owner.Candidates))
	}
	return parts
}

// SourceLine gives the end of the source file's path, and the line if that is known. It is zero without a file.
func (d *Definition) SourceLine() text.Message {
	switch {
	case d.Owner.Line > 0:
		return text.New("report.fileLine", "file", ShortSource(d.Owner.File), "line", int64(d.Owner.Line))
	case d.Owner.File != "":
		return text.Plain(ShortSource(d.Owner.File))
	default:
		return text.Message{}
	}
}
