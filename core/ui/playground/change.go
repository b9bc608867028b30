package playground

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catscan/core/objc"
	"catscan/core/scene"
	"catscan/core/text"
)

// add adds an image, a class, a category on the class that value names, or the member that value declares.
func (e *editor) add(at place, what, value string) error {
	image := e.Images[at.image]
	switch {
	case what == "image":
		name := unusedName("Kit", e.hasImage)
		if main := e.Images[0]; e.KindOf(0) == scene.Executable && main.Links != nil {
			main.Links = append(main.Links, scene.Dependency{Name: name})
		}
		e.touched, e.Images = imageAt(len(e.Images)), append(e.Images, &scene.Image{Name: name})
	case what == "class":
		name := unusedName("MyClass", func(name string) bool { return e.definingImage(name, "", image) != nil })
		e.touched, image.Classes = holderAt(at.image, classes, len(image.Classes)), append(image.Classes, &scene.Class{Name: name})
	case what == "category":
		class, _, _ := strings.Cut(value, "#") // the key of a second class with one name ends in a number
		class = cmp.Or(class, scene.RootClass)
		name := unusedName("Extra", func(name string) bool {
			return slices.ContainsFunc(e.Images, func(image *scene.Image) bool {
				return slices.ContainsFunc(image.Categories, func(c *scene.Category) bool { return c.Class == class && c.Name == name })
			})
		})
		added := &scene.Category{Class: class, Name: name, Library: e.libraryOf(class)}
		e.touched, image.Categories = holderAt(at.image, categories, len(image.Categories)), append(image.Categories, added)
	case at.holder >= 0:
		return e.declareAll(holderAt(at.image, at.list, at.holder), value)
	default:
		return errStale
	}
	return nil
}

func unusedName(stem string, taken func(string) bool) string {
	name := stem
	for n := 2; taken(name); n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}

func (e *editor) hasImage(name string) bool {
	return slices.ContainsFunc(e.Images, func(image *scene.Image) bool { return image.Name == name })
}

// definingImage returns the image that defines the class which a reference from an image means, or nil.
func (e *editor) definingImage(class, library string, from *scene.Image) *scene.Image {
	for _, image := range slices.Concat([]*scene.Image{from}, e.Images) {
		if (library == "" || library == image.Name) && slices.ContainsFunc(image.Classes, func(c *scene.Class) bool { return c.Name == class }) {
			return image
		}
	}
	return nil
}

// libraryOf returns the library outside the scene to which other categories bind a class, or "".
func (e *editor) libraryOf(class string) string {
	for _, image := range e.Images {
		for _, category := range image.Categories {
			if category.Class == class && category.Library != "" && !e.hasImage(category.Library) {
				return category.Library
			}
		}
	}
	return ""
}

// visitClassRefs visits each superclass, each category's class, and each class that a swizzle names. visit may change what it is given.
func (e *editor) visitClassRefs(visit func(from *scene.Image, class, library *string)) {
	for _, image := range e.Images {
		for _, class := range image.Classes {
			if class.Super != nil {
				visit(image, class.Super, &class.Library)
			}
		}
		for _, category := range image.Categories {
			visit(image, &category.Class, &category.Library)
		}
		for _, body := range image.Bodies() {
			for i := range body.Swizzles {
				visit(image, &body.Swizzles[i].Class, new(""))
				visit(image, &body.Swizzles[i].WithClass, new(""))
			}
		}
	}
}

func (e *editor) set(at place, field, value string) error {
	image, value := e.Images[at.image], strings.TrimSpace(value)
	switch {
	case at.member >= 0:
		return e.declare(at, value)
	case at.holder < 0:
		e.renameImage(image, value)
	case at.list == classes && field == "super" && value == "":
		class := image.Classes[at.holder]
		class.Super, class.Library, class.Root = nil, "", true
	case !scene.IsIdentifier(value):
		return text.New("edit.badName", "name", text.Clip(value))
	case at.list == categories && field == "class":
		image.Categories[at.holder].Class, image.Categories[at.holder].Library = value, e.libraryOf(value)
	case at.list == categories:
		image.Categories[at.holder].Name = value
	case field == "super":
		class := image.Classes[at.holder]
		class.Super, class.Library, class.Root = &value, e.libraryOf(value), false
	default:
		class := image.Classes[at.holder]
		e.visitClassRefs(func(from *scene.Image, name, library *string) {
			if *name == class.Name && e.definingImage(*name, *library, from) == image {
				*name = value
			}
		})
		class.Name, class.RuntimeName = value, ""
	}
	return nil
}

func (e *editor) renameImage(image *scene.Image, name string) {
	e.visitClassRefs(func(_ *scene.Image, _, library *string) {
		if *library == image.Name {
			*library = name
		}
	})
	for _, other := range e.Images {
		for i := range other.Links {
			if other.Links[i].Name == image.Name {
				other.Links[i].Name = name
			}
		}
	}
	image.Name = name
}

func (e *editor) toggle(at place, field string, on bool) error {
	image := e.Images[at.image]
	switch {
	case field == "merged":
		image.Merged = on
		if !on {
			return e.unmergeImage(at.image)
		}
	case at.holder < 0:
		return errStale
	case field == "realized" && at.list == classes:
		image.Classes[at.holder].Realized = on
	case on:
		addLoad(e.body(at))
	default:
		e.body(at).Methods = slices.DeleteFunc(e.body(at).Methods, func(m scene.Method) bool { return m.IsLoad() })
	}
	return nil
}

// addLoad gives a body a +load, unless it has one.
func addLoad(body *scene.Body) {
	if !body.HasLoad() {
		body.Methods = append(body.Methods, scene.Method{Name: objc.Meta.Sign() + objc.LoadSelector})
	}
}

func (e *editor) remove(at place) error {
	image := e.Images[at.image]
	switch {
	case at.member >= 0:
		e.removeMember(at)
		e.touched = holderAt(at.image, at.list, at.holder)
	case at.list == classes:
		e.touched, image.Classes = imageAt(at.image), slices.Delete(image.Classes, at.holder, at.holder+1)
	case at.list == categories:
		e.touched, image.Categories = imageAt(at.image), slices.Delete(image.Categories, at.holder, at.holder+1)
	case e.KindOf(at.image) == scene.Executable:
		return errStale
	default:
		e.pinKinds()
		e.touched, e.Images = imageAt(max(at.image-1, 0)), slices.Delete(e.Images, at.image, at.image+1)
		for _, other := range e.Images {
			other.Links = slices.DeleteFunc(other.Links, func(link scene.Dependency) bool { return link.Name == image.Name })
		}
	}
	return nil
}

// pinKinds keeps a library from becoming the executable by coming first.
func (e *editor) pinKinds() {
	if e.KindOf(0) != scene.Executable {
		for index, image := range e.Images {
			image.Kind = e.KindOf(index)
		}
	}
}
