package playground

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/scene"
)

// mergedClass is a class as it was before the linker merged its categories, and as it is now.
type mergedClass struct{ unmerged, linked *dyld.Class }

// mergedClasses lists the classes that have merged lists, by the name of the image that holds those lists.
func (l *launchedScene) mergedClasses() map[string][]mergedClass {
	merged := map[string][]mergedClass{}
	for _, class := range l.Classes {
		unmerged := attach.NewUnmerger(l.owners).Unmerge(class, l.Images)
		if unmerged == class {
			continue
		}
		intact, images := map[*objc.Category]bool{}, map[string]bool{}
		for _, category := range class.Categories {
			intact[category] = true
		}
		for _, category := range unmerged.Categories {
			if name := category.Image.Path; !intact[category] && !images[name] {
				images[name], merged[name] = true, append(merged[name], mergedClass{unmerged: unmerged, linked: class})
			}
		}
	}
	return merged
}

// unmergeImage splits an image's merged lists back into categories, as far as the methods' owners are known.
func (e *editor) unmergeImage(index int) error {
	l, err := launch(e.Scene)
	if err != nil {
		return err
	}
	image := e.Images[index]
	capture, merged := scene.Capture{Owners: l.owners, Stripped: image.Stripped}, l.mergedClasses()[image.Name]
	var kept, added []*scene.Category
	libraries, swizzlesOf := map[*dyld.Class]string{}, swizzlesByOwner{}
	for i, category := range image.Categories {
		class := l.classAt(holderAt(index, categories, i))
		libraries[class] = category.Library
		if !slices.ContainsFunc(merged, func(u mergedClass) bool { return u.linked == class }) {
			kept = append(kept, category)
		} else {
			swizzlesOf.add(class.Name, category.Name, &category.Body)
		}
	}
	for _, class := range merged {
		for i, written := range image.Classes {
			if l.classAt(holderAt(index, classes, i)) == class.linked {
				swizzlesOf.add(written.Name, "", &written.Body)
				written.Body = capture.Body(&class.unmerged.Def.Lists, "")
				written.Swizzles = swizzlesOf.take(written.Name, "")
			}
		}
		for _, category := range class.unmerged.Categories {
			if category.Image.Path == image.Name {
				written := capture.Category(category, class.linked.Name)
				written.Swizzles = swizzlesOf.take(class.linked.Name, category.Name)
				written.Library, added = libraries[class.linked], append(added, written)
			}
		}
	}
	image.Categories = slices.Concat(kept, added)
	return nil
}
