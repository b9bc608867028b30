package playground

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"catscan/core"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/scene"
	"catscan/core/text"
	"catscan/core/ui/view"
	"catscan/internal/fixture"
)

// session edits as the page does, and finds things by their key.
type session struct {
	t *testing.T
	Outcome
}

func begin(t *testing.T, op, value string) *session {
	s := &session{t: t}
	s.do(Edit{Op: op, Value: value})
	return s
}

func items(outline []Image) (all []Item) {
	for _, image := range outline {
		all = append(all, image.Item)
		for _, holder := range slices.Concat(image.Classes, image.Categories) {
			all = append(all, holder.Item)
			for _, member := range holder.Members {
				all = append(all, member.Item)
			}
		}
	}
	return all
}

func (s *session) try(edit Edit) Outcome {
	for _, item := range items(s.Outline) {
		for _, named := range []*string{&edit.At, &edit.To} {
			if strings.ReplaceAll(item.Key, "#1", "") == *named {
				*named = item.At
			}
		}
	}
	edit.Scene = s.Scene
	return Apply(edit)
}

func (s *session) do(edit Edit) {
	s.t.Helper()
	s.Outcome = s.try(edit)
	require.Empty(s.t, s.Problem)
}

// order writes who defines an instance method, in lookup order, with a bar between lists.
func (s *session) order(class, selector string) string {
	parsed, err := scene.Parse([]byte(s.Scene))
	require.NoError(s.t, err)
	l, err := launch(parsed)
	require.NoError(s.t, err)
	var lists []string
	for _, list := range attach.SearchOrder(l.Find(class), objc.Instance) {
		var owners []string
		for _, d := range attach.EntriesFor([]attach.List{list}, selector) {
			owners = append(owners, "("+l.owners[list.MethodList][d.Index].Category+")")
		}
		lists = append(lists, strings.Join(owners, ""))
	}
	return strings.Join(lists, "|")
}

func excerptOf(t *testing.T, class string, paths ...string) Excerpt {
	var sources []core.Source
	for _, path := range paths {
		sources = append(sources, core.Source{FS: os.DirFS(fixture.Path("testdata")), Path: path})
	}
	scan, err := core.Open(t.Context(), sources, core.Options{})
	require.NoError(t, err)
	defer scan.Close()
	excerpt, err := SceneOf(view.New(scan).View("", text.English), ExcerptRequest{Class: class})
	require.NoError(t, err)
	return excerpt
}

func TestOrderAndMerging(t *testing.T) {
	s := begin(t, "preset", "animal")
	assert.Equal(t, "(Play)|(Eat)|()", s.order("Animal", "run"))
	s.do(Edit{Op: "move", At: "Animal(Eat)", Field: "later"})
	assert.Equal(t, "(Eat)|(Play)|()", s.order("Animal", "run"))
	s.do(Edit{Op: "switch", At: "image App", Field: "merged", On: true})
	assert.Equal(t, "(Eat)(Play)()", s.order("Animal", "run"))
	s.do(Edit{Op: "add", At: "image App", Field: "image"})
	s.do(Edit{Op: "move", At: "Animal(Eat)", Field: "later"})
	assert.Equal(t, "(Eat)|(Play)()", s.order("Animal", "run"), "a framework's category is not merged into the app's class")
	s.do(Edit{Op: "add", At: "image App", Field: "image"})
	s.do(Edit{Op: "move", At: "Animal(Play)", To: "image Kit2"})
	assert.Equal(t, "(Eat)|(Play)|()", s.order("Animal", "run"))
	s.do(Edit{Op: "move", At: "image Kit2", To: "image App"})
	assert.Equal(t, "(Play)|(Eat)|()", s.order("Animal", "run"))
	assert.Equal(t, "App", s.Outline[0].Name)
}

func TestRealMergedClassComesApart(t *testing.T) {
	s := begin(t, "open", excerptOf(t, "TestObject", "whoami/arm64/merged").Scene)
	assert.True(t, s.Outline[0].Merged)
	assert.Equal(t, "(V2)(V1)()", s.order("TestObject", "whoami"))
	s.do(Edit{Op: "switch", At: "image merged", Field: "merged"})
	assert.False(t, s.Outline[0].Merged)
	assert.Equal(t, "(V2)|(V1)|()", s.order("TestObject", "whoami"))

	// Linked again in the other order, it comes apart in that order.
	s.do(Edit{Op: "move", At: "TestObject(V2)", Field: "earlier"})
	s.do(Edit{Op: "switch", At: "image merged", Field: "merged", On: true})
	assert.Equal(t, "(V1)(V2)()", s.order("TestObject", "whoami"))
	parsed, err := scene.Parse([]byte(s.Scene))
	require.NoError(t, err)
	l, err := launch(parsed)
	require.NoError(t, err)
	assert.Equal(t, "V1", l.mergedClasses()["merged"][0].unmerged.Categories[1].Name)
}

