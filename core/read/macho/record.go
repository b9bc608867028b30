package macho

import (
	"slices"
	"strconv"
	"strings"

	"catscan/core/text"
)

// RecordKind names a runtime record, as objc4 does.
type RecordKind string

// The records that can be opened.
const (
	CategoryListRecord RecordKind = "__objc_catlist"
	CategoryRecord     RecordKind = "category_t"
	ClassRecord        RecordKind = "class_t"
	ClassRORecord      RecordKind = "class_ro_t"
	MethodListRecord   RecordKind = "method_list_t"
	PropertyListRecord RecordKind = "property_list_t"
	ProtocolListRecord RecordKind = "protocol_list_t"
	IvarListRecord     RecordKind = "ivar_list_t"
)

// Record is a runtime record, field by field.
type Record struct {
	Kind    RecordKind
	Address uint64
	Fields  []Field
}

// Field is a member of a Record.
type Field struct {
	// Offset counts from the record's start.
	Offset int
	Name   string
	// Bytes is the field as it is on disk, before any fixup.
	Bytes []byte
	// Value is a number, an address after fixups, or the symbol of a bind.
	Value   string
	Meaning text.Message
	// Target, with TargetAddress, is the record that the field points to, if any.
	Target        RecordKind
	TargetAddress uint64
}

// Inspector opens the records of one image, and keeps the sections that it has read.
type Inspector struct {
	*memory
	// disk is the same image with no fixups applied.
	disk *memory
}

// Inspect starts opening records.
func (f *File) Inspect() *Inspector {
	i := &Inspector{memory: f.newMemory(), disk: f.newMemory()}
	i.applyFixups()
	return i
}

// ReadRecord opens the record at an address. __objc_catlist needs none.
func (i *Inspector) ReadRecord(kind RecordKind, address uint64) (Record, error) {
	i.budget, i.fatal = maxTable*workPerByte, nil
	b := recordBuilder{Inspector: i, start: address + i.slide}
	switch kind {
	case CategoryListRecord:
		b.categoryList()
	case CategoryRecord:
		b.add("", b.start, &categoryName, &categoryClass, &categoryMethods, &categoryClassMethods, &categoryProtocols, &categoryProperties)
		if i.hasClassProperties() {
			b.add("", b.start, &categoryClassProperties)
		}
	case ClassRecord:
		b.add("", b.start, &classISA, &classSuper, &classBits)
	case ClassRORecord:
		b.add("", b.start, &roFlags, &roStart, &roSize, &roIvarLayout, &roName, &roMethods, &roProtocols, &roIvars, &roWeakLayout, &roProperties)
	case MethodListRecord:
		b.entries(kind, &methodName, &methodTypes, &methodIMP)
	case PropertyListRecord:
		b.entries(kind, &propertyName, &propertyAttributes)
	case IvarListRecord:
		b.entries(kind, &ivarName, &ivarType, &ivarSize)
	case ProtocolListRecord:
		b.protocolList()
	}
	if len(b.fields) == 0 {
		return Record{}, text.New("record.none", "kind", string(kind), "address", address)
	}
	return Record{Kind: kind, Address: i.unslid(b.start), Fields: b.fields}, nil
}

type recordBuilder struct {
	*Inspector
	start  uint64
	fields []Field
}

func entryName(index uint64) string { return "[" + strconv.FormatUint(index, 10) + "]" }

// FindEntry gives the first field of a list's entry, whose index is in decimal, or -1.
func (r *Record) FindEntry(index string) int {
	return slices.IndexFunc(r.Fields, func(field Field) bool { return strings.HasPrefix(field.Name, "["+index+"]") })
}

// add describes fields of the record or entry at an address.
func (b *recordBuilder) add(prefix string, address uint64, fields ...*field) {
	for _, f := range fields {
		at := address + b.offset(f)
		data := b.readBytes(at, b.width(f), f.name)
		if data == nil {
			return
		}
		out := b.begin(prefix+f.name, at, b.width(f))
		if f.holds == holdsNumber {
			out.Value, out.Meaning = describeNumber(f, le.Uint32(data))
		} else {
			b.describePointer(out, f, b.pointer(data))
		}
	}
}

func (b *recordBuilder) begin(name string, address, size uint64) *Field {
	b.fields = append(b.fields, Field{Offset: int(address - b.start), Name: name, Bytes: b.disk.readBytes(address, size, name)})
	return &b.fields[len(b.fields)-1]
}

