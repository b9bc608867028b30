package macho

// field is a member of a runtime record, with its offset in a 64-bit and in a 32-bit image. The walker and the
// Inspector both read records through these.
type field struct {
	name     string
	at64     uint8
	at32     uint8
	holds    fieldType
	pointsTo RecordKind
}

type fieldType uint8

const (
	holdsPointer fieldType = iota
	holdsString
	holdsClass
	holdsNumber // a uint32
)

var (
	classISA   = field{"isa", 0, 0, holdsClass, ClassRecord}
	classSuper = field{"superclass", 8, 4, holdsClass, ClassRecord}
	classBits  = field{"bits", 32, 16, holdsPointer, ClassRORecord}

	roFlags      = field{"flags", 0, 0, holdsNumber, ""}
	roStart      = field{"instanceStart", 4, 4, holdsNumber, ""}
	roSize       = field{"instanceSize", 8, 8, holdsNumber, ""}
	roIvarLayout = field{"ivarLayout", 16, 12, holdsPointer, ""}
	roName       = field{"name", 24, 16, holdsString, ""}
	roMethods    = field{"baseMethods", 32, 20, holdsPointer, MethodListRecord}
	roProtocols  = field{"baseProtocols", 40, 24, holdsPointer, ProtocolListRecord}
	roIvars      = field{"ivars", 48, 28, holdsPointer, IvarListRecord}
	roWeakLayout = field{"weakIvarLayout", 56, 32, holdsPointer, ""}
	roProperties = field{"baseProperties", 64, 36, holdsPointer, PropertyListRecord}

	categoryName            = field{"name", 0, 0, holdsString, ""}
	categoryClass           = field{"cls", 8, 4, holdsClass, ClassRecord}
	categoryMethods         = field{"instanceMethods", 16, 8, holdsPointer, MethodListRecord}
	categoryClassMethods    = field{"classMethods", 24, 12, holdsPointer, MethodListRecord}
	categoryProtocols       = field{"protocols", 32, 16, holdsPointer, ProtocolListRecord}
	categoryProperties      = field{"instanceProperties", 40, 20, holdsPointer, PropertyListRecord}
	categoryClassProperties = field{"_classProperties", 48, 24, holdsPointer, PropertyListRecord}

	listEntrySize = field{"entsizeAndFlags", 0, 0, holdsNumber, ""}
	listCount     = field{"count", 4, 4, holdsNumber, ""}

	methodName  = field{"name", 0, 0, holdsString, ""}
	methodTypes = field{"types", 8, 4, holdsString, ""}
	methodIMP   = field{"imp", 16, 8, holdsPointer, ""}

	propertyName       = field{"name", 0, 0, holdsString, ""}
	propertyAttributes = field{"attributes", 8, 4, holdsString, ""}

	ivarOffset = field{"offset", 0, 0, holdsPointer, ""}
	ivarName   = field{"name", 8, 4, holdsString, ""}
	ivarType   = field{"type", 16, 8, holdsString, ""}
	ivarSize   = field{"size", 28, 16, holdsNumber, ""}

	protocolName            = field{"mangledName", 8, 4, holdsString, ""}
	protocolAdopted         = field{"protocols", 16, 8, holdsPointer, ProtocolListRecord}
	protocolProperties      = field{"instanceProperties", 56, 28, holdsPointer, PropertyListRecord}
	protocolSize            = field{"size", 64, 32, holdsNumber, ""}
	protocolClassProperties = field{"_classProperties", 88, 48, holdsPointer, PropertyListRecord}
)

const (
	listHeaderSize     = 8
	relativeMethodSize = 12

	methodListFlags    = 0xffff_0003
	methodListRelative = 0x8000_0000
	// methodListCacheOnly are the flags that only the shared cache's builder sets.
	methodListCacheOnly = 0x6000_0000

	roRoot = 0x2
	// classBitsSwift are the low bits of class_t.bits that mark a Swift class.
	classBitsSwift = 0x3
	// maxStubISA is the largest isa that marks a Swift class stub.
	maxStubISA = 15

	imageHasClassProperties = 0x40
)

func (m *memory) offset(f *field) uint64 {
	if m.PointerSize == 8 {
		return uint64(f.at64)
	}
	return uint64(f.at32)
}

func (m *memory) width(f *field) uint64 {
	if f.holds == holdsNumber {
		return 4
	}
	return uint64(m.PointerSize)
}

// sizeThrough gives the size of a record up to and including a field.
func (m *memory) sizeThrough(last *field) uint64 { return m.offset(last) + m.width(last) }

func (m *memory) addressIn(record []byte, f *field) uint64 { return m.address(record[m.offset(f):]) }

func (m *memory) numberIn(record []byte, f *field) uint32 { return le.Uint32(record[m.offset(f):]) }

// stringIn gives a string that may be null, as Swift leaves some names and types.
func (m *memory) stringIn(record []byte, f *field) (value string) {
	if address := m.addressIn(record, f); address != 0 {
		value, _ = m.readString(address, f.name)
	}
	return value
}

// dataAddress strips the flags from class_t.bits.
func (m *memory) dataAddress(bits uint64) uint64 { return bits &^ uint64(m.PointerSize-1) }
