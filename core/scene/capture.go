package scene

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/text"
)

// Owners holds the true owner of each entry of some method lists.
type Owners = map[*objc.MethodList][]objc.Owner

// Capture turns a class or a category of the model into its scene form, leaving merged lists merged. It makes names
// printable, since JSON cannot hold every byte.
type Capture struct {
	Owners Owners
	// Stripped says whether the scene's image that will hold the result is marked as stripped.
	Stripped bool
}

// Class captures a class, except for its superclass and whether it is realized, which only a process knows.
func (c Capture) Class(from *objc.Class) *Class {
	class := &Class{Name: text.Printable(from.Name), Root: from.Root, Swift: from.Swift, Stub: from.Stub, Body: c.Body(&from.Lists, "")}
	class.Address = Address(from.Address[objc.Instance])
	if from.RuntimeName != from.Name {
		class.RuntimeName = text.Printable(from.RuntimeName)
	}
	return class
}

// Category captures a category on the class of that name.
func (c Capture) Category(from *objc.Category, class string) *Category {
	category := &Category{Class: text.Printable(class), Name: text.Printable(from.Name), Body: c.Body(&from.Lists, from.Name)}
	category.Address = Address(from.Address)
	return category
}

// Body captures the lists of the category named holder, or of a class if holder is empty.
func (c Capture) Body(lists *objc.Lists, holder string) Body {
	body := Body{Lists: map[string]List{}}
	place := func(name string, list List, entries int) {
		if list != (List{}) || entries == 0 {
			body.Lists[name] = list
		}
	}
	for _, side := range objc.Sides {
		if list := lists.Methods[side]; list != nil {
			place(methodLists[side], List{Address(list.Address), list.Relative}, len(list.Methods))
			for i, entry := range list.Methods {
				body.Methods = append(body.Methods, c.method(side, entry, c.Owners[list][i], holder))
			}
		}
		if list := lists.Properties[side]; list != nil {
			place(propertyLists[side], List{Address: Address(list.Address)}, len(list.Properties))
			for _, entry := range list.Properties {
				body.Properties = append(body.Properties, Property{propertyName(side, entry), text.Printable(entry.Attributes)})
			}
		}
	}
	if list := lists.Protocols; list != nil {
		place(protocolList, List{Address: Address(list.Address)}, len(list.Protocols))
		for _, entry := range list.Protocols {
			body.Protocols = append(body.Protocols, Protocol{text.Printable(entry.Name), declaredBy(entry, body.Properties)})
		}
	}
	body.shareObject()
	return body
}

func (c Capture) method(side objc.Side, entry objc.Method, owner objc.Owner, holder string) Method {
	method := Method{
		Name: side.Sign() + text.Printable(entry.Selector), Types: text.Printable(entry.Types), IMP: Address(entry.IMP),
		Unknown: !owner.Known && !c.Stripped, Object: text.Printable(owner.Object), File: text.Printable(owner.File), Line: owner.Line,
	}
	if owner.Known && (c.Stripped || owner.Category != holder) {
		method.Owner = new(text.Printable(owner.Category))
	}
	for _, candidate := range owner.Candidates {
		method.Candidates = append(method.Candidates, text.Printable(candidate))
	}
	return method
}

func propertyName(side objc.Side, property objc.Property) string {
	if side == objc.Meta {
		return side.Sign() + text.Printable(property.Name)
	}
	return text.Printable(property.Name)
}

// declaredBy picks the properties that a protocol declares, itself or through the protocols that it adopts.
func declaredBy(protocol *objc.Protocol, properties []Property) (declared []Property) {
	names, reached := map[string]bool{}, []*objc.Protocol{protocol}
	for i := 0; i < len(reached); i++ {
		for _, side := range objc.Sides {
			for _, entry := range reached[i].Properties[side].Entries() {
				names[propertyName(side, entry)] = true
			}
		}
		for _, adopted := range reached[i].Adopted.Entries() {
			if !slices.Contains(reached, adopted) {
				reached = append(reached, adopted)
			}
		}
	}
	for _, property := range properties {
		if names[property.Name] {
			declared = append(declared, Property{Name: property.Name})
		}
	}
	return declared
}

// shareObject moves the object's name from the methods to the body, if all methods have the same one.
func (b *Body) shareObject() {
	if len(b.Methods) == 0 || slices.ContainsFunc(b.Methods, func(m Method) bool { return m.Object != b.Methods[0].Object }) {
		return
	}
	b.Object = b.Methods[0].Object
	for i := range b.Methods {
		b.Methods[i].Object = ""
	}
}