func TestRenamingFollowsReferences(t *testing.T) {
	s := begin(t, "open", string(fixture.Read(t, "testdata/scenes/version1.json")))
	before := s.order("Animal", "weight")
	s.do(Edit{Op: "set", At: "image Pets", Field: "name", Value: "Farm"})
	s.do(Edit{Op: "set", At: "class Animal", Field: "name", Value: "Beast"})
	assert.Equal(t, before, s.order("Beast", "weight"))
	assert.NotRegexp(t, "Animal|Pets", s.Scene)
	assert.Equal(t, Show{Class: "Beast"}, s.Show)
}

func TestMembers(t *testing.T) {
	s := begin(t, "preset", "empty")
	s.do(Edit{Op: "add", At: "image App", Field: "class"})
	for _, line := range []string{
		"<NSCopying, NSCoding>", "@property (nonatomic, copy) NSString *name;", "@property (class) int count",
		"@property void (^done)(int code)", "- (void)run;", "+shared",
	} {
		s.do(Edit{Op: "add", At: "class MyClass", Value: line})
	}
	assert.Equal(t, Show{Class: "MyClass", Side: "class", Array: "methods"}, s.Show)
	s.do(Edit{Op: "set", At: "class MyClass<NSCoding>", Value: "-walk"})
	s.do(Edit{Op: "switch", At: "class MyClass", Field: "load", On: true})
	class := s.Outline[0].Classes[0]
	var lines []string
	for _, member := range class.Members {
		lines = append(lines, member.Name)
	}
	assert.Equal(t, []string{"- (void)run", "+shared", "-walk", "+load", "@property name", "@property (class) count", "@property done", "<NSCopying>"}, lines)
	assert.True(t, class.Load && class.Realized && class.Forced)
}

func TestRefusals(t *testing.T) {
	s := begin(t, "preset", "animal")
	for want, edit := range map[string]Edit{
		"declares nothing":   {Op: "add", At: "class Animal", Value: "run"},
		"is here already":    {Op: "add", At: "class Animal", Value: "-(int)run"},
		"is not a name":      {Op: "set", At: "Animal(Eat)", Field: "name", Value: "two words"},
		"its own superclass": {Op: "set", At: "class Animal", Field: "super", Value: "Animal"},
		"An image needs":     {Op: "set", At: "image App", Field: "name"},
		"Try it again":       {Op: "remove", At: "0_1_7_-1_-1"},
		"cut short":          {Op: "link", Value: "1.eJx0"},
	} {
		outcome := s.try(edit)
		assert.Contains(t, outcome.Problem[text.English], want)
		assert.Regexp(t, `\p{Han}`, outcome.Problem[text.Chinese])
		assert.Empty(t, outcome.Scene)
	}
}

func TestEveryStringInASceneIsRevealed(t *testing.T) {
	for _, source := range []string{
		excerptOf(t, "Cart", "shop/Shop.app", "shop/Shop.app.dSYM").Scene, excerptOf(t, "TestObject", "whoami/arm64/merged").Scene,
		begin(t, "open", string(fixture.Read(t, "testdata/scenes/version1.json"))).Scene,
	} {
		link, err := LinkTo(source, text.English)
		require.NoError(t, err)
		var revealed []string
		for _, kind := range link.Reveals {
			revealed = append(revealed, kind.Names...)
		}
		for _, value := range regexp.MustCompile(`(?:"(\w+)": )?"((?:[^"\\]|\\.)*)"(:?)`).FindAllStringSubmatch(source, -1) {
			isKey := value[3] != ""
			if !isKey && value[2] != "" && !slices.Contains([]string{"arch", "platform", "minOS", "kind", "address", "imp"}, value[1]) {
				assert.Contains(t, revealed, strings.ReplaceAll(value[2], `\"`, `"`))
			}
		}
	}
}