func describeNumber(f *field, value uint32) (string, text.Message) {
	decimal, hex := strconv.FormatUint(uint64(value), 10), text.Address(uint64(value))
	switch f {
	case &listEntrySize:
		if value&methodListRelative != 0 {
			return hex, text.New("record.relativeEntries", "size", int(value&^methodListFlags))
		}
		return hex, text.New("record.pointerEntries", "size", int(value&^methodListFlags))
	case &listCount:
		return decimal, text.New("record.count", "count", int(value))
	case &roFlags:
		if value&1 != 0 {
			return hex, text.New("record.metaclassFlags")
		}
		return hex, text.New("record.classFlags")
	default:
		return decimal, text.New("record.bytes", "count", int(value))
	}
}

func (b *recordBuilder) describePointer(out *Field, f *field, p pointer) {
	address := uint64(p)
	if symbol, ok := b.importOf(p); p.isBind() && ok {
		var own bool
		if address, own = b.findExport(symbol.name); !own {
			out.Value, out.Meaning = symbol.name, text.New("record.boundAnywhere")
			if symbol.ordinal > 0 && symbol.ordinal <= len(b.Links) {
				out.Meaning = text.New("record.bound", "library", b.Links[symbol.ordinal-1].Name)
			}
			return
		}
	}
	out.Value = text.Address(b.unslid(address))
	if f == &classBits {
		address = b.dataAddress(address)
	}
	switch {
	case address == 0:
		out.Meaning = text.New("record.null")
	case f.holds == holdsString:
		value, _ := b.readString(address, f.name)
		out.Meaning = text.New("record.string", "value", value)
	case f == &methodIMP:
		out.Meaning = text.New("record.code")
	case f.pointsTo == "":
		out.Meaning = text.New("record.pointer")
	default:
		out.Target, out.TargetAddress = f.pointsTo, b.unslid(address)
		out.Meaning = text.New("record.pointsTo", "kind", string(f.pointsTo))
		if name := b.nameOf(f.pointsTo, address); name != "" {
			out.Meaning = text.New("record.pointsToNamed", "kind", string(f.pointsTo), "name", name)
		}
	}
}

func (b *recordBuilder) nameOf(kind RecordKind, address uint64) string {
	follow := func(f *field) uint64 {
		if record := b.readBytes(address, b.sizeThrough(f), f.name); record != nil {
			return b.addressIn(record, f)
		}
		return 0
	}
	switch kind {
	case CategoryRecord:
		address = follow(&categoryName)
	case ClassRecord:
		return b.nameOf(ClassRORecord, b.dataAddress(follow(&classBits)))
	case ClassRORecord:
		address = follow(&roName)
	case protocolRecord:
		address = follow(&protocolName)
	default:
		return ""
	}
	name, _ := b.readString(address, string(kind))
	return ReadableName(name)
}

// protocolRecord is named where a list points to it, but cannot be opened.
const protocolRecord RecordKind = "protocol_t"

func (b *recordBuilder) categoryList() {
	for _, r := range b.regions {
		if r.section.name == string(CategoryListRecord) && b.readBytes(r.address, r.size, r.section.name) != nil {
			b.start = r.address
			b.pointers(r.address, r.size, CategoryRecord)
		}
	}
}

func (b *recordBuilder) pointers(address, size uint64, kind RecordKind) {
	word := uint64(b.PointerSize)
	for index := range size / word {
		b.add(entryName(index), address+index*word, &field{pointsTo: kind})
	}
}

func (b *recordBuilder) protocolList() {
	entries, ok := b.readProtocolPointers(b.start)
	if !ok {
		return
	}
	count := b.begin(listCount.name, b.start, uint64(b.PointerSize))
	count.Value, count.Meaning = describeNumber(&listCount, uint32(len(entries)/b.PointerSize))
	b.pointers(b.start+uint64(b.PointerSize), uint64(len(entries)), protocolRecord)
	for i := range b.fields {
		b.fields[i].Target = ""
	}
}

func (b *recordBuilder) entries(kind RecordKind, fields ...*field) {
	l, ok := b.readList(b.start, kind, fields[len(fields)-1])
	if !ok {
		return
	}
	b.add("", b.start, &listEntrySize, &listCount)
	for index := range l.count {
		address, prefix := l.entryAddress(index), entryName(index)+"."
		if l.flags&methodListRelative == 0 {
			b.add(prefix, address, fields...)
			continue
		}
		name, types, imp := b.methodFields(l.entry(index), address, true)
		for i, target := range [...]uint64{name, types, imp} {
			out := b.begin(prefix+fields[i].name, address+4*uint64(i), 4)
			b.describePointer(out, fields[i], pointer(target))
			out.Meaning = text.New("record.relative", "offset", int(int32(le.Uint32(l.entry(index)[4*i:]))), "meaning", out.Meaning)
		}
	}
}
