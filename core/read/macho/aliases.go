package macho

import (
	"strings"

	"catscan/core/objc"
)

// IsAlias reports whether a class is bound by a symbol that need not spell its name, such as Swift's for an @objc(Name) class.
func IsAlias(ref objc.ClassRef) bool {
	return ref.Symbol != "" && !strings.HasPrefix(ref.Symbol, classSymbolPrefix)
}

func (w *walker) nameAlias(ref objc.ClassRef, name string) {
	if w.image.AliasedClasses == nil {
		w.image.AliasedClasses = map[string]string{}
	}
	w.image.AliasedClasses[ref.Symbol] = name
}

// readAliases fills in the image's AliasedClasses. A subclass's metaclass is bound to the Objective-C symbol of its
// superclass's metaclass, and the symbol of a category has its class's name.
func (w *walker) readAliases() {
	for _, class := range w.image.Classes {
		if !IsAlias(class.Super) || class.Address[objc.Meta] == 0 {
			continue
		}
		record := w.readBytes(class.Address[objc.Meta]+w.slide, w.sizeThrough(&classBits), string(ClassRecord))
		if record == nil {
			continue
		}
		if p := w.pointer(record[w.offset(&classSuper):]); p.isBind() {
			symbol, _ := w.importOf(p)
			if name, side, ok := ImportedClass(symbol.name); ok && side == objc.Meta {
				w.nameAlias(class.Super, name)
			}
		}
	}
	var categories []*objc.Category
	var addresses []uint64
	for _, category := range w.image.Categories {
		if IsAlias(category.Class) {
			categories, addresses = append(categories, category), append(addresses, category.Address)
		}
	}
	if len(categories) == 0 {
		return
	}
	symbols := w.ReadSymbolsAt(addresses)
	for i, category := range categories {
		for _, symbol := range symbols[i] {
			if name, ok := classOfCategorySymbol(symbol.Name); ok {
				w.nameAlias(category.Class, name)
			}
		}
	}
}

// classOfCategorySymbol gives Cart for clang's __OBJC_$_CATEGORY_Cart_$_Ads, and for Swift's __CATEGORY_Cart_$_Ads.
func classOfCategorySymbol(symbol string) (string, bool) {
	_, rest, _ := strings.Cut(symbol, "_CATEGORY_")
	name, _, ok := strings.Cut(rest, "_$_")
	return ReadableName(name), ok && name != ""
}

// ReadExtendedClass gives the name of a category's class, which clang and Swift both write into the symbol of the
// category_t. It gives nothing if that symbol has been stripped.
func (f *File) ReadExtendedClass(category *objc.Category) string {
	for _, symbol := range f.ReadSymbolsAt([]uint64{category.Address})[0] {
		if class, ok := classOfCategorySymbol(symbol.Name); ok {
			return class
		}
	}
	return ""
}
