package core

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/hook"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/scene"
	"catscan/core/text"
)

// excerpt is the part of a process that decides what becomes of one class.
type excerpt struct {
	*dyld.Process
	classes map[*dyld.Class]bool
	// involved has the images and members that define or extend those classes.
	involved map[*objc.Image]bool
	owners   attach.Owners
	// names has the images of the scene: those involved, and those that shape their order.
	names map[*objc.Image]string
	// byDepth is set where dyld2 may order the images, by the depth of all that they link.
	byDepth bool
	// hooks are those of launch that change the classes.
	hooks []*hook.Hook
}

// Excerpt is a scene of a process, or of a part of it.
type Excerpt struct {
	*scene.Scene
	// ImageNames holds the name in the scene of each image of the process that is in it.
	ImageNames map[*objc.Image]string
}

// WholeScene gives the scene that a process came from, if it came from one.
func (s *Scan) WholeScene(result *check.Result) (whole Excerpt, ok bool) {
	whole = Excerpt{s.scenes[result], map[*objc.Image]string{}}
	for _, image := range result.Process.Images {
		whole.ImageNames[image] = image.Path
	}
	return whole, whole.Scene != nil
}

// CaptureScene gives a scene in which a class has the same lists, winners, owners and
// certainty: the class, its superclasses, their other copies and all their categories.
// A scene that holds no more than that is given as it was written. The error is a text.Message.
func (s *Scan) CaptureScene(result *check.Result, class *dyld.Class) (Excerpt, error) {
	e := excerpt{Process: asScene(result.Process), classes: map[*dyld.Class]bool{}, involved: map[*objc.Image]bool{}}
	e.addClass(class)
	for _, other := range e.Classes {
		if other.Name == class.Name {
			e.addClass(other)
		}
	}
	e.addHooks(result.Hooks)
	e.chooseImages()
	if whole, ok := s.WholeScene(result); ok && e.covers(whole.Scene) {
		return whole, nil
	}
	e.owners = e.findOwners(result.Evidence)
	// Reading it back holds it to the limits of a file.
	written, err := scene.Parse(e.write().Encode())
	return Excerpt{written, e.names}, err
}

// covers reports whether the excerpt has every image, class and category of a scene.
func (e *excerpt) covers(whole *scene.Scene) bool {
	kept, images := map[string]bool{}, map[string]bool{}
	for class := range e.classes {
		kept[class.Name] = true
	}
	for image := range e.names {
		images[image.Path] = true
	}
	return !slices.ContainsFunc(whole.Images, func(image *scene.Image) bool {
		return !images[image.Name] || slices.ContainsFunc(image.Classes, func(c *scene.Class) bool { return !kept[c.Name] }) ||
			slices.ContainsFunc(image.Categories, func(c *scene.Category) bool { return !kept[c.Class] })
	})
}

// asScene turns a process that extends an app into libraries in the same order, since in a scene an executable can have
// neither an image before it nor a static library.
func asScene(p *dyld.Process) *dyld.Process {
	if p.Role == plan.Ordinary {
		return p
	}
	libraries, graph := *p, *p.Graph
	libraries.Graph, graph.Main = &graph, nil
	return &libraries
}

func (e *excerpt) addClass(class *dyld.Class) {
	for ; class != nil; class = class.Super {
		e.classes[class] = true
		if class.Def != nil {
			e.involved[class.Def.Image] = true
		}
		for _, category := range slices.Concat(class.Categories, class.DlopenCategories) {
			e.involved[category.Image] = true
		}
	}
}

func (e *excerpt) findOwners(evidence *origin.Evidence) attach.Owners {
	var definitions []*origin.Definition
	for class := range e.classes {
		definitions = append(definitions, origin.ClassDefinitions(class)...)
	}
	evidence.FindOwnersAndLines(definitions)
	for _, d := range definitions {
		if d.Owner.File != "" { // a scene is shared, and a source path names its author's machine
			d.Owner.File = path.Base(d.Owner.File)
		}
	}
	return origin.OwnersByList(definitions)
}

