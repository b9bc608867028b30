package hook_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/check"
	"catscan/core/launch/hook"
	"catscan/core/objc"
	"catscan/core/scene"
)

// category writes a category with a +load, the method that its swizzle names as with, and that swizzle.
func category(class, name, kind, method, with string, more ...string) string {
	methods := `"+load"`
	if with != "" {
		methods += fmt.Sprintf(", %q", with)
	}
	return fmt.Sprintf(`{"class": %q, "name": %q, "methods": [%s], "swizzles": [{"kind": %q, "method": %q, "with": %q%s}]}`,
		class, name, methods, kind, method, with, strings.Join(more, ""))
}

const skips = `, "skipsOriginal": true`

// launch opens a scene in which Dog and Cat inherit -run and -eat from Animal, and Fox overrides -run.
func launch(t *testing.T, categories ...string) *check.Result {
	t.Helper()
	parsed, err := scene.Parse([]byte(`{"catscanScene": 2, "classes": [{"name": "Animal", "methods": ["-run", "-eat"]},
		{"name": "Dog", "super": "Animal"}, {"name": "Cat", "super": "Animal"}, {"name": "Fox", "super": "Animal", "methods": ["-run"]}],
		"categories": [` + strings.Join(categories, ",") + `]}`))
	require.NoError(t, err)
	scan, err := core.OpenScene(parsed)
	require.NoError(t, err)
	return scan.Results[0]
}

// runs writes what a message runs as the owners of its code, and then how it ends.
func runs(result *check.Result, class, selector string) string {
	receiver := result.Process.Find(class)
	if receiver == nil {
		receiver = result.Process.NewExternalClass(class)
	}
	chain := result.Hooks.ReadChain(receiver, objc.Instance, selector)
	if chain == nil {
		return "unhooked"
	}
	var names []string
	for _, code := range chain.Codes {
		switch {
		case code.Entry == nil:
			names = append(names, "function")
		case code.Definition == nil:
			names = append(names, "system")
		case code.Hook == nil:
			names = append(names, code.Entry.Class.Name+"."+code.Entry.Selector)
		default:
			names = append(names, code.Definition.Owner.Category)
		}
	}
	return strings.Join(names, " ") + [...]string{hook.SkipsOriginal: " stops", hook.Unrecognized: " crashes", hook.Loops: " loops"}[chain.Ending]
}

