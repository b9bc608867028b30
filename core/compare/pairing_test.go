package compare

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// describe makes an entry from definitions, the winner first, each as "category code object file image". A dash is unknown.
func describe(definitions string) Entry {
	var all []*origin.Definition
	app := &objc.Image{Header: objc.Header{Kind: objc.Executable}}
	for definition := range strings.SplitSeq(definitions, ", ") {
		facts := make([]string, 5)
		for i, fact := range strings.Fields(definition) {
			facts[i] = strings.TrimPrefix(fact, "-")
		}
		list := attach.List{Image: app}
		if facts[4] != "" {
			list.Image = &objc.Image{Header: objc.Header{Kind: objc.Dylib}, Path: facts[4]}
		}
		all = append(all, &origin.Definition{
			Entry: attach.Entry{List: list}, Class: &dyld.Class{Name: "UIColor"}, Fingerprint: facts[1],
			Owner: objc.Owner{Known: facts[0] != "", Category: facts[0], Object: facts[2], File: facts[3]},
		})
	}
	return Entry{Severity: "warning", Definitions: identities(all, check.Warning)}
}

func TestWhatAnAcceptedFindingCovers(t *testing.T) {
	const passes, swapped, further, undecided = "", "The winner has changed", "did not have before", "unknown in at least one build"
	const pods, archives = "Hex 2 - /a/Pay/Hex.m, Hex 1 - /a/Ads/Hex.m", "Hex 2 libPay.a(Hex.o), Hex 1 libAds.a(Hex.o)"
	for name, test := range map[string]struct{ was, is, change string }{
		"losers swap":                    {"A 1, B 2, C 3", "A 1, C 3, B 2", passes},
		"a loser leaves":                 {"A 1, B 2, C 3", "A 1, C 3", passes},
		"owners become known":            {"- 1, - 2", "A 1, B 2", passes},
		"owners are lost":                {"A 1, B 2", "- 1, - 2", passes},
		"categories are renamed":         {"A 1, B 2", "X 1, Y 2", passes},
		"both owners edit":               {"A 2, B 1", "A 3, B 2", passes},
		"twins edit in another folder":   {pods, "Hex 4 - /b/Pay-2.0/Hex.m, Hex 3 - /b/Ads/Hex.m", passes},
		"neighbours edit elsewhere":      {"A 1 - /old/A.m, B 2 - /old/B.m", "A 3 - /new/A.m, B 4 - /new/B.m", passes},
		"a library gets a version":       {archives, "Hex 3 libPay-1.3.a(Hex.o), Hex 1 libAds.a(Hex.o)", passes},
		"a library is renamed":           {archives, "Hex 2 libCash.a(Colour.o), Hex 1 libAds.a(Hex.o)", passes},
		"LTO numbers its objects anew":   {"Hex 2 1.arm64.thinlto.o, Hex 1 2.arm64.thinlto.o", "Hex 2 2.arm64.thinlto.o, Hex 1 1.arm64.thinlto.o", passes},
		"a framework becomes static":     {"Hex 2 - - Pay, Hex 1 - - Ads", "Hex 3 libPay.a(Hex.o), Hex 1 libAds.a(Hex.o)", passes},
		"a stripped framework edits":     {"- 2 - - Pay, - 1 - - Ads", "- 3 - - Pay, - 1 - - Ads", passes},
		"code is not read":               {"A, B", "A, B", passes},
		"another winner":                 {"A 1, B 2", "B 2, A 1", swapped},
		"another winner, code not read":  {"A, B", "B, A", swapped},
		"stripped definitions swap":      {"- 1, - 2", "- 2, - 1", swapped},
		"twins swap and edit":            {pods, "Hex 3 - /a/Ads/Hex.m, Hex 4 - /a/Pay/Hex.m", swapped},
		"twins with one code swap":       {"Hex 1 - /a/Pay/Hex.m, Hex 1 - /a/Ads/Hex.m", "Hex 1 - /a/Ads/Hex.m, Hex 1 - /a/Pay/Hex.m", swapped},
		"a third library's twin wins":    {archives, "Hex 3 libChat.a(Hex.o), Hex 1 libAds.a(Hex.o)", swapped},
		"a third pod's twin wins":        {"Hex 2 - /a/Pods/Pay/src/Hex.m, B 1 - /a/B.m", "Hex 3 - /a/Pods/Chat/src/Hex.m, B 1 - /a/B.m", swapped},
		"a further loser":                {"A 1, B 2", "A 1, B 2, C 3", further},
		"an unknown winner's code":       {"- 1, - 2", "- 3, - 2", undecided},
		"an unknown loser's code":        {"- 1, - 2", "- 1, - 3", undecided},
		"one of two in a framework":      {"- 1 - - Pay, - 2 - - Pay", "- 3 - - Pay, - 2 - - Pay", undecided},
		"the code can no longer be read": {"- 1, - 2", "-, -", "cannot be read"},
		"owners are lost, and code too":  {"A 1, B 2", "- 3, - 2", "now its owner is unknown"},
	} {
		change := describe(test.was).change(describe(test.is))
		assert.Equal(t, test.change == passes, change.IsZero(), name)
		assert.Contains(t, change.Error(), test.change, name)
	}
}

func TestSeverityMayOnlyFall(t *testing.T) {
	warning := Entry{Severity: "warning"}
	assert.True(t, warning.change(Entry{Severity: "note"}).IsZero())
	assert.Contains(t, warning.change(Entry{Severity: "error"}).Error(), "more severe")
}

func TestEachOfManyDefinitionsIsPairedByItsCode(t *testing.T) {
	const count = 20_000
	was, is := make([]Identity, count), make([]Identity, count)
	for i := range was {
		was[i] = Identity{List: "Cart", Code: strconv.Itoa(i)}
		is[count-1-i] = Identity{List: "Cart(New)", Code: was[i].Code}
	}
	for i, earlier := range pairDefinitions(was, is).earlier {
		assert.Equal(t, count-1-i, earlier)
	}
}
