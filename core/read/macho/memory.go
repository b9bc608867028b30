package macho

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"catscan/core/objc"
	"catscan/core/text"
)

const (
	// objectSlide moves an object away from address 0, where a pointer to its
	// first section would look like null.
	objectSlide = 0x1000_0000
	// workPerByte is the budget that each byte of metadata earns. Real files stay far below it; a file whose lists all
	// point at one huge list or name does not.
	workPerByte = 256
	// entryWork is the charge for one list entry, which lets each entry be read only a few times.
	entryWork = 4 * workPerByte
)

// memory is the image as the loader would map it, with its fixups applied. Its methods return no errors: they record a
// fault and return a zero value, so that a walk reads straight through and loses only what a bad pointer leads to.
type memory struct {
	*File
	slide uint64
	// regions are the sections with content, sorted by address. Those in hot were read whole, and are searched first.
	regions []*region
	hot     []hotRegion
	// lastPatched is the region of the last patch, and likely of the next.
	lastPatched *region
	// prefetchSum keeps the compiler from dropping prefetch's loads.
	prefetchSum byte

	pointerFormat   uint16
	maxValidPointer uint64
	imports         func(index uint64) (importedSymbol, bool)
	// threadStarts are the first pointers of the chains of threaded binds.
	threadStarts []uint64
	// relocatedAddends holds, by address, the addends that relocating has overwritten with a bind.
	relocatedAddends map[uint64]int64
	// importNames holds the name of every import, among other bytes.
	importNames [][]byte
	exportTrie  exportTrie

	// budget is the work that may still be done. earned is added to it when it runs out, since any fork may load a section.
	budget int64
	earned *atomic.Int64
	faults int
	// fault is the first fault. fatal is a fault that makes the rest of the image meaningless.
	fault, fatal error
}

type region struct {
	lazyRange
	section *section
	address uint64
	patches []patch
}

type hotRegion struct {
	address uint64
	data    []byte
}

// patch is a word that the loader would write.
type patch struct{ offset, value uint64 }

// newMemory maps the sections. Their pointers mean nothing until applyFixups.
func (f *File) newMemory() *memory {
	m := &memory{File: f, budget: 1 << 20, earned: new(atomic.Int64)}
	if f.Kind == objc.Object {
		m.slide = objectSlide
	}
	regions := make([]region, 0, len(f.sections))
	for i := range f.sections {
		if s := &f.sections[i]; s.onDisk && s.size > 0 {
			regions = append(regions, region{
				lazyRange: lazyRange{span: s.span, file: f, window: windowOf(s)},
				section:   s, address: s.address + m.slide,
			})
			m.regions = append(m.regions, &regions[len(regions)-1])
		}
	}
	slices.SortFunc(m.regions, func(a, b *region) int { return cmp.Compare(a.address, b.address) })
	return m
}

// windowOf returns a section's lazyRange.window. Metadata and small sections are read whole.
func windowOf(s *section) uint64 {
	const small, window = 256 << 10, 16 << 10
	if s.isMetadata() || s.size <= small {
		return 0
	}
	return window
}

func (m *memory) applyFixups() {
	for _, r := range m.regions {
		r.fix = func(start uint64, data []byte) {
			m.earned.Add(workPerByte * int64(len(data)))
			if m.Kind == objc.Object {
				m.relocate(r.section, m.readTable(r.section.relocations), start, data)
			}
			for _, p := range r.patches {
				if at := p.offset - start; p.offset >= start && at+uint64(m.PointerSize) <= uint64(len(data)) {
					if !m.hasExportTrie() { // an external relocation adds to the word, where a bind replaces it
						m.keepAddend(r.address+p.offset, m.word(data[at:]))
					}
					m.putWord(data[at:], p.value)
				}
			}
		}
	}
	switch {
	case m.Kind == objc.Object:
		m.importSymbols()
	case m.chains.size > 0:
		m.readChains()
	case m.binds.size > 0:
		m.readBinds()
	default:
		m.readExternalRelocations()
	}
}

func (m *memory) regionAt(address uint64) *region {
	i, found := slices.BinarySearchFunc(m.regions, address, func(r *region, address uint64) int {
		return cmp.Compare(r.address, address)
	})
	if !found {
		i--
	}
	if i < 0 || address-m.regions[i].address >= m.regions[i].size {
		return nil
	}
	return m.regions[i]
}

