package e2e

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/internal/fixture"
)

var loaders = []string{"dyld2", "dyld3", "dyld4"}

// graph builds the app M from images such as "B>A,C", lowest first. Each defines -[UIView xx_go] and +load.
func graph(minOS string, images ...string) string {
	program := "target arm64 ios " + minOS + "; FRAMEWORKS=M.app/Frameworks\n"
	for _, image := range images {
		name, links, _ := strings.Cut(image, ">")
		product := "framework"
		if name == "M" {
			product = "app"
		}
		program += fmt.Sprintf("%[1]s.o: UIView(%[1]s) -xx_go +(void)load\n%s %[1]s %[1]s.o", name, product)
		for _, link := range strings.FieldsFunc(links, func(r rune) bool { return r == ',' }) {
			kind, library, found := strings.Cut(link, ":")
			if !found {
				kind, library = "", link
			}
			program += " -" + strings.TrimPrefix(kind+"_framework ", "_") + library
		}
		program += "\n"
	}
	return program
}

// orders gives the process's images, the definitions of -xx_go and the calls of +load, each as "M A B".
func orders(t *testing.T, p process) (images, definitions, loads string) {
	var names []string
	for _, image := range p.Images {
		names = append(names, path.Base(image.Path))
	}
	var owners []string
	for _, d := range p.find(t, "collision", "-[UIView xx_go]").Definitions {
		owners = append(owners, d.owner())
	}
	loads = strings.NewReplacer("+[UIView(", "", ") load]", "").Replace(strings.Join(p.Loads, " "))
	return strings.Join(names, " "), strings.Join(owners, " "), loads
}

// The orders follow from dyld's source: by depth in dyld2, breadth first in dyld3, and a hybrid in dyld4.
func TestLoaderOrder(t *testing.T) {
	t.Parallel()
	for _, row := range []struct{ graph, dyld2, dyld3, dyld4, loads string }{
		{"A B M>A,B", "M A B", "M A B", "M A B", "A B M"},
		{"A B>A M>A,B", "M B A", "M A B", "M A B", "A B M"},
		{"E D C>E A>C B>D M>A,B", "M A B C E D", "M A B C D E", "M A B C E D", "E C A D B M"},
		{"L1 L2>L1 L3>L2,L1 M>L3,L2,L1", "M L3 L2 L1", "M L3 L2 L1", "M L3 L2 L1", "L1 L2 L3 M"},
		{"L3 L2>L3 L1>L3,L2 M>L3,L2,L1", "M L1 L2 L3", "M L3 L2 L1", "M L3 L2 L1", "L3 L2 L1 M"},
		{"A B M>weak:A,B", "M A B", "M A B", "M A B", "A B M"},
		{"C A>reexport:C B M>A,B", "M A B C", "M A B C", "M A B C", "C A B M"},
		// An upward link loads its target, adds no depth, and initializes it later.
		{"B A>upward:B M>A,B", "M A B", "M A B", "M A B", "A B M"},
		{"C A>upward:C B>C D M>A,D,B", "M B A D C", "M A D B C", "M A D B C", "A D C B M"},
	} {
		t.Run(row.graph, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, graph("12.0", strings.Fields(row.graph)...))
			for i, want := range []string{row.dyld2, row.dyld3, row.dyld4} {
				p := scan(t, dir, "--loader "+loaders[i]+" M.app").only(t)
				images, definitions, loads := orders(t, p)
				assert.Equal(t, []string{loaders[i], want, want, row.loads}, []string{p.Loader, images, definitions, loads})
			}
			assert.Equal(t, "dyld4", scan(t, dir, "M.app").only(t).Loader)
		})
	}
}

func TestCertainty(t *testing.T) {
	const collision = "warning collision -[UIView xx_go] "
	two := func(target, b, links string) string {
		return "target " + target + twoCategories + "framework Base; framework A A.o; framework B B.o " + b + "; app App " + links
	}
	const ab, ba = "-framework A -framework B", "-framework B -framework A"
	play(t, []scenario{{
		name: "siblings with the same dependencies", program: two("arm64 ios 12.0", "", ab),
		findings: collision + "load-order: A@A B@B",
	}, {
		name: "siblings with other dependencies, which dyld2 may order by depth", program: two("arm64 ios 12.0", "-framework Base", ab),
		findings: collision + "depends: A@A B@B", says: "dyld2",
	}, {
		name: "dyld2 prefers the dependent", program: two("arm64 ios 12.0", "-framework A", ab),
		findings: collision + "depends: A@A B@B", says: "dyld2",
	}, {
		name: "as it does when chosen", program: two("arm64 ios 12.0", "-framework A", ab), args: "--loader dyld2 App.app",
		findings: collision + "depends: B@B A@A", says: "dyld3",
	}, {
		name: "all agree on a dependent that is linked first", program: two("arm64 ios 12.0", "-framework A", ba),
		findings: collision + "load-order: B@B A@A",
	}, {
		name: "iOS 15 has only dyld4", program: two("arm64 ios 15.0", "-framework A", ab),
		findings: collision + "load-order: A@A B@B",
	}, {
		name: "macOS 11 has dyld2", program: two("x86_64 macos 11.0", "-framework A", ab),
		findings: collision + "depends: A@A B@B",
	}, {
		name: "macOS 12 has only dyld4", program: two("x86_64 macos 12.0", "-framework A", ab),
		findings: collision + "load-order: A@A B@B",
	}, {
		name: "dyld3 and dyld4 disagree",
		program: "target arm64 ios 13.0" + twoCategories + `framework E A.o; framework D B.o
			framework C -framework E; framework A -framework C; framework B -framework D; app App ` + ab,
		findings: collision + "depends: A@E B@D", says: "dyld3",
	}, {
		name:     "the executable wins under every loader",
		program:  "target arm64 ios 12.0" + twoCategories + "framework Base; framework F B.o -framework Base; app App A.o -framework F",
		findings: collision + "load-order: A@App B@F",
	}, {
		name: "without an executable the order is assumed", program: two("arm64 ios 16.0", "", ab), args: "App.app/Frameworks/B.framework App.app/Frameworks/A.framework",
		findings: collision + "depends: B@B A@A", layout: "(libraries) arm64: B A",
	}})
}

