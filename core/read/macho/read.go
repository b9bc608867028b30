package macho

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode"

	"catscan/core/objc"
	"catscan/core/text"
)

// walker builds the model of one image.
type walker struct {
	*memory
	image           *objc.Image
	classProperties bool

	classes       map[uint64]*objc.Class
	boundClasses  map[pointer]objc.ClassRef
	protocols     map[uint64]*objc.Protocol
	protocolLists map[uint64]*objc.ProtocolList
	// later is work that would otherwise recurse as deep as a file likes.
	later []func()
	// unnamed are the classes that only a symbol can name.
	unnamed []*objc.Class

	// names is scratch space for one list's selector addresses.
	names       []uint64
	code        *region
	recentTypes [61]recentString
	methods     slab[objc.Method]
	methodLists slab[objc.MethodList]
	properties  slab[objc.Property]
	ivars       slab[objc.Ivar]
}

// Read walks the metadata. With an image and a problem, the image lacks only
// what the problem names; with no image, nothing could be read.
func (f *File) Read() (*objc.Image, text.Message) {
	defer f.dropKept()
	if f.HasSection("__module_info") {
		return nil, text.New("unread.legacyRuntime")
	}
	image := &objc.Image{Header: f.Header}
	if f.Kind == objc.Object && !f.hasObjC() {
		return image, text.Message{}
	}
	w := &walker{
		memory: f.newMemory(), image: image, boundClasses: map[pointer]objc.ClassRef{},
		protocols: map[uint64]*objc.Protocol{}, protocolLists: map[uint64]*objc.ProtocolList{},
	}
	w.failed(f.check(f.nlists))
	w.failed(f.check(f.strings))
	w.applyFixups()
	if w.fatal == nil {
		w.walk()
	}
	if f.Kind == objc.Object {
		f.symbols = nil // a library has thousands of members, and few are asked about again
	}
	switch {
	case (w.fatal != nil || w.faults > 0) && f.flags.DylibInCache():
		return nil, text.New("unread.fromCache")
	case w.fatal != nil:
		return nil, ReadError(w.fatal)
	case w.faults > 0:
		return image, text.New("unread.partial", "count", w.faults, "first", ReadError(w.fault))
	default:
		return image, text.Message{}
	}
}

func (f *File) hasObjC() bool {
	return slices.ContainsFunc(f.sections, func(s section) bool { return s.isMetadata() })
}

func (w *walker) walk() {
	w.classProperties = w.hasClassProperties()
	w.readClasses()
	for _, name := range [...]string{"__objc_catlist", "__objc_catlist2"} {
		for address := range w.pointersIn(name) {
			if category := w.category(address); category != nil {
				w.image.Categories = append(w.image.Categories, category)
			}
		}
	}
	for address := range w.pointersIn("__objc_stublist") {
		w.classAt(address)
	}
	w.readNonLazy()
	for i := 0; i < len(w.later) && w.fatal == nil; i++ {
		w.later[i]()
	}
	w.nameFromSymbols()
	w.image.Swizzlers = w.swizzlers()
}

func (m *memory) hasClassProperties() bool {
	for _, r := range m.regions {
		if r.section.name == "__objc_imageinfo" || r.section.name == "__image_info" {
			info := m.bytes(r.address, 8, "objc_image_info")
			return info != nil && le.Uint32(info[4:])&imageHasClassProperties != 0
		}
	}
	return false
}

// pointersIn yields the non-null entries of the sections of that name.
func (m *memory) pointersIn(name string) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for i := range m.sections {
			s := &m.sections[i]
			if s.name != name || s.size == 0 {
				continue
			}
			data := m.bytes(s.address+m.slide, s.size, name)
			for ; len(data) >= m.PointerSize && m.fatal == nil; data = data[m.PointerSize:] {
				if address := m.address(data); address != 0 && !yield(address) {
					return
				}
			}
		}
	}
}

func (w *walker) category(address uint64) *objc.Category {
	last := &categoryProperties
	if w.classProperties {
		last = &categoryClassProperties
	}
	record := w.bytes(address, w.through(last), string(CategoryRecord))
	if record == nil || !w.spend(4*entryWork) {
		return nil
	}
	category := &objc.Category{
		Name: w.stringIn(record, &categoryName), Image: w.image, Address: w.unslid(address),
		Class: w.classRef(record, &categoryClass),
	}
	category.Methods[objc.Instance] = w.methodList(w.addressIn(record, &categoryMethods))
	category.Methods[objc.Meta] = w.methodList(w.addressIn(record, &categoryClassMethods))
	category.Protocols = w.protocolList(w.addressIn(record, &categoryProtocols))
	category.Properties[objc.Instance] = w.propertyList(w.addressIn(record, &categoryProperties))
	if w.classProperties {
		category.Properties[objc.Meta] = w.propertyList(w.addressIn(record, &categoryClassProperties))
	}
	return category
}

func (w *walker) readNonLazy() {
	for address := range w.pointersIn("__objc_nlclslist") {
		if class := w.classAt(address); class != nil {
			w.image.NonLazyClasses = append(w.image.NonLazyClasses, class)
		}
	}
	var byAddress map[uint64]*objc.Category
	for address := range w.pointersIn("__objc_nlcatlist") {
		if byAddress == nil {
			byAddress = map[uint64]*objc.Category{}
			for _, category := range w.image.Categories {
				byAddress[category.Address] = category
			}
		}
		// One that no category list holds is never attached, but its +load still runs.
		category := byAddress[w.unslid(address)]
		if category == nil {
			category = w.category(address)
		}
		if category != nil {
			w.image.NonLazyCategories = append(w.image.NonLazyCategories, category)
		}
	}
}

var swizzlingFunctions = [...]string{"class_replaceMethod", "method_exchangeImplementations", "method_setImplementation"}

// swizzlers searches the bytes that hold the imports' names, which is much
// quicker than decoding every import.
func (m *memory) swizzlers() []string {
	var found []string
	for _, function := range swizzlingFunctions {
		if slices.ContainsFunc(m.importNames, func(names []byte) bool { return containsSymbol(names, "_"+function) }) {
			found = append(found, function)
		}
	}
	return found
}

func containsSymbol(names []byte, symbol string) bool {
	// Searching from a capital is several times quicker than from an underscore.
	capital := strings.IndexFunc(symbol, unicode.IsUpper)
	head, tail := []byte(symbol[:capital]), []byte(symbol[capital:]+"\x00")
	for {
		before, after, found := bytes.Cut(names, tail)
		if !found {
			return false
		}
		// Before a whole name comes another's end, or the opcode that sets a symbol.
		if before, ok := bytes.CutSuffix(before, head); ok && (len(before) == 0 || strings.IndexByte("\x00@A", before[len(before)-1]) >= 0) {
			return true
		}
		names = after
	}
}

// SelectorReferences gives the selectors that the image's code may send.
func (f *File) SelectorReferences() []string {
	if !f.HasSection("__objc_selrefs") {
		return nil
	}
	m := f.newMemory()
	m.applyFixups()
	var selectors []string
	for address := range m.pointersIn("__objc_selrefs") {
		if selector, ok := m.cstring(address, "SEL"); ok {
			selectors = append(selectors, selector)
		}
	}
	return selectors
}
