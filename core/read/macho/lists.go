package macho

import (
	"catscan/core/objc"
	"catscan/core/text"
)

// slab hands out slices of a few large allocations, to avoid one allocation for each list.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(count int) []T {
	if count > len(s.free) {
		s.size = min(max(2*s.size, 4), 4096)
		s.free = make([]T, max(count, s.size))
	}
	taken := s.free[:count:count]
	s.free = s.free[count:]
	return taken
}

// list is the header and the entries of an entsize_list_tt.
type list struct {
	flags                     uint32
	address, entrySize, count uint64
	entries                   []byte
}

func (l *list) entry(i uint64) []byte { return l.entries[i*l.entrySize:] }

func (l *list) entryAddress(i uint64) uint64 { return l.address + listHeaderSize + i*l.entrySize }

// readList reads a list whose entries must be large enough to include the field last.
func (m *memory) readList(address uint64, kind RecordKind, last *field) (list, bool) {
	if address == 0 {
		return list{}, false
	}
	header := m.readBytes(address, listHeaderSize, string(kind))
	if header == nil {
		return list{}, false
	}
	l := list{address: address, entrySize: uint64(m.numberIn(header, &listEntrySize)), count: uint64(m.numberIn(header, &listCount))}
	smallest := m.sizeThrough(last)
	if kind == MethodListRecord {
		l.flags, l.entrySize = uint32(l.entrySize)&methodListFlags, l.entrySize&^methodListFlags
		if l.flags&methodListRelative != 0 {
			smallest = relativeMethodSize
		}
	}
	if l.count == 0 {
		return l, true
	}
	if l.entrySize < smallest || l.flags&methodListCacheOnly != 0 {
		m.noteError(text.New("unread.list", "what", string(kind), "address", m.unslid(address)))
		return list{}, false
	}
	data := m.readBytes(address, listHeaderSize+l.count*l.entrySize, string(kind))
	if data == nil || !m.charge(int64(l.count)*entryWork) {
		return list{}, false
	}
	l.entries = data[listHeaderSize:]
	return l, true
}

func (w *walker) readPropertyList(address uint64) *objc.PropertyList {
	l, ok := w.readList(address, PropertyListRecord, &propertyAttributes)
	if !ok {
		return nil
	}
	properties := w.properties.take(int(l.count))
	for i := uint64(0); i < l.count && w.fatal == nil; i++ {
		properties[i] = objc.Property{Name: w.stringIn(l.entry(i), &propertyName), Attributes: w.stringIn(l.entry(i), &propertyAttributes)}
	}
	return &objc.PropertyList{Address: w.unslid(address), Properties: properties}
}

func (w *walker) readIvarList(address uint64) []objc.Ivar {
	l, _ := w.readList(address, IvarListRecord, &ivarSize)
	ivars := w.ivars.take(int(l.count))
	for i := uint64(0); i < l.count && w.fatal == nil; i++ {
		entry := l.entry(i)
		ivars[i] = objc.Ivar{Name: w.stringIn(entry, &ivarName), Type: w.stringIn(entry, &ivarType), Size: w.numberIn(entry, &ivarSize)}
		ivars[i].OffsetAddress = w.unslid(w.addressIn(entry, &ivarOffset))
	}
	return ivars
}

// readProtocolPointers gives the entries of a protocol_list_t, whose count is a whole word.
func (m *memory) readProtocolPointers(address uint64) (entries []byte, ok bool) {
	word := uint64(m.PointerSize)
	if address == 0 {
		return nil, false
	}
	header := m.readBytes(address, word, string(ProtocolListRecord))
	if header == nil {
		return nil, false
	}
	count := min(m.word(header), maxTable)
	data := m.readBytes(address, word+count*word, string(ProtocolListRecord))
	if data == nil || !m.charge(int64(count)*entryWork/2) {
		return nil, false
	}
	return data[word:], true
}

func (w *walker) readProtocolList(address uint64) *objc.ProtocolList {
	// A class shares its list with its metaclass, and protocols are shared by all.
	if known, ok := w.protocolLists[address]; ok || address == 0 {
		w.charge(int64(len(known.Entries())) * entryWork / 2) // later stages walk a shared list once for each use
		return known
	}
	entries, ok := w.readProtocolPointers(address)
	if !ok {
		return nil
	}
	result := &objc.ProtocolList{Address: w.unslid(address), Protocols: make([]*objc.Protocol, 0, len(entries)/w.PointerSize)}
	w.protocolLists[address] = result
	for ; len(entries) > 0; entries = entries[w.PointerSize:] {
		if protocol := w.readProtocol(entries); protocol != nil {
			result.Protocols = append(result.Protocols, protocol)
		}
	}
	return result
}

func (w *walker) readProtocol(entry []byte) *objc.Protocol {
	address := w.address(entry)
	if known, ok := w.protocols[address]; ok {
		return known
	}
	if p := pointer(address); p.isBind() { // an object may leave a protocol to another object
		if symbol, ok := w.importOf(p); ok {
			return &objc.Protocol{Name: protocolNameOfSymbol(symbol.name)}
		}
	}
	record := w.readBytes(address, w.sizeThrough(&protocolSize), "protocol_t")
	if record == nil {
		return nil
	}
	protocol := &objc.Protocol{Name: ReadableName(w.stringIn(record, &protocolName))}
	w.protocols[address] = protocol
	protocol.Properties[objc.Instance] = w.readPropertyList(w.addressIn(record, &protocolProperties))
	if size := w.sizeThrough(&protocolClassProperties); uint64(w.numberIn(record, &protocolSize)) >= size {
		if whole := w.readBytes(address, size, "protocol_t"); whole != nil {
			protocol.Properties[objc.Meta] = w.readPropertyList(w.addressIn(whole, &protocolClassProperties))
		}
	}
	w.deferred = append(w.deferred, func() { protocol.Adopted = w.readProtocolList(w.addressIn(record, &protocolAdopted)) })
	return protocol
}
