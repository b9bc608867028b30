package attach

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// merged makes a list from entries such as V2:whoami. The owner ? is unknown,
// and an empty one is the class. code gives each owner's address.
func merged(owners Owners, code map[string]uint64, entries string) objc.Lists {
	list := &objc.MethodList{}
	for i, entry := range strings.Fields(entries) {
		owner, selector, _ := strings.Cut(entry, ":")
		list.Methods = append(list.Methods, objc.Method{Selector: selector, IMP: code[owner] + uint64(i)})
		owners[list] = append(owners[list], objc.Owner{Known: owner != "?", Category: strings.Trim(owner, "?")})
	}
	return objc.Lists{Methods: [2]*objc.MethodList{list}}
}

func TestUnmerge(t *testing.T) {
	linked := map[string]uint64{"": 100, "A": 200, "B": 300, "C": 400}
	for name, c := range map[string]struct {
		own        string
		categories []string
		code       map[string]uint64
		want       string
		upset      bool
	}{
		"ld64":                  {own: "B:x A:x :x", want: "A B"},
		"lld":                   {own: "A:x B:x :x", want: "A B", upset: true},
		"around a +load":        {own: ":x", categories: []string{"A=C:x A:x", "B=B:x"}, want: "A B C", upset: true},
		"under another's name":  {own: ":x", categories: []string{"A=B:x"}, want: "B"},
		"linked twice":          {own: "A:x A:y A:x A:y :z", want: "A A", upset: true},
		"an order file":         {own: "C:x B:x A:x", code: map[string]uint64{"A": 300, "B": 100, "C": 400}, want: "A B C"},
		"stripped":              {own: "?:x ?:x", categories: []string{"A=?:y ?:y"}, want: "A"},
		"a Swift extension":     {own: ":x", categories: []string{"A1=A:x"}, want: "A1"},
		"an entry with no name": {own: "B:x ?:y :x", want: "B"},
	} {
		if c.code == nil {
			c.code = linked
		}
		owners, image := Owners{}, &objc.Image{}
		class := &dyld.Class{Def: &objc.Class{Image: image, Lists: merged(owners, c.code, c.own)}}
		for _, category := range c.categories {
			holder, entries, _ := strings.Cut(category, "=")
			class.Categories = append(class.Categories, &objc.Category{Name: holder, Image: image, Lists: merged(owners, c.code, entries)})
		}
		unmerged := NewUnmerger(owners).Unmerge(class, []*objc.Image{image})
		var names []string
		for _, category := range unmerged.Categories {
			names = append(names, category.Name)
		}
		assert.Equal(t, c.want, strings.Join(names, " "), name)
		assert.Equal(t, c.upset, len(ChangedWinners(class, unmerged, objc.Instance)) > 0, name)
		assert.ElementsMatch(t, allMethods(class), allMethods(unmerged), name)
	}
}

func allMethods(class *dyld.Class) (methods []objc.Method) {
	for _, list := range SearchOrder(class, objc.Instance) {
		methods = append(methods, list.Methods...)
	}
	return methods
}

func TestAnUnmergedCategoryTakesItsImagesPlace(t *testing.T) {
	owners, app, framework, dependency := Owners{}, &objc.Image{}, &objc.Image{}, &objc.Image{}
	class := &dyld.Class{
		Def: &objc.Class{Image: framework, Lists: merged(owners, nil, "Own:x :x")},
		Categories: []*objc.Category{
			{Name: "Dependency", Image: dependency, Lists: merged(owners, nil, "Dependency:x")},
			{Name: "App", Image: app, Lists: merged(owners, nil, "App:y")},
		},
	}
	unmerged := NewUnmerger(owners).Unmerge(class, []*objc.Image{app, framework, dependency})
	assert.Equal(t, "Own", unmerged.Categories[1].Name)
	assert.Equal(t, "Own", ChangedWinners(class, unmerged, objc.Instance)[0].Now.List.Name())
}
