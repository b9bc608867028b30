package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/internal/fixture"
)

// The answers in this file are worked out from the generated program alone: from what
// each linker is measured to do to categories, and from what dyld and objc4 do in their sources.

func TestRandomApps(t *testing.T) {
	t.Parallel()
	seeds := 16
	if *long {
		seeds = 400
	}
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			app := fixture.RandomApp(seed, 2+int(seed%5))
			dir := fixture.Build(t, app.Program())
			for _, loader := range loaders {
				p := scan(t, dir, "--loader "+loader+" App.app").only(t)
				assert.Equal(t, expect(app, loader, withOwner), observed(p, func(d definition) string { return d.owner() + " " + d.Object }), "%s:\n%s", loader, app.Program())
				assert.Equal(t, expectLoads(app.Images[0], map[*fixture.Image]bool{}), p.Loads, loader)
				checkCertainty(t, app, p)
			}
		})
	}
}

func withOwner(o fixture.Object) string {
	if o.Archive != "" {
		return fmt.Sprintf("%s %s(%s.o)", o.Category, o.Archive, o.Name)
	}
	return cmp.Or(o.Category, "class") + " " + o.Name + ".o"
}

func observed(p process, describe func(definition) string) map[string][]string {
	collisions := map[string][]string{}
	for _, f := range p.collisions() {
		for _, d := range f.Definitions {
			collisions[f.subject()] = append(collisions[f.subject()], path.Base(d.Image)+": "+describe(d))
		}
	}
	return collisions
}

// checkCertainty requires "depends" wherever a loader that the minimum OS allows has another winner,
// and forbids it where dyld4 is the only one.
func checkCertainty(t *testing.T, app *fixture.App, p process) {
	allowed := map[string][]string{"12.0": loaders, "14.0": loaders[1:], "16.0": loaders[2:], "17.0": loaders[2:]}[app.MinOS]
	if !slices.Contains(allowed, p.Loader) {
		return
	}
	for _, f := range p.collisions() {
		winners := map[string]bool{}
		for _, loader := range allowed {
			winners[expect(app, loader, withOwner)[f.subject()][0]] = true
		}
		if len(winners) > 1 {
			assert.Equal(t, "depends", f.Certainty, f.String())
		} else if len(allowed) == 1 {
			assert.NotEqual(t, "depends", f.Certainty, f.String())
		}
	}
}

// expect gives each collision's definitions in lookup order.
func expect(app *fixture.App, loader string, describe func(fixture.Object) string) map[string][]string {
	categories, classes := map[string][]string{}, map[string][]string{}
	for _, image := range imageOrder(app.Images[0], loader) {
		add := func(to map[string][]string, list []fixture.Object) {
			for _, object := range list {
				for _, method := range object.Methods {
					name := method[:1] + "[" + object.Class + " " + method[1:] + "]"
					to[name] = append(to[name], image.Name+": "+describe(object))
				}
			}
		}
		own, catlist := linked(image)
		add(classes, own)
		for _, list := range slices.Backward(catlist) {
			add(categories, list)
		}
	}
	for name, definitions := range classes {
		categories[name] = append(categories[name], definitions...)
	}
	maps.DeleteFunc(categories, func(_ string, definitions []string) bool { return len(definitions) < 2 })
	return categories
}

// linked gives the objects whose methods the linker leaves in the class's list, and in each category's.
func linked(image *fixture.Image) (own []fixture.Object, catlist [][]fixture.Object) {
	class := image.Objects[slices.IndexFunc(image.Objects, func(o fixture.Object) bool { return o.Category == "" })]
	loads := 0
	for _, object := range image.Objects {
		if object.Class == class.Class && object.Load {
			loads++
		}
	}
	ld64 := image.Linker.Name == "ld64"
	join := func(list []fixture.Object, object fixture.Object) []fixture.Object {
		if ld64 {
			return slices.Insert(list, 0, object)
		}
		return append(list, object)
	}
	for _, object := range image.Objects {
		local := object.Class == class.Class
		earlier := slices.IndexFunc(catlist, func(list []fixture.Object) bool { return list[0].Class == object.Class && !list[0].Load })
		switch {
		case object.Category == "":
		case image.Linker.Merges && local && (ld64 && loads < 2 || !ld64 && !object.Load):
			own = join(own, object)
		case image.Linker.Merges && !object.Load && earlier >= 0:
			catlist[earlier] = join(catlist[earlier], object)
		default:
			catlist = append(catlist, []fixture.Object{object})
		}
	}
	if !ld64 { // lld makes a new category, after all the others
		slices.SortStableFunc(catlist, func(a, b []fixture.Object) int { return min(len(a), 2) - min(len(b), 2) })
	}
	return append(own, class), catlist
}

func imageOrder(main *fixture.Image, loader string) []*fixture.Image {
	order := []*fixture.Image{main}
	discover := func(image *fixture.Image) {
		for _, link := range image.Links {
			if !slices.Contains(order, link) {
				order = append(order, link)
			}
		}
	}
	if loader == "dyld3" {
		for done := 0; done != len(order); done++ { // the list grows as it is walked
			discover(order[done])
		}
		return order
	}
	height := map[*fixture.Image]int{}
	var expand func(*fixture.Image)
	expand = func(image *fixture.Image) {
		discover(image)
		height[image] = 1
		for _, link := range image.Links {
			if height[link] == 0 {
				expand(link)
			}
			height[image] = max(height[image], height[link]+1)
		}
	}
	expand(main)
	if loader == "dyld2" {
		slices.SortStableFunc(order, func(a, b *fixture.Image) int { return height[b] - height[a] })
	}
	return order
}

func expectLoads(image *fixture.Image, begun map[*fixture.Image]bool) []string {
	loads := []string{}
	if begun[image] {
		return loads
	}
	begun[image] = true
	for _, link := range image.Links {
		loads = append(loads, expectLoads(link, begun)...)
	}
	own, catlist := linked(image)
	if slices.ContainsFunc(own, func(o fixture.Object) bool { return o.Load }) {
		loads = append(loads, "+["+own[0].Class+" load]")
	}
	for _, list := range catlist {
		if list[0].Load {
			loads = append(loads, "+["+list[0].Class+"("+list[0].Category+") load]")
		}
	}
	return loads
}

func TestReleaseAppIsTheSameInEveryContainer(t *testing.T) {
	t.Parallel()
	app, program := fixture.Release()
	dir := fixture.Build(t, program)
	r := scan(t, dir, "App.app")
	assert.Empty(t, r.Unread)
	assert.Len(t, r.Processes[0].Images, 21)
	assert.Equal(t, expect(app, "dyld4", func(fixture.Object) string { return "?" }),
		observed(r.Processes[0], func(d definition) string { return d.owner()[:1] }))
	assert.Equal(t, []string{"warning collision -[UIColor xx_tint] certain: ?Light ?Light"}, report{Processes: r.Processes[1:]}.findings())
	assert.True(t, strings.HasPrefix(r.layout()[1], "Share arm64: Share"))

	want := run(t, dir, "scan", "--format", "json", "App.app")
	for _, container := range []string{"App.app", "App.ipa", "App.zip"} {
		assert.Equal(t, want, run(t, dir, "scan", "--format", "json", container), container)
	}
}
