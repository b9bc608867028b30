package origin

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/code"
	"catscan/core/read/macho"
)

// Function is a function of an image, with as much of a name as the evidence gives.
type Function struct {
	// Image is the linked image, object or member that holds the code.
	Image   *objc.Image
	Address uint64
	// Name is -[Class selector] or a symbol. It is empty for a stripped function that is no method.
	Name string
	// Object is V1.o or libAds.a(V2.o), where known.
	Object string
	// Folder is as in objc.Owner.
	Folder string
}

// Sender is a function that sends a selector, in so many places.
type Sender struct {
	Function
	Sites int
	// Supers holds the classes above which its sends start. It is empty unless all of them go to super.
	Supers []objc.Message
}

// Send is what one function does with one selector.
type Send struct {
	Sender
	// Messages counts the Sites that send it. The others only load it, as @selector does.
	Messages int
	// Tested is set where the function asks whether something responds to it.
	Tested bool
}

// objectFiles gives the file of each linked image and each member.
func (e *Evidence) objectFiles(images []*objc.Image) (files []*imageFile, complete bool) {
	complete = true
	for _, image := range images {
		for _, object := range image.Objects() {
			if file := e.files[object]; file != nil {
				files = append(files, file)
			} else {
				complete = false
			}
		}
	}
	return files, complete
}

// FindSenders gives the images and members that mention a selector, and so may send it. It reads no code.
func (e *Evidence) FindSenders(images []*objc.Image, selector string) (senders []*objc.Image) {
	files, _ := e.objectFiles(images)
	for _, file := range files {
		if code.FindSelectors(file.open(), map[string]bool{selector: true}) != nil {
			senders = append(senders, file.image)
		}
	}
	return senders
}

// ReadSends gives, by selector, the functions that load it, without their names. It reads an image's code only
// if its references hold one of the selectors. The result is nil if the code of some image cannot be read.
func (e *Evidence) ReadSends(images []*objc.Image, selectors []string) map[string][]Send {
	files, complete := e.objectFiles(images)
	if !complete || slices.ContainsFunc(files, func(file *imageFile) bool { return !code.Supports(file.image.Arch) || file.macho.Encrypted() }) {
		return nil
	}
	sends, wanted := map[string][]Send{}, map[string]bool{}
	for _, selector := range selectors {
		wanted[selector] = true
	}
	for _, file := range files {
		if len(wanted) == 0 {
			break
		}
		e.pause()
		found := code.FindSelectors(file.open(), wanted)
		if found == nil {
			continue
		}
		if !file.openCode().HasFunctions() {
			return nil
		}
		for _, use := range file.openCode().FindUses(found) {
			if use.Loads > 0 {
				sender := Sender{Function: Function{Image: file.image, Address: use.Function}, Sites: use.Loads}
				if len(use.Supers) >= max(use.Sends, use.Loads) {
					sender.Supers = use.Supers
				}
				sends[use.Selector] = append(sends[use.Selector], Send{sender, use.Sends, use.Tested})
			}
		}
		e.trimCode()
	}
	return sends
}

// NameFunctions fills in the Name and the Object of each function. The method lists name an IMP even in a stripped image.
func (e *Evidence) NameFunctions(functions []*Function) {
	byFile := map[*imageFile]map[uint64][]*Function{}
	for _, f := range functions {
		if file := e.files[f.Image]; file != nil {
			if byFile[file] == nil {
				byFile[file] = map[uint64][]*Function{}
			}
			byFile[file][f.Address] = append(byFile[file][f.Address], f)
		}
	}
	for _, file := range slices.SortedFunc(maps.Keys(byFile), byOrder) {
		file.nameFunctions(byFile[file])
	}
}

func (file *imageFile) nameFunctions(unnamed map[uint64][]*Function) {
	var refs []methodRef
	var named [][]*Function
	for ref := range methodLists(file.image) {
		for ref.Index = range ref.List.Methods {
			if imp := ref.method().IMP; unnamed[imp] != nil {
				refs, named = append(refs, ref), append(named, unnamed[imp])
				delete(unnamed, imp)
			}
		}
	}
	for i, owner := range file.ownersFromSymbols(refs) {
		file.nameFromLibraries(&refs[i], &owner)
		selector, category := refs[i].method().Selector, ""
		// A class may have many +load methods. No linker merges two, so the list's name is right where no symbol is left.
		if objc.IsLoad(refs[i].Side, selector) {
			category = cmp.Or(owner.Category, refs[i].holderName())
		}
		for _, f := range named[i] {
			f.Name, f.Object, f.Folder = objc.MethodName(refs[i].Side, refs[i].Class, category, selector), owner.Object, owner.Folder
		}
	}
	addresses := slices.Collect(maps.Keys(unnamed))
	for _, source := range file.sources {
		if source == nil || len(addresses) == 0 {
			continue
		}
		for i, symbols := range source.readSymbols(addresses) {
			for _, f := range unnamed[addresses[i]] {
				f.takeName(symbols)
				f.Folder = cmp.Or(f.Folder, file.findFolder(f.Object, symbols))
			}
		}
	}
}

// takeName takes what the function still lacks from its symbols. One that starts with l is the assembler's, and names nothing.
func (f *Function) takeName(symbols []macho.Symbol) {
	if f.Image.Kind.Static() {
		f.Folder, f.Object = f.Image.Folder(), f.Image.FileName()
	}
	for _, symbol := range symbols {
		if !strings.HasPrefix(symbol.Name, "l") {
			f.Name = cmp.Or(f.Name, symbol.Name)
		}
		f.Object = cmp.Or(f.Object, objectName(symbol.Object))
	}
}
