package playground

import (
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/scene"
)

// unmerged is a class as it is, and as it was before linking.
type unmerged struct{ before, after *dyld.Class }

// cut gives, by the name of each image that has merged lists, the classes that they belong to.
func (l *launched) cut() map[string][]unmerged {
	cut := map[string][]unmerged{}
	for _, class := range l.Classes {
		apart := l.owners.Unmerge(class, l.Images)
		if apart == class {
			continue
		}
		whole, images := map[*objc.Category]bool{}, map[string]bool{}
		for _, category := range class.Categories {
			whole[category] = true
		}
		for _, category := range apart.Categories {
			if name := category.Image.Path; !whole[category] && !images[name] {
				images[name], cut[name] = true, append(cut[name], unmerged{before: apart, after: class})
			}
		}
	}
	return cut
}

// cutApart makes categories again of what an image's lists hold as merged, as far as the owners tell.
func (e *editor) cutApart(index int) error {
	l, err := launch(e.Scene)
	if err != nil {
		return err
	}
	image := e.Images[index]
	capture, cut := scene.Capture{Owners: l.owners, Stripped: image.Stripped}, l.cut()[image.Name]
	var kept, added []*scene.Category
	libraries := map[*dyld.Class]string{}
	for i, category := range image.Categories {
		class := l.classAt(holderAt(index, categories, i))
		if libraries[class] = category.Library; !slices.ContainsFunc(cut, func(u unmerged) bool { return u.after == class }) {
			kept = append(kept, category)
		}
	}
	for _, class := range cut {
		for i, written := range image.Classes {
			if l.classAt(holderAt(index, classes, i)) == class.after {
				written.Body = capture.Body(&class.before.Def.Lists, "")
			}
		}
		for _, category := range class.before.Categories {
			if category.Image.Path == image.Name {
				written := capture.Category(category, class.after.Name)
				written.Library, added = libraries[class.after], append(added, written)
			}
		}
	}
	image.Categories = slices.Concat(kept, added)
	return nil
}
