package code

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"catscan/core/read/macho"
)

// constant describes read-only data. Its node stays opaque unless all of it is known.
type constant struct {
	*Reader
	*node
	depth    int
	content  []byte
	complete bool
}

// maxElements bounds a string, an array or a dictionary.
const maxElements = 1 << 16

// describe reads size bytes or, if size is 0, the whole of what starts at the address.
func (c *constant) describe(content macho.Content, section string, size uint8) {
	// The address of a reference stands for that one word.
	isWord := size == 0 || uint64(size) == c.wordSize
	switch at := c.address; {
	case size > 0 && (content == macho.Constants || content == macho.CStrings),
		size > 0 && content == macho.ConstantPointers && c.file.HoldsNumbers(at, uint64(size)):
		c.addBytes(at, uint64(size))
	case isWord && content == macho.Pointers:
		c.addPointer(at)
	case isWord && content == macho.SelectorPointers:
		c.children = append(c.children, c.nodeOfValue(value{kind: selectorValue, address: c.file.ReadPointer(at)}))
	case isWord && content == macho.ProtocolPointers:
		name, ok := c.file.ReadProtocolName(c.file.ReadPointer(at))
		c.content, c.complete = append(c.content, "protocol "+name...), ok
	case size == 0 && section == "__objc_msgrefs": // a function of the runtime, and a selector
		c.addPointer(at)
		c.addPointer(c.word(1))
	case uint64(size) == c.wordSize && content == macho.ConstantPointers:
		// In the oldest formats, only a pointer into this image can be told from a number.
		target, _ := c.file.ContentAt(c.file.ReadPointer(at))
		c.complete = target != macho.Opaque && target != macho.Imports
		c.addPointer(at)
	case size > 0:
		c.complete = false
	case content == macho.CStrings:
		text, ok := c.file.ReadString(at)
		c.content, c.complete = append(c.content, "string "+text...), ok
		if c.isWithinString(at) {
			c.keys = []uint64{at}
		}
	case content == macho.CFStrings:
		c.describeCFString()
	case content == macho.ConstantObjects:
		c.describeObject(section)
	case content == macho.ConstantPointers && c.importedName(at) == "__NSConcreteGlobalBlock":
		c.distinct = true
		c.addBytes(c.word(1), 8) // the flags
		c.addPointer(c.word(1) + 8)
		c.addPointer(c.word(2) + 8)
	case content == macho.ConstantPointers:
		c.describeBlockDescriptor()
	default:
		c.complete = false
	}
	if c.complete {
		c.kind, c.label = constantNode, string(c.content)
		c.literal = size == 0 && (content == macho.CStrings || content == macho.CFStrings)
		c.distinct = c.distinct || c.literal || content == macho.ConstantObjects
		if content == macho.Pointers || content == macho.ConstantObjects || content == macho.ConstantPointers && size > 0 {
			c.exposeChildren()
		}
	} else {
		c.children = nil
	}
}

func (r *Reader) startsString(address uint64) bool {
	content, _ := r.file.ContentAt(address)
	return content == macho.CStrings && !r.isWithinString(address)
}

// isWithinString reports whether an address is past the start of a C string.
func (r *Reader) isWithinString(address uint64) bool {
	content, _ := r.file.ContentAt(address - 1)
	return content == macho.CStrings && !bytes.Equal(r.file.ReadBytes(address-1, 1), []byte{0})
}

func (c *constant) word(index uint64) uint64 { return c.address + index*c.wordSize }

func (c *constant) addBytes(address, size uint64) {
	data := c.file.ReadBytes(address, size)
	c.content, c.complete = append(append(c.content, '='), data...), c.complete && (data != nil || size == 0)
}

func (c *constant) addPointer(address uint64) {
	c.content = append(c.content, '*')
	c.children = append(c.children, c.nodeAt(nodeKey{address: c.file.ReadPointer(address)}, c.depth))
}

// count reads a number of elements.
func (c *constant) count(address uint64) uint64 {
	count, ok := c.file.ReadNumber(address)
	if !ok || count > maxElements {
		c.complete = false
		return 0
	}
	return count
}

func (r *Reader) importedName(pointer uint64) string {
	imported, _ := r.file.ImportAt(r.file.ReadPointer(pointer))
	return imported.Name
}

// describeCFString reads an isa, flags that tell UTF-16 from ASCII, the characters and their number.
func (c *constant) describeCFString() {
	const utf16Flags = 0x7d0
	flags, _ := c.file.ReadNumber(c.word(1))
	size := c.count(c.word(3))
	if uint32(flags) == utf16Flags {
		size *= 2
	}
	c.complete = c.complete && c.importedName(c.address) == "___CFConstantStringClassReference"
	c.addBytes(c.word(1), 4)
	c.addBytes(c.file.ReadPointer(c.word(2)), size)
}

func (c *constant) describeObject(section string) {
	addElements := func(count uint64, list uint64) {
		for n := range count {
			c.addPointer(c.file.ReadPointer(list) + n*c.wordSize)
		}
	}
	c.complete = c.importedName(c.address) != "" && c.wordSize == 8
	c.addPointer(c.address)
	switch section {
	case "__objc_intobj":
		c.addPointer(c.word(1))
		c.addBytes(c.word(2), 8)
	case "__objc_floatobj":
		c.addBytes(c.word(1), 4)
	case "__objc_doubleobj":
		c.addBytes(c.word(1), 8)
	case "__objc_arrayobj":
		addElements(c.count(c.word(1)), c.word(2))
	default:
		c.addBytes(c.word(1), 8)
		addElements(c.count(c.word(2)), c.word(3))
		addElements(c.count(c.word(2)), c.word(4))
	}
}

// describeBlockDescriptor recognizes a zero and the block's size, perhaps its copy and
// dispose functions, and then its signature and the layout of what it captures.
func (c *constant) describeBlockDescriptor() {
	const maxInlineLayout = 0x1000
	reserved, ok := c.file.ReadNumber(c.address)
	c.addBytes(c.word(1), c.wordSize)
	signature := uint64(2)
	if content, _ := c.file.ContentAt(c.file.ReadPointer(c.word(2))); content == macho.Instructions {
		signature = 4
	}
	types, _ := c.file.ReadString(c.file.ReadPointer(c.word(signature)))
	if !ok || reserved != 0 || !strings.Contains(types, "@?") {
		c.complete = false
		return
	}
	for n := uint64(2); n <= signature; n++ {
		c.addPointer(c.word(n))
	}
	if layout, _ := c.file.ReadNumber(c.word(signature + 1)); layout < maxInlineLayout {
		c.addBytes(c.word(signature+1), c.wordSize)
	} else {
		c.addPointer(c.word(signature + 1))
	}
}

// isSourcePath recognizes the string that __FILE__ gives, as a C string or an NSString.
func (n *node) isSourcePath() bool {
	return n.literal && (strings.HasPrefix(n.label, "string /") || strings.Contains(n.label, "\x00=/")) &&
		slices.Contains([]string{".m", ".mm", ".h", ".c", ".cc", ".cpp"}, path.Ext(n.label))
}
