package playground

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"catscan/core"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/scene"
	"catscan/core/text"
	"catscan/core/ui/view"
)

// Item is something that can be edited.
type Item struct {
	// At is the item's place, for an Edit. Key stays the same when the item moves.
	At   string `json:"at"`
	Key  string `json:"key"`
	Name string `json:"name"`
}

// Image is an image as the editor shows it.
type Image struct {
	Item
	// Role is a kind of scene.Image, or "dlopen".
	Role   string `json:"role"`
	Member string `json:"member,omitempty"`
	// Merged is also set where the lists are written as a linker merged them.
	Merged     bool     `json:"merged"`
	Classes    []Holder `json:"classes"`
	Categories []Holder `json:"categories"`
}

// Holder is a class or a category.
type Holder struct {
	Item
	// Base is the superclass, or the category's class. Class is the key of the class to draw for it.
	Base  string `json:"base"`
	Class string `json:"class"`
	// Detail tells a category from another of the same name in its image.
	Detail string `json:"detail,omitempty"`
	Load   bool   `json:"load"`
	// Realized is as the runtime has it. Forced is set where a +load or a subclass leaves no choice.
	Realized bool     `json:"realized"`
	Forced   bool     `json:"forced"`
	Members  []Member `json:"members"`
}

// Member is a method, a property, a protocol or a swizzle, whose Name is a line of source.
type Member struct {
	Item
	// Owner is the category that wrote a method of a merged list.
	Owner string `json:"owner,omitempty"`
}

// launchedScene is a scene with its process.
type launchedScene struct {
	*dyld.Process
	scene *scene.Scene
	view  *view.View
	// defined holds the classes by their image's name and their own.
	defined map[[2]string]*dyld.Class
	owners  attach.Owners
	// keys counts the uses of each Item.Key, to number the repeats.
	keys map[string]int
}

func launch(s *scene.Scene) (*launchedScene, error) {
	scan, err := core.OpenScene(s)
	if err != nil {
		return nil, err
	}
	l := &launchedScene{
		Process: scan.Results[0].Process, scene: s, view: view.New(scan).View("", text.English),
		defined: map[[2]string]*dyld.Class{}, owners: attach.Owners{}, keys: map[string]int{},
	}
	for _, class := range l.Classes {
		if class.Def != nil {
			l.defined[[2]string{class.Def.Image.Path, class.Name}] = class
		}
	}
	for _, image := range l.Images {
		maps.Copy(l.owners, image.Owners)
	}
	return l, nil
}

// classAt gives the class that a holder is, or extends.
func (l *launchedScene) classAt(at place) *dyld.Class {
	image := l.scene.Images[at.image]
	if at.list == classes {
		return l.defined[[2]string{image.Name, image.Classes[at.holder].Name}]
	}
	category := image.Categories[at.holder]
	return cmp.Or(l.defined[[2]string{cmp.Or(category.Library, image.Name), category.Class}], l.Find(category.Class))
}

func (l *launchedScene) item(at place, key, name string) Item {
	l.keys[key]++
	return Item{At: at.String(), Key: key + "#" + strconv.Itoa(l.keys[key]), Name: text.Printable(name)}
}

func (l *launchedScene) outline() []Image {
	merged := l.mergedClasses()
	var images []Image
	for index, from := range l.scene.Images {
		image := Image{
			Item: l.item(imageAt(index), "image "+from.Name, from.Name), Role: l.scene.KindOf(index), Member: text.Printable(from.Member),
			Merged: from.Merged || len(merged[from.Name]) > 0, Classes: []Holder{}, Categories: []Holder{},
		}
		if slices.ContainsFunc(l.Embedded, func(embedded *objc.Image) bool { return embedded.Path == from.Name }) {
			image.Role = "dlopen"
		}
		for i, class := range from.Classes {
			at := holderAt(index, classes, i)
			holder := l.holder(at, &class.Body, class.Name, class.SuperName(), "class "+class.Name)
			holder.Realized = class.Realized || l.classAt(at).Realized
			holder.Forced = holder.Realized && (holder.Load || !class.Realized)
			image.Classes = append(image.Classes, holder)
		}
		marked := namesakes(from)
		for i, category := range from.Categories {
			key, detail := objc.CategoryName(category.Class, category.Name), ""
			if marked[category] {
				detail = namesakeDetail(category, i)
			}
			holder := l.holder(holderAt(index, categories, i), &category.Body, category.Name, category.Class, key+detail)
			holder.Detail = detail
			image.Categories = append(image.Categories, holder)
		}
		images = append(images, image)
	}
	return images
}

func (l *launchedScene) holder(at place, body *scene.Body, name, base, key string) Holder {
	holder := Holder{
		Item: l.item(at, key, name), Base: text.Printable(base), Class: l.view.ClassKey(l.classAt(at)),
		Load: body.HasLoad(), Members: []Member{},
	}
	for members, lines := range memberLines(body) {
		for i, line := range lines {
			at.memberList, at.member = members, i
			member := Member{Item: l.item(at, holder.Key+line, line)}
			if members == methods && body.Methods[i].Owner != nil {
				member.Owner = text.Printable(*body.Methods[i].Owner)
			}
			holder.Members = append(holder.Members, member)
		}
	}
	return holder
}
