package macho

import (
	"cmp"
	"slices"

	"catscan/core/objc"
	"catscan/core/parallel"
)

// unreadList is a method list whose header has been read, but not its entries.
type unreadList struct {
	list
	address uint64
	result  *objc.MethodList
}

// readMethodList gives a list whose Methods stay empty until readMethods has run.
func (w *walker) readMethodList(address uint64) *objc.MethodList {
	l, ok := w.readList(address, MethodListRecord, &methodIMP)
	if !ok {
		return nil
	}
	result := &w.methodLists.take(1)[0]
	result.Address, result.Relative = w.unslid(address), l.flags&methodListRelative != 0
	w.unread = append(w.unread, unreadList{l, address, result})
	return result
}

// readMethods reads the entries of every method list. They are most of the metadata, so a large image's are read on every core.
func (w *walker) readMethods() {
	const manyLists = 500
	lists := w.unread
	w.unread = nil
	if len(lists) < manyLists || !w.canFork() {
		readLists(w.memory, lists)
		return
	}
	readLists(w.memory, lists[:1]) // this loads the sections that all lists point into
	shares := slices.Collect(slices.Chunk(lists[1:], len(lists)/parallel.Workers()+1))
	forks := make([]*memory, len(shares))
	for i := range forks {
		forks[i] = w.fork()
	}
	parallel.For(len(shares), func(_, i int) { readLists(forks[i], shares[i]) })
	for _, m := range forks {
		w.faults, w.fault, w.fatal = w.faults+m.faults, cmp.Or(w.fault, m.fault), cmp.Or(w.fatal, m.fatal)
	}
}

// methodReader reads the entries of method lists.
type methodReader struct {
	*memory
	methods slab[objc.Method]
	digests slab[objc.Digest]
	// names is scratch space for one list's selector addresses.
	names       []uint64
	code        *region
	recentTypes [61]recentString
}

func readLists(m *memory, lists []unreadList) {
	r := methodReader{memory: m}
	for i := 0; i < len(lists) && m.fatal == nil; i++ {
		r.readEntries(&lists[i])
	}
}

func (r *methodReader) readEntries(l *unreadList) {
	methods, count := r.methods.take(int(l.count)), 0
	r.names = r.names[:0]
	for i := range methods {
		name, types, imp := r.methodFields(l.entry(uint64(i)), l.address+listHeaderSize+uint64(i)*l.entrySize, l.result.Relative)
		r.checkIMP(imp)
		methods[i].Types, methods[i].IMP, r.names = r.readTypes(types), r.unslid(imp), append(r.names, name)
		if r.fatal != nil {
			return
		}
	}
	r.prefetch(r.names)
	for i := 0; i < len(methods) && r.fatal == nil; i++ {
		if selector, ok := r.readString(r.names[i], "SEL"); ok {
			methods[count] = objc.Method{Selector: selector, Types: methods[i].Types, IMP: methods[i].IMP}
			count++
		}
	}
	l.result.Methods = methods[:count]
	l.result.StoreDigests(r.digests.take(count))
}

// methodFields gives the addresses of an entry's name, types and code.
func (m *memory) methodFields(entry []byte, address uint64, relative bool) (name, types, imp uint64) {
	if !relative {
		return m.addressIn(entry, &methodName), m.addressIn(entry, &methodTypes), m.addressIn(entry, &methodIMP)
	}
	// The name is an offset to a selector reference, not to the string.
	if reference := m.readBytes(relativeTarget(entry, address), uint64(m.PointerSize), "SEL"); reference != nil {
		name = m.address(reference)
	}
	return name, relativeTarget(entry[4:], address+4), relativeTarget(entry[8:], address+8)
}

func relativeTarget(data []byte, address uint64) uint64 {
	if offset := int32(le.Uint32(data)); offset != 0 {
		return address + uint64(offset)
	}
	return 0
}

// readTypes reads a method's type encoding. It caches recent ones, since most methods share a few.
func (r *methodReader) readTypes(address uint64) string {
	recent := &r.recentTypes[address%uint64(len(r.recentTypes))]
	if recent.address != address {
		*recent = recentString{address: address}
		if address != 0 {
			recent.value, _ = r.readString(address, methodTypes.name)
		}
	}
	return recent.value
}

type recentString struct {
	address uint64
	value   string
}

// checkIMP records a fault if an IMP points outside the image. An IMP may be null, or bound to another image.
func (r *methodReader) checkIMP(imp uint64) {
	if r.code != nil && imp-r.code.address < r.code.size || imp == 0 {
		return
	}
	if _, bound := r.importOf(pointer(imp)); pointer(imp).isBind() && bound {
		return
	}
	r.code = r.regionAt(imp)
	if r.code == nil {
		r.badPointer(imp, "IMP")
	}
}