// The expected chains follow from method_exchangeImplementations, _method_setImplementation and addMethod in objc-runtime-new.mm.
func TestWhatRunsAfterLaunch(t *testing.T) {
	const appear = "-viewDidAppear:"
	for name, test := range map[string]struct {
		categories []string
		runs       map[string]string
		conflicts  []string
	}{
		"hooks chain, the last installed first": {
			categories: []string{category("Animal", "A", "exchange", "-run", "-a"), category("Animal", "B", "addOrExchange", "-run", "-b")},
			runs:       map[string]string{"Animal run": "B A Animal.run", "Dog run": "B A Animal.run", "Fox run": "unhooked", "Animal a": "Animal.run", "Animal eat": "unhooked"},
		},
		"the arguments may come in either order": {
			categories: []string{`{"class": "UIView", "name": "A", "methods": ["+load", "-a"], "swizzles": [{"method": "-a", "with": "-layoutSubviews"}]}`},
			runs:       map[string]string{"UIView layoutSubviews": "A system", "UIButton layoutSubviews": "A system"},
		},
		"the same pair twice is no exchange": {
			categories: []string{category("UIViewController", "A", "exchange", appear, "-x:"), category("UIViewController", "B", "addOrExchange", appear, "-x:")},
			runs:       map[string]string{"UIViewController viewDidAppear:": "system"},
			conflicts:  []string{"-[UIViewController viewDidAppear:]: undone, undone"},
		},
		"and takes a hook between the two with it": {
			categories: []string{category("Animal", "A", "exchange", "-run", "-x"), category("Animal", "B", "exchange", "-run", "-b"), category("Animal", "C", "exchange", "-run", "-x")},
			runs:       map[string]string{"Animal run": "Animal.run"},
			conflicts:  []string{"-[Animal run]: undone, bypassed, undone"},
		},
		"three times leaves the winner's code": {
			categories: []string{category("Animal", "A", "exchange", "-run", "-x"), category("Animal", "B", "exchange", "-run", "-x"), category("Animal", "C", "exchange", "-run", "-x")},
			runs:       map[string]string{"Animal run": "C Animal.run"},
			conflicts:  []string{"-[Animal run]: undone, undone, hook runs"},
		},
		"one selector for two methods": {
			categories: []string{category("Animal", "A", "exchange", "-run", "-x"), category("Animal", "B", "exchange", "-eat", "-x")},
			runs:       map[string]string{"Animal run": "B Animal.eat", "Animal eat": "Animal.run"},
			conflicts:  []string{"-[Animal eat]: hook runs, bypassed"},
		},
		"one +load may undo its own hook": {
			categories: []string{`{"class": "Animal", "name": "A", "methods": ["+load", "-a"], "swizzles": [{"method": "-run", "with": "-a"}, {"method": "-run", "with": "-a"}]}`},
			runs:       map[string]string{"Animal run": "Animal.run"},
		},
		"a bare exchange changes the superclass": {
			categories: []string{category("Dog", "A", "exchange", "-run", "-a")},
			runs:       map[string]string{"Dog run": "A Animal.run", "Animal run": "A crashes", "Cat run": "A crashes"},
		},
		"so that siblings break each other": {
			categories: []string{category("Dog", "A", "exchange", "-run", "-a"), category("Cat", "B", "exchange", "-run", "-b")},
			runs:       map[string]string{"Dog run": "B crashes", "Cat run": "B A crashes"},
			conflicts:  []string{"-[Dog run]: bypassed, hook runs"},
		},
		"adding the method first does not": {
			categories: []string{category("Animal", "A", "exchange", "-run", "-a"), category("Dog", "B", "addOrExchange", "-run", "-b")},
			runs:       map[string]string{"Dog run": "B A Animal.run", "Cat run": "A Animal.run"},
		},
		"but keeps the IMP of that moment": {
			categories: []string{category("Dog", "B", "addOrExchange", "-run", "-b"), category("Animal", "A", "exchange", "-run", "-a")},
			runs:       map[string]string{"Dog run": "B Animal.run", "Cat run": "A Animal.run"},
			conflicts:  []string{"-[Dog run]: hook runs, bypassed"},
		},
		"an override may call super": {
			categories: []string{category("Fox", "B", "addOrExchange", "-run", "-b"), category("Animal", "A", "exchange", "-run", "-a")},
			runs:       map[string]string{"Fox run": "B Fox.run"},
		},
		"and a system class may have one": {
			categories: []string{category("UIButton", "B", "addOrExchange", "-layoutSubviews", "-b"), category("UIView", "A", "exchange", "-layoutSubviews", "-a")},
			runs:       map[string]string{"UIButton layoutSubviews": "B system A system", "UIView layoutSubviews": "A system"},
		},
		"a function that keeps the old IMP chains": {
			categories: []string{category("Animal", "A", "exchange", "-run", "-a"), category("Animal", "B", "setImplementation", "-run", "")},
			runs:       map[string]string{"Animal run": "function A Animal.run"},
		},
		"one that drops it bypasses": {
			categories: []string{category("Animal", "A", "exchange", "-run", "-a"), category("Animal", "B", "replace", "-run", "", skips)},
			runs:       map[string]string{"Animal run": "function stops"},
			conflicts:  []string{"-[Animal run]: bypassed, hook runs"},
		},
		"unless it comes first, or only overrides": {
			categories: []string{category("Animal", "B", "replace", "-run", "", skips), category("Animal", "A", "exchange", "-run", "-a"), category("Dog", "C", "replace", "-run", "", skips)},
			runs:       map[string]string{"Animal run": "A function stops", "Dog run": "function stops"},
		},
		"a method that nothing declares is hooked on its class alone": {
			categories: []string{category("Dog", "A", "exchange", "-bark", "-a")},
			runs:       map[string]string{"Cat bark": "unhooked"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := launch(t, test.categories...)
			for message, want := range test.runs {
				class, selector, _ := strings.Cut(message, " ")
				assert.Equal(t, want, runs(result, class, selector), message)
			}
			var conflicts []string
			for _, f := range result.ReadFindings(check.Error) {
				var roles []string
				for i := range f.Definitions {
					roles = append(roles, f.Role(i).Label.Error())
				}
				conflicts = append(conflicts, f.Subject()+": "+strings.Join(roles, ", "))
			}
			assert.Equal(t, test.conflicts, conflicts)
		})
	}
}

func TestAHookThatComesLaterIsListedAndNotApplied(t *testing.T) {
	result := launch(t, `{"class": "Animal", "name": "Late", "methods": ["-x"], "swizzles": [{"method": "-run", "with": "-x"}]}`,
		category("Animal", "A", "exchange", "-run", "-a"))
	require.Len(t, result.Hooks.All, 2)
	assert.Equal(t, "-[Animal run]: exchanged with -a at launch, by +[Animal(A) load] in App", result.Hooks.All[0].Line().Error())
	assert.Equal(t, "After launch this runs -[Animal(A) a] in App, then -[Animal run] in App. Once code in App has run, -x comes first. A condition in the code may skip a hook.",
		result.Hooks.ReadChain(result.Process.Find("Dog"), objc.Instance, "run").Summary().Error())
}
