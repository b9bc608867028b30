package scene

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/objc"
)

// Build makes the model of a scene that has passed Check, with one objc.Image for each Image. Members of a static
// library have their Library set. A link to an image of the scene is named by that image's Path.
func (s *Scene) Build() []*objc.Image {
	images := make([]*objc.Image, len(s.Images))
	for index, from := range s.Images {
		image := &objc.Image{Header: s.header(index), Path: from.Name, Member: from.Member, Owners: map[*objc.MethodList][]objc.Owner{}}
		images[index] = image
		if from.Member != "" {
			image.Library = images[max(index-1, 0)].Library
			if image.Library == nil || image.Library.Path != image.Path {
				image.Library = &objc.Image{Header: image.Header, Path: image.Path, Owners: Owners{}}
				image.Library.Kind = objc.Archive
			}
			image.Library.Members = append(image.Library.Members, image)
		}
		newBuilder(from, image).fill()
	}
	bindClasses(images)
	for index, image := range images {
		if s.Images[index].Merged {
			merge(image)
		}
		listNonLazy(s.Images[index], image)
		assignListAddresses(image)
	}
	return images
}

func (s *Scene) header(index int) objc.Header {
	from := s.Images[index]
	header := objc.Header{Arch: s.Architecture(), Platform: cmp.Or(s.Platform, objc.IOS), PointerSize: 8, InstallName: from.InstallName}
	if !strings.Contains(header.Arch, "64") || header.Arch == "arm64_32" {
		header.PointerSize = 4
	}
	header.MinOS, _ = parseOS(cmp.Or(from.MinOS, s.MinOS))
	header.Kind = map[string]objc.Kind{Executable: objc.Executable, Library: objc.Dylib, Object: objc.Object}[s.KindOf(index)]
	for _, link := range s.linksOf(index) {
		header.Links = append(header.Links, objc.Link{Name: link.Name, Reexport: link.Reexport, Upward: link.Upward, Delayed: link.Delayed})
	}
	return header
}

func (s *Scene) linksOf(index int) []Dependency {
	links := s.Images[index].Links
	if links == nil && s.KindOf(index) == Executable {
		for _, library := range s.Images[1:] {
			if !library.Dlopen {
				links = append(links, Dependency{Name: library.Name})
			}
		}
	}
	return links
}

// builder fills one image.
type builder struct {
	from  *Image
	image *objc.Image
	// lastIMP is the last IMP given out. IMPs rise in link order, as a linker's do.
	lastIMP uint64
}

func newBuilder(from *Image, image *objc.Image) *builder {
	const firstCode = 0x4000
	b := &builder{from: from, image: image, lastIMP: firstCode}
	for _, body := range from.Bodies() {
		for i := range body.Methods {
			b.lastIMP = max(b.lastIMP, uint64(body.Methods[i].IMP))
		}
	}
	return b
}

// Bodies lists the bodies of the classes, then those of the categories.
func (c *Contents) Bodies() []*Body {
	var bodies []*Body
	for _, class := range c.Classes {
		bodies = append(bodies, &class.Body)
	}
	for _, category := range c.Categories {
		bodies = append(bodies, &category.Body)
	}
	return bodies
}

func (b *builder) fill() {
	for _, from := range b.from.Classes {
		class := &objc.Class{
			Lists: b.lists(&from.Body, ""), Name: from.Name, RuntimeName: cmp.Or(from.RuntimeName, from.Name), Image: b.image,
			Address: [2]uint64{uint64(from.Address)}, Super: objc.ClassRef{Name: from.SuperName(), Library: from.Library},
			Root: from.isRoot(), Swift: from.Swift, Stub: from.Stub,
		}
		b.addSwizzles(&from.Body, &class.Lists, objc.ClassRef{Name: class.Name})
		if class.Stub {
			b.image.Stubs = append(b.image.Stubs, class)
		} else {
			b.image.Classes = append(b.image.Classes, class)
		}
	}
	for _, from := range b.from.Categories {
		category := &objc.Category{
			Lists: b.lists(&from.Body, from.Name), Name: from.Name, Image: b.image,
			Address: uint64(from.Address), Class: objc.ClassRef{Name: from.Class, Library: from.Library},
		}
		b.addSwizzles(&from.Body, &category.Lists, category.Class)
		b.image.Categories = append(b.image.Categories, category)
	}
}

func (b *builder) lists(body *Body, holder string) objc.Lists {
	const codeSize = 0x20
	var methods [2][]objc.Method
	var owners [2][]objc.Owner
	// In a list that ld64 has merged, the methods that were linked last come first, so the IMPs fall.
	merged := slices.ContainsFunc(body.Methods, func(m Method) bool { return m.Owner != nil })
	for i := range body.Methods {
		from := &body.Methods[i]
		side, entry, _ := from.Entry()
		if entry.IMP == 0 {
			place := i
			if merged {
				place = len(body.Methods) - 1 - i
			}
			entry.IMP = b.lastIMP + codeSize*uint64(place+1)
		}
		owner := objc.Owner{Object: cmp.Or(from.Object, body.Object), File: from.File, Line: from.Line, Candidates: from.Candidates}
		owner.Known = !from.Unknown && (from.Owner != nil || !b.from.Stripped)
		if owner.Known {
			owner.Category = *cmp.Or(from.Owner, &holder)
		}
		methods[side], owners[side] = append(methods[side], entry), append(owners[side], owner)
	}
	b.lastIMP += codeSize * uint64(len(body.Methods))
	lists := objc.Lists{Properties: propertiesOf(body.Properties, body.Lists)}
	for side, name := range methodLists {
		if place, placed := body.Lists[name]; placed || methods[side] != nil {
			lists.Methods[side] = &objc.MethodList{Address: uint64(place.Address), Relative: place.Relative, Methods: methods[side]}
			b.image.Owners[lists.Methods[side]] = owners[side]
		}
	}
	if place, placed := body.Lists[protocolList]; placed || len(body.Protocols) > 0 {
		lists.Protocols = &objc.ProtocolList{Address: uint64(place.Address)}
		for _, from := range body.Protocols {
			lists.Protocols.Protocols = append(lists.Protocols.Protocols, &objc.Protocol{Name: from.Name, Properties: propertiesOf(from.Properties, nil)})
		}
	}
	return lists
}

func propertiesOf(properties []Property, places map[string]List) (lists [2]*objc.PropertyList) {
	var entries [2][]objc.Property
	for _, from := range properties {
		side := objc.Instance
		name, ofClass := strings.CutPrefix(from.Name, objc.Meta.Sign())
		if ofClass {
			side = objc.Meta
		}
		entries[side] = append(entries[side], objc.Property{Name: name, Attributes: from.Attributes})
	}
	for side, name := range propertyLists {
		if place, placed := places[name]; placed || entries[side] != nil {
			lists[side] = &objc.PropertyList{Address: uint64(place.Address), Properties: entries[side]}
		}
	}
	return lists
}