func TestAnyEditsLeaveAScene(t *testing.T) {
	starts := []string{
		string(fixture.Read(t, "testdata/scenes/version1.json")), begin(t, "preset", "goods").Scene,
		excerptOf(t, "UIView", "shop/Shop.app").Scene, excerptOf(t, "Cart", "shop/libAds.a", "shop/Shop.app/Frameworks").Scene,
	}
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		pick := func(values ...string) string { return rapid.SampledFrom(values).Draw(t, "") }
		current := Apply(Edit{Op: "open", Value: pick(starts...)})
		for range 15 {
			all := rapid.SampledFrom(items(current.Outline))
			outcome := Apply(Edit{
				Scene: current.Scene, Op: pick("add", "set", "switch", "move", "remove"), At: all.Draw(t, "at").At, To: pick("", all.Draw(t, "to").At),
				Field: pick("image", "class", "category", "name", "super", "merged", "realized", "load", "earlier", "later"),
				Value: pick("", "Animal", "Pets", "UIView", "-bark", "<P>", "@property p"), On: rapid.Bool().Draw(t, "on"),
			})
			if outcome.Problem == nil {
				current = outcome
				require.Equal(t, current.Outline, Apply(Edit{Op: "open", Value: current.Scene}).Outline)
			}
		}
	})
}

func TestSecondCopyOfAClassKeepsItsIdentity(t *testing.T) {
	dir := fixture.Build(t, `
		A.o: Other -x; Twin -inApp
		B.o: Another -x; Twin -inKit
		framework Kit B.o
		app App A.o -framework Kit`)
	scan, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(dir), Path: "App.app"}}, core.Options{})
	require.NoError(t, err)
	defer scan.Close()
	v, p := view.New(scan).View("", text.English), scan.Results[0].Process
	excerpt, err := SceneOf(v, ExcerptRequest{Class: v.ClassKey(p.ClassOf(p.Main.Classes[1]))})
	require.NoError(t, err)
	twin := begin(t, "open", excerpt.Scene).Outline[0].Classes[0]
	assert.Equal(t, "-inApp", twin.Members[0].Name)
	assert.Equal(t, twin.Class, excerpt.Class)
}

// runs writes what an instance method runs after launch.
func (s *session) runs(class, selector string) string {
	parsed, err := scene.Parse([]byte(s.Scene))
	require.NoError(s.t, err)
	l, err := launch(parsed)
	require.NoError(s.t, err)
	return l.view.Result.Hooks.ReadChain(l.Find(class), objc.Instance, selector).Summary().Error()
}

func TestAnExchange(t *testing.T) {
	s := begin(t, "preset", "animal")
	plain := s.Scene
	assert.Contains(t, plain, `"catscanScene": 1`)
	s.do(Edit{Op: "add", At: "Animal(Eat)", Value: "exchange -name -eat_name"})
	assert.Contains(t, s.Scene, `"catscanScene": 2`)
	assert.Contains(t, s.runs("Animal", "name"), "runs -[Animal(Eat) eat_name] in App, then -[Animal name] in App.")

	s.do(Edit{Op: "add", At: "Animal(Play)", Value: "exchange -[Animal name] -eat_name"})
	s.do(Edit{Op: "set", At: "class Animal", Field: "name", Value: "Pet"})
	assert.Contains(t, s.runs("Pet", "name"), "runs -[Pet name] in App. The exchanges by +[Pet(Eat) load] in App, +[Pet(Play) load] in App cancel each other.")

	link, err := LinkTo(s.Scene, text.English)
	require.NoError(t, err)
	assert.Equal(t, s.Scene, begin(t, "link", link.Packed).Scene)

	s.do(Edit{Op: "remove", At: "Pet(Play)exchange -[Pet name] -eat_name"})
	s.do(Edit{Op: "remove", At: "Pet(Eat)exchange -name -eat_name"})
	assert.Contains(t, s.Scene, `"catscanScene": 1`)
	for _, line := range []string{"exchange", "exchange -name", "exchange name -x", "replace -a -b -c"} {
		assert.NotEmpty(t, s.try(Edit{Op: "add", At: "Pet(Eat)", Value: line}).Problem, line)
	}
}

func TestASwizzleStaysWithItsLoadWhenAListComesApart(t *testing.T) {
	s := begin(t, "open", `{"catscanScene": 2, "classes": [{"name": "A", "swizzles": [{"method": "-run", "with": "-x"}],
		"methods": [{"name": "-x", "owner": "Hook"}, "-run", {"name": "+load", "owner": "Hook"}]}]}`)
	s.do(Edit{Op: "switch", At: "image App", Field: "merged"})
	assert.Equal(t, "exchange -run -x", s.Outline[0].Categories[0].Members[2].Name)
	assert.Contains(t, s.runs("A", "run"), "runs -[A(Hook) x] in App, then -[A run] in App.")
}