func TestFindingImages(t *testing.T) {
	const found = "warning collision -[UIView xx_go] load-order: A@App B@libB.dylib"
	library := func(at, installName string) string {
		return twoCategories + "link " + at + " -dylib -install_name " + installName + " B.o\n"
	}
	play(t, []scenario{{
		name: "@executable_path", findings: found,
		program: library("App.app/lib/libB.dylib", "@executable_path/lib/libB.dylib") + "app App A.o App.app/lib/libB.dylib",
	}, {
		name: "@loader_path", findings: found,
		program: library("App.app/Frameworks/F.framework/libB.dylib", "@loader_path/libB.dylib") +
			"framework F App.app/Frameworks/F.framework/libB.dylib; app App A.o -framework F",
	}, {
		name: "the first @rpath that has it", findings: found, says: "a/libB.dylib: never loaded",
		program: library("App.app/z/libB.dylib", "@rpath/libB.dylib") + `Other.o: UIView(Other) -xx_other
			dylib App.app/a/libB.dylib Other.o
			exe App.app/App A.o App.app/z/libB.dylib -rpath @executable_path/none -rpath @executable_path/z -rpath @executable_path/a`,
	}, {
		name: "by install name, where no path leads to it", findings: "warning collision -[UIView xx_go] load-order: A@App B@renamed",
		program: library("elsewhere/renamed", "/opt/lib/libB.dylib") + "app App A.o elsewhere/renamed", args: "App.app elsewhere",
	}, {
		name:    "a file means that file alone",
		program: twoCategories + "framework F B.o; app App A.o -framework F", args: "App.app/App",
		layout: "App arm64: App missing:F", says: "F.framework",
	}, {
		name:    "a weak link that was not given",
		program: twoCategories + "framework F B.o; app App A.o -weak_framework F; rm -r App.app/Frameworks",
		layout:  "App arm64: App missing:F",
	}, {
		name: "a category binds through a re-export",
		program: `Cart.o: Cart -total
			A.o: Cart(A) -total
			framework Inner Cart.o; framework Twin Cart.o; framework Outer -reexport_framework Inner
			app App A.o -framework Outer -framework Twin`,
		findings: "warning collision -[Cart total] certain: A@App class@Inner\nwarning duplicate-class Cart",
	}, {
		name: "categories on a class whose image is missing",
		program: `Cart.o: Cart -total
			A.o: Cart(A) -total; Cart(B) -total
			framework F Cart.o; app App A.o -framework F; rm -r App.app/Frameworks`,
		findings: "warning collision -[Cart total] certain: B A", layout: "App arm64: App missing:F",
	}, {
		name: "images that link each other",
		program: twoCategories + `framework A A.o; framework B B.o -framework A; framework A A.o -framework B
			app App -framework A`,
		findings: "warning collision -[UIView xx_go] load-order: A@A B@B", layout: "App arm64: App A B",
	}})
}

func TestLoadOrder(t *testing.T) {
	play(t, []scenario{{
		name: "superclasses, then classes, then categories",
		program: `A.o: Box(A) +(void)load; Cart(A) +(void)load
			Box.o: Box:Cart +(void)load; Plain:Cart
			Cart.o: Cart +(void)load
			app App A.o Box.o Cart.o`,
		loads: "+[Cart load]\n+[Box load]\n+[Box(A) load]\n+[Cart(A) load]",
	}, {
		name: "a merged +load is named by the list that holds it",
		program: `A.o: UIView(A) +(void)load; Cart; Cart(B) +(void)load
			app App A.o`,
		loads: "+[Cart load]\n+[UIView(A) load]",
	}, {
		name: "a category in a framework runs before its class in the app",
		program: `Cart.o: Cart +(void)load
			A.o: Cart(A) +(void)load
			framework F A.o -undefined dynamic_lookup; app App Cart.o -framework F`,
		loads: "+[Cart(A) load]\n+[Cart load]",
	}, {
		name: "a subclass brings its superclass forward from another image",
		program: `Cart.o: First +(void)load; Cart +(void)load
			Box.o: Box:Cart +(void)load
			framework F Box.o -undefined dynamic_lookup; app App Cart.o -framework F`,
		loads: "+[Cart load]\n+[Box load]\n+[First load]",
	}, {
		name: "each copy of a class runs its own, and an unloaded image none",
		program: `Cart.o: Cart +(void)load
			Box.o: Box +(void)load
			framework F Cart.o; framework Unlinked Box.o; app App Cart.o -framework F`,
		findings: "warning duplicate-class Cart", loads: "+[Cart load]\n+[Cart load]",
		also: func(t *testing.T, _ string, r report) {
			assert.False(t, slices.ContainsFunc(r.only(t).Images[2:], func(i image) bool { return i.Loaded }))
		},
	}})
}
