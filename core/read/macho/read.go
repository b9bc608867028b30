package macho

import (
	"iter"
	"slices"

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
	// deferred is work that is queued rather than done recursively, so that a file cannot overflow the stack.
	deferred []func()
	// unnamed are the classes that only a symbol can name.
	unnamed []*objc.Class

	// unread holds the method lists. The first handedOver of them have gone to batches, where other cores take them.
	unread     []unreadList
	handedOver int
	batches    chan []unreadList

	methodLists slab[objc.MethodList]
	properties  slab[objc.Property]
	ivars       slab[objc.Ivar]
}

// Read reads the Objective-C metadata. If it returns both an image and a problem, the image lacks only what the
// problem names. If the image is nil, nothing could be read.
func (f *File) Read() (*objc.Image, text.Message) {
	defer f.dropPreloaded()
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
	w.noteError(f.check(f.nlists))
	w.noteError(f.check(f.strings))
	w.applyFixups()
	if w.fatal == nil {
		w.walk()
	}
	if f.Kind == objc.Object {
		f.symbols = nil // a library has thousands of members, and few are asked about again
	} else if w.fatal == nil {
		f.walked = w.memory
		w.keepOnlySelectors()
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

// metadataSize adds up the __objc_ sections.
func (f *File) metadataSize() (size int64) {
	for _, s := range f.sections {
		if s.isMetadata() && f.check(s.span) == nil {
			size += int64(s.size)
		}
	}
	return min(size, f.Size())
}

func (w *walker) walk() {
	w.classProperties = w.hasClassProperties()
	w.withMethods(w.readRecords)
	w.nameFromSymbols()
	w.readAliases()
	w.image.Exports = w.readExports()
	w.image.Swizzlers = w.findSwizzlers()
}

// readRecords reads the classes and the categories, and all that they lead to.
func (w *walker) readRecords() {
	w.readClasses()
	for _, name := range [...]string{"__objc_catlist", "__objc_catlist2"} {
		for address := range w.readPointers(name) {
			if category := w.readCategory(address); category != nil {
				w.image.Categories = append(w.image.Categories, category)
			}
		}
	}
	for address := range w.readPointers("__objc_stublist") {
		w.loadClass(address)
	}
	w.readNonLazy()
	for i := 0; i < len(w.deferred) && w.fatal == nil; i++ {
		w.deferred[i]()
	}
}

func (m *memory) hasClassProperties() bool {
	for _, r := range m.regions {
		if r.section.name == "__objc_imageinfo" || r.section.name == "__image_info" {
			info := m.readBytes(r.address, 8, "objc_image_info")
			return info != nil && le.Uint32(info[4:])&imageHasClassProperties != 0
		}
	}
	return false
}

// readPointers yields the non-null entries of the sections of that name.
func (m *memory) readPointers(name string) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for i := range m.sections {
			s := &m.sections[i]
			if s.name != name || s.size == 0 {
				continue
			}
			data := m.readBytes(s.address+m.slide, s.size, name)
			for ; len(data) >= m.PointerSize && m.fatal == nil; data = data[m.PointerSize:] {
				if address := m.address(data); address != 0 && !yield(address) {
					return
				}
			}
		}
	}
}

func (w *walker) readCategory(address uint64) *objc.Category {
	last := &categoryProperties
	if w.classProperties {
		last = &categoryClassProperties
	}
	record := w.readBytes(address, w.sizeThrough(last), string(CategoryRecord))
	if record == nil || !w.charge(4*entryWork) {
		return nil
	}
	category := &objc.Category{
		Name: w.stringIn(record, &categoryName), Image: w.image, Address: w.unslid(address),
		Class: w.readClassRef(record, &categoryClass),
	}
	category.Methods[objc.Instance] = w.readMethodList(w.addressIn(record, &categoryMethods))
	category.Methods[objc.Meta] = w.readMethodList(w.addressIn(record, &categoryClassMethods))
	category.Protocols = w.readProtocolList(w.addressIn(record, &categoryProtocols))
	category.Properties[objc.Instance] = w.readPropertyList(w.addressIn(record, &categoryProperties))
	if w.classProperties {
		category.Properties[objc.Meta] = w.readPropertyList(w.addressIn(record, &categoryClassProperties))
	}
	return category
}

func (w *walker) readNonLazy() {
	for address := range w.readPointers("__objc_nlclslist") {
		if class := w.loadClass(address); class != nil {
			w.image.NonLazyClasses = append(w.image.NonLazyClasses, class)
		}
	}
	var byAddress map[uint64]*objc.Category
	for address := range w.readPointers("__objc_nlcatlist") {
		if byAddress == nil {
			byAddress = map[uint64]*objc.Category{}
			for _, category := range w.image.Categories {
				byAddress[category.Address] = category
			}
		}
		// A category that is in no __objc_catlist is never attached, but its +load still runs.
		category := byAddress[w.unslid(address)]
		if category == nil {
			category = w.readCategory(address)
		}
		if category != nil {
			w.image.NonLazyCategories = append(w.image.NonLazyCategories, category)
		}
	}
}
