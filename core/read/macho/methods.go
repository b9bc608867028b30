package macho

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/parallel"
)

// unreadList is a method list whose header has been read, but not its entries.
type unreadList struct {
	list
	result *objc.MethodList
}

// readMethodList gives a list whose Methods stay empty until withMethods has returned.
func (w *walker) readMethodList(address uint64) *objc.MethodList {
	const batchSize = 128
	l, ok := w.readList(address, MethodListRecord, &methodIMP)
	if !ok {
		return nil
	}
	result := &w.methodLists.take(1)[0]
	result.Address, result.Relative = w.unslid(address), l.flags&methodListRelative != 0
	w.unread = append(w.unread, unreadList{l, result})
	if len(w.unread)%batchSize == 0 {
		select {
		case w.batches <- w.unread[w.handedOver:]:
			w.handedOver = len(w.unread)
		default: // there is no channel, or it is full
		}
	}
	return result
}

// withMethods calls findLists, and reads the entries of the method lists that it finds. They
// are most of the metadata, so a large image's are read meanwhile, on the other cores.
func (w *walker) withMethods(findLists func()) {
	const muchMetadata, maxWaiting = 256 << 10, 1 << 12
	size := w.metadataSize()
	if size < muchMetadata || !w.CanFork() || parallel.Workers() == 1 {
		findLists()
		newMethodReader(w.memory).readLists(w.unread)
		return
	}
	readers := make([]*methodReader, parallel.Workers())
	for i := range readers {
		readers[i] = newMethodReader(w.fork())
		readers[i].budget += workPerByte * size
	}
	w.batches = make(chan []unreadList, maxWaiting)
	parallel.For(len(readers), func(_, i int) {
		if i == 0 {
			func() {
				defer close(w.batches)
				findLists()
			}()
			readers[i].readLists(w.unread[w.handedOver:])
		}
		for batch := range w.batches {
			readers[i].readLists(batch)
		}
	})
	// Reading damaged lists again in order gives the same first fault every time.
	if slices.ContainsFunc(readers, func(r *methodReader) bool { return r.faults > 0 || r.fatal != nil }) {
		newMethodReader(w.memory).readLists(w.unread)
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

func newMethodReader(m *memory) *methodReader { return &methodReader{memory: m} }

func (r *methodReader) readLists(lists []unreadList) {
	for i := 0; i < len(lists) && r.fatal == nil; i++ {
		r.readEntries(&lists[i])
	}
}

func (r *methodReader) readEntries(l *unreadList) {
	methods, count := r.methods.take(int(l.count)), 0
	if l.result.Relative {
		r.prefetchReferences(l)
	}
	r.names = r.names[:0]
	for i := range methods {
		name, types, imp := r.methodFields(l.entry(uint64(i)), l.entryAddress(uint64(i)), l.result.Relative)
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

// prefetchReferences touches the selector references of a relative list, which lie as scattered as the selectors.
func (r *methodReader) prefetchReferences(l *unreadList) {
	r.names = r.names[:0]
	for i := range l.count {
		r.names = append(r.names, relativeTarget(l.entry(i), l.entryAddress(i)))
	}
	r.prefetch(r.names)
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
	if r.isImport(pointer(imp)) {
		return
	}
	r.code = r.regionAt(imp)
	if r.code == nil {
		r.badPointer(imp, "IMP")
	}
}