// chooseImages adds what links an involved image, since that decides its place in the load order. Any other
// image would only reveal its name, unless dyld2 has two libraries to order.
func (e *excerpt) chooseImages() {
	kept, libraries := map[*objc.Image]bool{cmp.Or(e.Main, e.Images[0]): true}, 0
	for image := range e.involved {
		kept[image.Container()] = true
		if image != e.Main && !image.Kind.Static() {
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
		holders[image.FileName()]++
	}
	e.names = map[*objc.Image]string{}
	for image := range kept {
		e.names[image] = text.Printable(image.FileName())
		if holders[image.FileName()] > 1 {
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
	byObject := map[*objc.Image]*scene.Image{}
	for _, container := range images {
		for _, object := range container.Objects() {
			if e.names[container] == "" || object.Library != nil && !e.involved[object] && len(written.Images) > 0 {
				continue
			}
			if len(written.Images) == 0 && object.MinOS != 0 {
				written.MinOS = object.MinOS.String()
			}
			byObject[object] = e.image(object)
			written.Images = append(written.Images, byObject[object])
		}
	}
	targets := map[*objc.Category]*dyld.Class{}
	for class := range e.classes {
		for _, category := range slices.Concat(class.Categories, class.DlopenCategories) {
			targets[category] = class
		}
	}
	for object := range e.involved {
		e.fill(byObject[object], object, targets)
	}
	return written
}

func (e *excerpt) image(object *objc.Image) *scene.Image {
	image := &scene.Image{Name: e.names[object.Container()], Member: text.Printable(object.Member)}
	switch {
	case object.Kind.Static():
		image.Kind = scene.Object
		return image
	case object == e.Main:
		image.Links = []scene.Dependency{}
	case e.Main == nil:
		image.Kind = scene.Library
		if object.MinOS != 0 {
			image.MinOS = object.MinOS.String()
		}
	}
	image.Dlopen = slices.Contains(e.Embedded, object)
	if objc.SystemPath(object.InstallName) {
		image.InstallName = text.Printable(object.InstallName)
	}
	for _, edge := range e.Edges[object] {
		if name := e.names[edge.To]; name != "" && e.Main != nil || e.byDepth {
			link := scene.Dependency{Name: cmp.Or(name, portable(edge.Name)), Reexport: edge.Reexport, Upward: edge.Upward, Delayed: edge.Delayed}
			image.Links = append(image.Links, link)
		}
	}
	return image
}

func (e *excerpt) fill(image *scene.Image, object *objc.Image, targets map[*objc.Category]*dyld.Class) {
	classes := slices.DeleteFunc(slices.Concat(object.Classes, object.Stubs), func(def *objc.Class) bool { return !e.classes[e.ClassOf(def)] })
	categories := slices.DeleteFunc(slices.Clone(object.Categories), func(category *objc.Category) bool { return targets[category] == nil })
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
			written.Super, written.Library = new(text.Printable(class.Super.Name)), e.library(class.Super, object)
		} else if !def.Root {
			written.Super = new("")
		}
		written.Swizzles = e.swizzlesOf(&def.Lists)
		image.Classes = append(image.Classes, written)
	}
	for _, category := range categories {
		written := capture.Category(category, targets[category].Name)
		written.Library = e.library(targets[category], object)
		written.Swizzles = e.swizzlesOf(&category.Lists)
		image.Categories = append(image.Categories, written)
	}
}

// library says where a class is, unless its name is enough.
func (e *excerpt) library(class *dyld.Class, from *objc.Image) string {
	sameName := 0
	for other := range e.classes {
		if other.Name == class.Name {
			sameName++
		}
	}
	_, public := class.SDK.Lookup(class.Name)
	switch {
	case class.Def == nil && (sameName > 1 || !public || !class.System):
		return portable(class.Library)
	case class.Def != nil && sameName > 1 && class.Def.Image != from:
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
