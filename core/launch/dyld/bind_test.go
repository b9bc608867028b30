package dyld_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/launch/dyld"
	"catscan/core/launch/plan"
	"catscan/core/objc"
)

func define(image *objc.Image, name string) *objc.Class {
	class := &objc.Class{Name: name, Image: image}
	image.Classes = append(image.Classes, class)
	return class
}

func extend(image *objc.Image, class objc.ClassRef) *objc.Category {
	category := &objc.Category{Name: image.Path, Image: image, Class: class}
	image.Categories = append(image.Categories, category)
	return category
}

func TestACategoryAttachesToTheCopyThatItsBindNames(t *testing.T) {
	for library, definer := range map[string]rune{"A": 'A', "B": 'B', "C": 'D' /* re-exported */, "": 'A' /* flat: first loaded */} {
		graph, images := graphOf("M:ABC C:=D")
		copies := map[rune]*objc.Class{}
		for _, name := range "ABD" {
			copies[name] = define(images[name], "Cart")
		}
		extend(graph.Main, objc.ClassRef{Name: "Cart", Library: library})
		process := dyld.New(graph, dyld.Dyld4)
		for name, def := range copies {
			assert.Equal(t, name == definer, len(process.ClassOf(def).Categories) == 1, "bound to %q, the copy in %c", library, name)
		}
	}
}

func TestBindsToAClassThatWasNotGiven(t *testing.T) {
	const appKit = "/System/Library/Frameworks/AppKit.framework/AppKit"
	for _, c := range []struct {
		first, second string
		same, system  bool
	}{
		{"C", "Inner", true, false},
		{"C", "Beside", true, false},
		{"C", "Other", false, false},
		{"C", appKit, true, true},
		{"Inner", "Other", false, false},
		{"", "Inner", true, false},
		{"", appKit, true, true},
		{appKit, "/usr/lib/libMoved.dylib", true, true},
	} {
		for _, libraries := range [][]string{{c.first, c.second}, {c.second, c.first}} {
			graph, images := graphOf("M:C")
			for _, name := range []string{"Inner", "Beside", appKit} { // C is an umbrella over these
				graph.Edges[images['C']] = append(graph.Edges[images['C']], plan.Edge{Link: objc.Link{Name: name, Reexport: true}})
			}
			for _, library := range libraries {
				extend(graph.Main, objc.ClassRef{Name: "Private", Library: library})
			}
			class := dyld.New(graph, dyld.Dyld4).Find("Private")
			assert.Equal(t, c.same, len(class.Categories) == 2, "%q", libraries)
			assert.Equal(t, c.system, class.System, "%q", libraries)
		}
	}
}

func TestTheRuntimeReadsImagesLastToFirst(t *testing.T) {
	graph, images := graphOf("M:AB")
	graph.Embedded = []*objc.Image{images['C']}
	view := objc.ClassRef{Name: "UIView", Library: "/System/Library/Frameworks/UIKit.framework/UIKit"}
	m, a, b, c := extend(images['M'], view), extend(images['A'], view), extend(images['B'], view), extend(images['C'], view)
	define(images['M'], "Cart")
	define(images['B'], "Cart")
	process := dyld.New(graph, dyld.Dyld4)
	assert.Equal(t, []*objc.Category{b, a, m}, process.Find("UIView").Categories)
	assert.Equal(t, []*objc.Category{c}, process.Find("UIView").DlopenCategories)
	assert.Equal(t, "B", process.Find("Cart").Def.Image.Path, "the first copy to be registered keeps the name")

	reordered := process.WithImages([]*objc.Image{images['M'], images['B'], images['A']})
	assert.Equal(t, []*objc.Category{a, b, m}, reordered[process.Find("UIView")].Categories)
}

func TestLoadRealizesSuperclassesButNotSubclasses(t *testing.T) {
	graph, _ := graphOf("")
	animal, dog, puppy := define(graph.Main, "Animal"), define(graph.Main, "Dog"), define(graph.Main, "Puppy")
	dog.Super.Local, puppy.Super.Local, graph.Main.NonLazyClasses = animal, dog, []*objc.Class{dog}
	process := dyld.New(graph, dyld.Dyld4)
	for name, want := range map[string]bool{"Animal": true, "Dog": true, "Puppy": false} {
		assert.Equal(t, want, process.Find(name).Realized, name)
	}
}

func TestASuperclassCycleIsCutAndReported(t *testing.T) {
	graph, _ := graphOf("")
	egg, hen := define(graph.Main, "Egg"), define(graph.Main, "Hen")
	egg.Super.Local, hen.Super.Local = hen, egg
	process := dyld.New(graph, dyld.Dyld4)
	require.Len(t, process.Problems, 1)
	assert.NotEqual(t, process.Find("Egg").Super == nil, process.Find("Hen").Super == nil)
}
