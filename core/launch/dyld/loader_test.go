package dyld_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/launch/dyld"
	"catscan/core/launch/plan"
	"catscan/core/objc"
)

// graphOf reads "M:AB B:A": M links A and B, and B links A. Each image is one letter, and M is the executable.
// A link may follow ^ for upward, ~ for delay-init or = for re-export.
func graphOf(links string) (*plan.Graph, map[rune]*objc.Image) {
	graph, images := &plan.Graph{Edges: map[*objc.Image][]plan.Edge{}}, map[rune]*objc.Image{}
	for _, name := range "MABCDE123" {
		images[name] = &objc.Image{Header: objc.Header{Kind: objc.Dylib}, Path: string(name)}
	}
	for entry := range strings.FieldsSeq(links) {
		from, previous := images[rune(entry[0])], ':'
		for _, name := range entry[2:] {
			if to := images[name]; to != nil {
				link := objc.Link{Name: to.Path, Upward: previous == '^', Delayed: previous == '~', Reexport: previous == '='}
				graph.Edges[from] = append(graph.Edges[from], plan.Edge{Link: link, To: to})
			}
			previous = name
		}
	}
	graph.Main = images['M']
	graph.Main.Kind = objc.Executable
	return graph, images
}

func names(images []*objc.Image) (joined string) {
	for _, image := range images {
		joined += image.Path
	}
	return joined
}

// The orders are derived from dyld's source. The fourth and fifth graphs are those of objc4's tests imageorder.m and load-order.m.
func TestLoadAndInitializerOrder(t *testing.T) {
	for _, c := range []struct{ links, dyld2, dyld3, dyld4, initializers string }{
		{"M:AB", "MAB", "MAB", "MAB", "ABM"},
		{"M:AB B:A", "MBA", "MAB", "MAB", "ABM"},
		{"M:AB A:C C:E B:D", "MABCED", "MABCDE", "MABCED", "ECADBM"},
		{"M:321 3:21 2:1", "M321", "M321", "M321", "123M"},
		{"M:321 1:32 2:3", "M123", "M321", "M321", "321M"},
		{"M:AB A:^B", "MAB", "MAB", "MAB", "ABM"},
		{"M:A A:^B B:A", "MBA", "MAB", "MAB", "AMB"},
	} {
		graph, _ := graphOf(c.links)
		for loader, want := range map[dyld.Loader]string{dyld.Dyld2: c.dyld2, dyld.Dyld3: c.dyld3, dyld.Dyld4: c.dyld4} {
			process := dyld.New(graph, loader)
			assert.Equal(t, want, names(process.Launched()), "%s under %s", c.links, loader)
			assert.Equal(t, c.initializers, names(process.InitOrder()), "%s under %s", c.links, loader)
		}
	}
}

func TestDelayInitLibrariesLoadOnlyIfSomethingElseNeedsThem(t *testing.T) {
	for links, want := range map[string]string{"M:~AB": "MB", "M:~AB A:C": "MB", "M:~AB B:A": "MAB"} {
		graph, _ := graphOf(links)
		assert.Equal(t, want, names(dyld.New(graph, dyld.Dyld4).Launched()), links)
	}
}

// dyld 1378 walks through a delayed image in runInitializersBottomUp, so C starts before B although only B needs it.
func TestInitializersPassThroughADelayedImage(t *testing.T) {
	graph, _ := graphOf("M:~ADB A:C B:C")
	assert.Equal(t, "CDBM", names(dyld.New(graph, dyld.Dyld4).InitOrder()))
}

// See dyld 1378's partitionDelayLoads. Its addDynamicReference records nothing while the images of a launch are bound.
func TestWhatCannotBeDelayed(t *testing.T) {
	graph, images := graphOf("M:~AB A:C")
	images['A'].Interposes = true
	assert.Equal(t, "MABC", names(dyld.New(graph, dyld.Dyld4).Launched()), "a library that interposes")

	graph, images = graphOf("M:~AB~D A:C")
	define(images['A'], "Cart")
	extend(images['B'], objc.ClassRef{Name: "Cart"})
	assert.Equal(t, "MB", names(dyld.New(graph, dyld.Dyld4).Launched()), "but not the target of a flat bind")
}

func TestDependsOnAnswersInAnyOrder(t *testing.T) {
	graph, images := graphOf("M:AB A:C C:D^E D:A")
	process := dyld.New(graph, dyld.Dyld2)
	for _, name := range "CBDEAC" {
		assert.Equal(t, strings.ContainsRune("ACD", name), process.DependsOn(images['A'], images[name]), "%c", name)
	}
}

func TestPossibleLoaders(t *testing.T) {
	for _, c := range []struct {
		platform     objc.Platform
		major, minor int
		want         []dyld.Loader
	}{
		{objc.IOS, 12, 0, []dyld.Loader{dyld.Dyld2, dyld.Dyld3, dyld.Dyld4}},
		{objc.IOS, 13, 0, []dyld.Loader{dyld.Dyld3, dyld.Dyld4}},
		{objc.IOS, 15, 0, []dyld.Loader{dyld.Dyld4}},
		{objc.IOSSimulator, 14, 0, []dyld.Loader{dyld.Dyld2, dyld.Dyld4}},
		{objc.MacOS, 10, 15, []dyld.Loader{dyld.Dyld2, dyld.Dyld4}},
		{objc.MacOS, 12, 0, []dyld.Loader{dyld.Dyld4}},
	} {
		graph, _ := graphOf("")
		graph.Main.Platform, graph.Main.MinOS = c.platform, objc.NewVersion(c.major, c.minor)
		assert.Equal(t, c.want, dyld.New(graph, dyld.Dyld4).PossibleLoaders(), "%s %d.%d", c.platform, c.major, c.minor)
	}
}
