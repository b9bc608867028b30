package core

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/sdk"
	"catscan/core/scene"
	"catscan/core/text"
)

// excerpt is the part of a process that decides what becomes of one class.
type excerpt struct {
	*dyld.Process
	classes map[*dyld.Class]bool
	// holding has the images and members that define or extend those classes.
	holding map[*objc.Image]bool
	owners  attach.Owners
	// names has the images of the scene: those that hold, and those that shape their order.
	names map[*objc.Image]string
	// byDepth is set where dyld2 may order the images, by the depth of all that they link.
	byDepth bool
}

// Scene gives a scene in which a class has the same lists, winners, owners and
// certainty: the class, its superclasses, their other copies and all their categories.
// A process that came from a scene gives that scene, whole. The error is a text.Message.
func (s *Scan) Scene(result *check.Result, class *dyld.Class) (*scene.Scene, error) {
	if whole := s.scenes[result]; whole != nil {
		return whole, nil
	}
	e := excerpt{Process: result.Process, classes: map[*dyld.Class]bool{}, holding: map[*objc.Image]bool{}, owners: attach.Owners{}}
	e.addClass(class)
	for _, other := range e.Classes {
		if other.Name == class.Name {
			e.addClass(other)
		}
	}
	e.findOwners(s.evidence)
	e.chooseImages()
	// Reading it back holds it to the limits of a file.
	return scene.Parse(e.write().Encode())
}

func (e *excerpt) addClass(class *dyld.Class) {
	for ; class != nil; class = class.Super {
		if e.classes[class] = true; class.Def != nil {
			e.holding[class.Def.Image] = true
		}
		for _, category := range slices.Concat(class.Categories, class.DlopenCategories) {
			e.holding[category.Image] = true
		}
	}
}

func (e *excerpt) findOwners(evidence *origin.Evidence) {
	var sites []origin.MethodRef
	for class := range e.classes {
		for _, side := range objc.Sides {
			for _, list := range attach.AppendAllLists(nil, class, side) {
				for i := range list.Methods {
					sites = append(sites, check.Site(class, side, attach.Entry{List: list, Index: i}))
				}
			}
		}
	}
	for i, owner := range evidence.OwnersWithLines(sites) {
		if owner.File != "" { // a scene travels, and a source path names its author's machine
			owner.File = path.Base(owner.File)
		}
		e.owners[sites[i].List] = append(e.owners[sites[i].List], owner)
	}
}

// chooseImages adds what links a holding image, since that places it. Any other
// image would only reveal its name, unless dyld2 has two libraries to order.
func (e *excerpt) chooseImages() {
	kept, libraries := map[*objc.Image]bool{cmp.Or(e.Main, e.Images[0]): true}, 0
	for image := range e.holding {
		if kept[image.Container()] = true; image != e.Main && !image.Kind.Static() {
			libraries++
		}
	}
	e.byDepth = libraries > 1 && (e.Loader == dyld.Dyld2 || e.Main != nil && slices.Contains(e.PossibleLoaders(), dyld.Dyld2))
	for before := 0; before != len(kept); {
		before = len(kept)
		for from, edges := range e.Edges {
			for _, edge := range edges {
				if from != nil && edge.To != nil && (kept[edge.To] && e.Main != nil || kept[from] && e.byDepth) {
					kept[from], kept[edge.To] = true, true
				}
			}
		}
	}
	holders := map[string]int{}
	for image := range kept {
		holders[image.Name()]++
	}
	e.names = map[*objc.Image]string{}
	for image := range kept {
		if e.names[image] = text.Printable(image.Name()); holders[image.Name()] > 1 {
			e.names[image] = text.Printable(image.Path)
		}
	}
}

