package macho

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/text"
)

func (w *walker) readClasses() {
	addresses := slices.Collect(w.readPointers("__objc_classlist"))
	w.image.Classes = make([]*objc.Class, 0, len(addresses))
	w.classes = make(map[uint64]*objc.Class, len(addresses))
	w.unread = make([]unreadList, 0, 3*len(addresses)) // two sides of each class, and room for the categories
	var classes slab[objc.Class]
	records := make([][]byte, 0, len(addresses))
	for _, address := range addresses {
		if w.classes[address] != nil {
			continue
		}
		class := &classes.take(1)[0]
		if record := w.readClass(class, address); record != nil {
			w.image.Classes, records = append(w.image.Classes, class), append(records, record)
		}
	}
	for i, class := range w.image.Classes {
		class.Super = w.readClassRef(records[i], &classSuper)
	}
}

// readClass reads everything but the superclass. It returns the bytes of the class_t, or nil.
func (w *walker) readClass(class *objc.Class, address uint64) []byte {
	record, ro := w.readSide(class, objc.Instance, address)
	if ro == nil || !w.charge(4*entryWork) {
		return nil
	}
	w.classes[address] = class
	class.Image = w.image
	class.Root = w.numberIn(ro, &roFlags)&roRoot != 0
	class.Swift = w.addressIn(record, &classBits)&classBitsSwift != 0
	class.RuntimeName = w.stringIn(ro, &roName)
	if class.RuntimeName == "" {
		w.unnamed = append(w.unnamed, class)
	}
	class.Name = ReadableName(class.RuntimeName)
	class.Protocols = w.readProtocolList(w.addressIn(ro, &roProtocols))
	class.Ivars = w.readIvarList(w.addressIn(ro, &roIvars))
	w.readSide(class, objc.Meta, w.addressIn(record, &classISA))
	return record
}

func (w *walker) readSide(class *objc.Class, side objc.Side, address uint64) (record, ro []byte) {
	if record = w.readBytes(address, w.sizeThrough(&classBits), string(ClassRecord)); record == nil {
		return nil, nil
	}
	data := w.dataAddress(w.addressIn(record, &classBits))
	if ro = w.readBytes(data, w.sizeThrough(&roProperties), string(ClassRORecord)); ro == nil {
		return nil, nil
	}
	class.Address[side], class.RO[side] = w.unslid(address), w.unslid(data)
	class.Methods[side] = w.readMethodList(w.addressIn(ro, &roMethods))
	class.Properties[side] = w.readPropertyList(w.addressIn(ro, &roProperties))
	return record, ro
}

// loadClass gives the class at an address, reading it if __objc_classlist left it out.
func (w *walker) loadClass(address uint64) *objc.Class {
	if class, known := w.classes[address]; known {
		return class
	}
	w.classes[address] = nil // a bad one is reported once
	isa := w.readBytes(address, uint64(w.PointerSize), string(ClassRecord))
	if isa == nil {
		return nil
	}
	class := &objc.Class{Image: w.image}
	if raw := w.word(isa); raw != 0 && raw <= maxStubISA {
		class.Swift, class.Stub, class.Address[objc.Instance] = true, true, w.unslid(address)
		w.classes[address], w.unnamed = class, append(w.unnamed, class)
	} else if record := w.readClass(class, address); record != nil {
		w.deferred = append(w.deferred, func() { class.Super = w.readClassRef(record, &classSuper) })
	} else {
		return nil
	}
	w.image.Stubs = append(w.image.Stubs, class)
	return class
}

func (w *walker) readClassRef(record []byte, f *field) objc.ClassRef {
	p := w.pointer(record[w.offset(f):])
	if !p.isBind() {
		return w.localClass(uint64(p))
	}
	ref, known := w.boundClasses[p]
	if !known {
		ref = w.boundClass(p, f)
		w.boundClasses[p] = ref
	}
	return ref
}

func (w *walker) localClass(address uint64) objc.ClassRef {
	if address == 0 {
		return objc.ClassRef{}
	}
	// A reference to a stub may have its low bit set.
	if class := w.loadClass(address &^ 1); class != nil {
		return objc.ClassRef{Name: class.Name, Local: class}
	}
	return objc.ClassRef{}
}

func (w *walker) boundClass(p pointer, f *field) objc.ClassRef {
	symbol, ok := w.importOf(p)
	library, linked := w.library(symbol.ordinal)
	if !ok || !linked {
		w.noteError(text.New("unread.bind", "what", f.name))
		return objc.ClassRef{}
	}
	if symbol.ordinal == ordinalSelf {
		if address, own := w.findExport(symbol.name); own {
			return w.localClass(address)
		}
	}
	return importedClass(symbol.name, library)
}

// nameFromSymbols takes from the symbol table the names of stubs, and of Swift classes that are named at run time.
func (w *walker) nameFromSymbols() {
	if len(w.unnamed) == 0 {
		return
	}
	addresses := make([]uint64, len(w.unnamed))
	for i, class := range w.unnamed {
		addresses[i] = class.Address[objc.Instance]
	}
	symbols := w.ReadSymbolsAt(addresses)
	for i, class := range w.unnamed {
		class.Name = "class_" + text.Address(addresses[i])
		for _, symbol := range symbols[i] {
			if name := classNameOfSymbol(symbol.Name); name != symbol.Name {
				class.Name = name
			}
		}
	}
	for _, category := range w.image.Categories {
		if local := category.Class.Local; local != nil {
			category.Class.Name = local.Name
		}
	}
}