// addPatch records a word to store when its section is read.
func (m *memory) addPatch(address, value uint64) {
	if m.lastPatched == nil || address-m.lastPatched.address >= m.lastPatched.size {
		m.lastPatched = m.regionAt(address)
	}
	switch r := m.lastPatched; {
	case r == nil:
	case r.section.name != "__objc_data":
		r.patches = append(r.patches, patch{address - r.address, value})
	default: // __objc_data has most of the binds and is always read, so it is patched at once
		if data, err := r.readAt(address-r.address, uint64(m.PointerSize)); err == nil {
			m.putWord(data, value)
		} else if r.whole == nil && m.fatal == nil {
			m.fatal = err
		}
	}
}

// readBytes gives size bytes at an address, or nil. what names them in a fault.
func (m *memory) readBytes(address, size uint64, what string) []byte {
	for i := range m.hot {
		hot := &m.hot[i]
		if offset := address - hot.address; offset < uint64(len(hot.data)) && size <= uint64(len(hot.data))-offset {
			return hot.data[offset:][:size]
		}
	}
	r := m.regionAt(address)
	if r == nil || size > r.size-(address-r.address) {
		m.badPointer(address, what)
		return nil
	}
	m.loading.Lock()
	defer m.loading.Unlock()
	data, err := r.readAt(address-r.address, size)
	if m.noteError(err) {
		return nil
	}
	m.markHot(r)
	return data[:size]
}

// markHot adds a region that was read whole to the short list that is searched first.
func (m *memory) markHot(r *region) {
	const maxHot = 16
	if r.whole != nil && len(m.hot) < maxHot {
		m.hot = append(m.hot, hotRegion{r.address, r.whole})
	}
}

// prefetch touches addresses of one section in a loop that the processor can
// overlap. Selectors lie scattered over megabytes, and waiting for each in turn
// was a third of the walk.
func (m *memory) prefetch(addresses []uint64) {
	for _, hot := range m.hot {
		if len(addresses) == 0 || addresses[0]-hot.address >= uint64(len(hot.data)) {
			continue
		}
		var sum byte
		for _, address := range addresses {
			sum += hot.data[min(address-hot.address, uint64(len(hot.data))-1)]
		}
		m.prefetchSum = sum
	}
}

// readString gives the string at an address.
func (m *memory) readString(address uint64, what string) (string, bool) {
	for i := range m.hot {
		if hot := &m.hot[i]; address-hot.address < uint64(len(hot.data)) {
			name, ok := cstring(hot.data[address-hot.address:])
			if !ok {
				m.badPointer(address, what)
				m.charge(int64(min(len(hot.data), maxName)))
			}
			m.charge(int64(len(name)))
			return name, ok
		}
	}
	r := m.regionAt(address)
	if r == nil {
		m.badPointer(address, what)
		return "", false
	}
	m.loading.Lock()
	defer m.loading.Unlock()
	name, err := r.readString(address - r.address)
	m.markHot(r)
	if m.noteError(err) {
		m.charge(int64(min(r.size, maxName)))
		return "", false
	}
	m.charge(int64(len(name)))
	return name, true
}

// charge takes work from the budget, and reports whether the walk may go on.
func (m *memory) charge(work int64) bool {
	m.budget -= work
	if m.budget < 0 {
		m.budget += m.earned.Swap(0)
	}
	if m.budget < 0 && m.fatal == nil {
		m.fatal = text.New("unread.overlap")
	}
	return m.fatal == nil
}

func (m *memory) badPointer(address uint64, what string) {
	m.faults++
	if m.fault == nil {
		m.fault = text.New("unread.pointer", "what", what, "address", m.unslid(address))
	}
}

// noteError records an error as a fault, and reports whether there was one.
func (m *memory) noteError(err error) bool {
	if err == nil {
		return false
	}
	if errors.Is(err, errEncrypted) {
		m.fatal = err
	}
	m.faults, m.fault = m.faults+1, cmp.Or(m.fault, err)
	return true
}

// readTable reads a range of link-edit data, or notes why it cannot.
func (m *memory) readTable(s span) []byte {
	data, err := m.read(s)
	m.noteError(err)
	return data
}

// unslid gives an address as the file and otool have it.
func (m *memory) unslid(address uint64) uint64 {
	if address < m.slide {
		return address
	}
	return address - m.slide
}
