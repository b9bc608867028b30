package view

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/draw/diagram"
	"catscan/core/launch/dyld"
	"catscan/core/library"
	"catscan/core/objc"
)

// index ranks one process's classes and findings, the same in every language.
type index struct {
	result *check.Result
	// flagged have an error or a warning, extended have categories, hooked have only hooks, and others are the rest.
	flagged, extended, hooked, others []*dyld.Class
	othersSorted                      bool
	findingsOf                        map[*dyld.Class][]*check.Finding
	grouped                           map[check.Severity][]*check.Group
	sameCodeGroups                    []*check.Group
	// shortNames has, by path, the file name of each image that shares it with no other.
	shortNames map[string]string
	// ofMethod holds the worst finding about each method, and libraries the process's. Both are nil until first used.
	ofMethod  map[method]*check.Finding
	libraries []*library.Library
	// sameCodeOf holds each class's first collision that was set aside.
	sameCodeOf map[*dyld.Class]*check.Finding
	// mergings holds what the rows shown so far say.
	mergings map[*dyld.Class]diagram.Merging
	// searched holds the rows of the last query, for scrolling through them.
	query    string
	searched []section
}

func newIndex(result *check.Result) *index {
	x := &index{result: result, findingsOf: map[*dyld.Class][]*check.Finding{}, grouped: map[check.Severity][]*check.Group{}}
	x.shortNames = shortNames(result.Process.Images)
	for _, f := range result.ReadFindings(check.Warning) {
		if f.Class == nil {
			continue
		}
		if x.findingsOf[f.Class] == nil {
			x.flagged = append(x.flagged, f.Class)
		}
		x.findingsOf[f.Class] = append(x.findingsOf[f.Class], f)
	}
	x.sameCodeOf, x.mergings = map[*dyld.Class]*check.Finding{}, map[*dyld.Class]diagram.Merging{}
	for _, f := range slices.Backward(result.SameCode()) {
		x.sameCodeOf[f.Class] = f
	}
	slices.SortStableFunc(x.flagged, func(a, b *dyld.Class) int {
		ofA, ofB := x.findingsOf[a], x.findingsOf[b]
		return cmp.Or(cmp.Compare(ofB[0].Severity, ofA[0].Severity), cmp.Compare(len(ofB), len(ofA)))
	})
	isHooked := x.addHooked()
	for _, class := range result.Process.Classes {
		switch {
		case x.findingsOf[class] != nil, isHooked[class]:
		case categoryCount(class) > 0:
			x.extended = append(x.extended, class)
		case class.Def != nil:
			x.others = append(x.others, class)
		}
	}
	// A system class has at least one more list, and its categories reach further.
	weight := func(class *dyld.Class) int {
		if class.System {
			return categoryCount(class) + 1
		}
		return categoryCount(class)
	}
	slices.SortFunc(x.extended, func(a, b *dyld.Class) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), byName(a, b))
	})
	return x
}

// addHooked lists the hooked classes that have no finding and no category. Some are known only by the name that a hook gives.
func (x *index) addHooked() map[*dyld.Class]bool {
	// A class that no image binds to is made anew for each hook and each finding.
	isHooked, outside := map[*dyld.Class]bool{}, map[string]bool{}
	for _, class := range x.flagged {
		outside[class.Name] = outside[class.Name] || class.Def == nil
	}
	for _, h := range x.result.Hooks.All {
		class := h.Class
		if isHooked[class] || x.findingsOf[class] != nil || categoryCount(class) > 0 || class.Def == nil && outside[class.Name] {
			continue
		}
		isHooked[class], x.hooked = true, append(x.hooked, class)
		outside[class.Name] = outside[class.Name] || class.Def == nil
	}
	slices.SortStableFunc(x.hooked, byName)
	return isHooked
}

func shortNames(images []*objc.Image) map[string]string {
	holders, names := map[string]int{}, map[string]string{}
	for _, image := range images {
		holders[image.Name()]++
	}
	for _, image := range images {
		if holders[image.Name()] == 1 {
			names[image.Path] = image.Name()
		}
	}
	return names
}

// shortName gives an image's name in place of its path, as a pane is narrow.
func (x *index) shortName(path string) string { return cmp.Or(x.shortNames[path], path) }

// sortedOthers sorts on first use: there may be 20,000, and most readers never open them.
func (x *index) sortedOthers() []*dyld.Class {
	if !x.othersSorted {
		slices.SortFunc(x.others, byName)
		x.othersSorted = true
	}
	return x.others
}

type method struct {
	class    *dyld.Class
	side     objc.Side
	selector string
}

// methodFinding gives the worst error or warning about a method, or nil.
func (x *index) methodFinding(class *dyld.Class, side objc.Side, selector string) *check.Finding {
	if x.ofMethod == nil {
		x.ofMethod = map[method]*check.Finding{}
		for _, findings := range x.findingsOf {
			for _, f := range slices.Backward(findings) {
				x.ofMethod[method{f.Class, f.Side, f.Selector}] = f
			}
		}
	}
	return x.ofMethod[method{class, side, selector}]
}

// readGroups reads the findings of at least a severity, and groups them.
func (x *index) readGroups(atLeast check.Severity) []*check.Group {
	if x.grouped[atLeast] == nil {
		x.grouped[atLeast] = check.Groups(x.result.ReadFindings(atLeast))
	}
	return x.grouped[atLeast]
}

// readSameCodeGroups groups the collisions that were set aside.
func (x *index) readSameCodeGroups() []*check.Group {
	if x.sameCodeGroups == nil {
		x.sameCodeGroups = check.Groups(x.result.ReadSameCode())
	}
	return x.sameCodeGroups
}

func categoryCount(class *dyld.Class) int { return len(class.Categories) + len(class.DlopenCategories) }

func byName(a, b *dyld.Class) int { return strings.Compare(a.Name, b.Name) }