func (e *excerpt) write() *scene.Scene {
	unread := slices.SortedFunc(maps.Keys(e.Unread), func(a, b *objc.Image) int { return cmp.Compare(a.Path, b.Path) })
	images := slices.Concat(e.Images, unread)
	if at := slices.Index(images, e.Main); at > 0 { // the executable could not be read
		images = slices.Insert(slices.Delete(images, at, at+1), 0, e.Main)
	}
	written := &scene.Scene{Version: scene.Version, Arch: e.Arch, Platform: e.Platform}
	byUnit := map[*objc.Image]*scene.Image{}
	for _, whole := range images {
		for _, unit := range whole.Objects() {
			if e.names[whole] == "" || unit.Library != nil && !e.holding[unit] && len(written.Images) > 0 {
				continue
			}
			if len(written.Images) == 0 && unit.MinOS != 0 {
				written.MinOS = unit.MinOS.String()
			}
			byUnit[unit] = e.image(unit)
			written.Images = append(written.Images, byUnit[unit])
		}
	}
	targets := map[*objc.Category]*dyld.Class{}
	for class := range e.classes {
		for _, category := range slices.Concat(class.Categories, class.DlopenCategories) {
			targets[category] = class
		}
	}
	for unit := range e.holding {
		e.fill(byUnit[unit], unit, targets)
	}
	return written
}

func (e *excerpt) image(unit *objc.Image) *scene.Image {
	image := &scene.Image{Name: e.names[unit.Container()], Member: text.Printable(unit.Member)}
	switch {
	case unit.Kind.Static():
		image.Kind = scene.Object
		return image
	case unit == e.Main:
		image.Links = []scene.Dependency{}
	case e.Main == nil:
		if image.Kind = scene.Library; unit.MinOS != 0 {
			image.MinOS = unit.MinOS.String()
		}
	}
	if image.Dlopen = slices.Contains(e.Embedded, unit); objc.SystemPath(unit.InstallName) {
		image.InstallName = text.Printable(unit.InstallName)
	}
	for _, edge := range e.Edges[unit] {
		if name := e.names[edge.To]; name != "" && e.Main != nil || e.byDepth {
			link := scene.Dependency{Name: cmp.Or(name, portable(edge.Name)), Reexport: edge.Reexport, Upward: edge.Upward, Delayed: edge.Delayed}
			image.Links = append(image.Links, link)
		}
	}
	return image
}

func (e *excerpt) fill(image *scene.Image, unit *objc.Image, targets map[*objc.Category]*dyld.Class) {
	classes := slices.DeleteFunc(slices.Concat(unit.Classes, unit.Stubs), func(def *objc.Class) bool { return !e.classes[e.ClassOf(def)] })
	categories := slices.DeleteFunc(slices.Clone(unit.Categories), func(category *objc.Category) bool { return targets[category] == nil })
	known, unknown := false, false
	note := func(lists *objc.Lists) {
		for _, owner := range slices.Concat(e.owners[lists.Methods[objc.Instance]], e.owners[lists.Methods[objc.Meta]]) {
			known, unknown = known || owner.Known, unknown || !owner.Known
		}
	}
	for _, def := range classes {
		note(&def.Lists)
	}
	for _, category := range categories {
		note(&category.Lists)
	}
	image.Stripped = unknown && !known
	capture := scene.Capture{Owners: e.owners, Stripped: image.Stripped}
	for _, def := range classes {
		class, written := e.ClassOf(def), capture.Class(def)
		written.Realized = class.Realized && !written.HasLoad()
		if class.Super != nil {
			written.Super, written.Library = new(text.Printable(class.Super.Name)), e.library(class.Super, unit)
		} else if !def.Root {
			written.Super = new("")
		}
		image.Classes = append(image.Classes, written)
	}
	for _, category := range categories {
		written := capture.Category(category, targets[category].Name)
		written.Library = e.library(targets[category], unit)
		image.Categories = append(image.Categories, written)
	}
}

// library says where a class is, unless its name is enough.
func (e *excerpt) library(class *dyld.Class, from *objc.Image) string {
	namesakes := 0
	for other := range e.classes {
		if other.Name == class.Name {
			namesakes++
		}
	}
	_, public := sdk.Lookup(class.Name)
	switch {
	case class.Def == nil && (namesakes > 1 || !public || !class.System):
		return portable(class.Library)
	case class.Def != nil && namesakes > 1 && class.Def.Image != from:
		return e.names[class.Def.Image.Container()]
	default:
		return ""
	}
}

// portable drops the folders of an install name that is a path on its author's machine.
func portable(installName string) string {
	if path.IsAbs(installName) && !objc.SystemPath(installName) {
		installName = "@rpath/" + path.Base(installName)
	}
	return text.Printable(installName)
}
