package check

import (
	"path"
	"slices"

	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/console"
	"catscan/core/text"
)

// Agreement is how a console log bears on a finding. Greater counts for more.
type Agreement uint8

// The agreements.
const (
	// Silent logs confirm nothing.
	Silent Agreement = iota
	Agrees
	Disagrees
)

func (a Agreement) String() string { return [...]string{"", "agrees", "disagrees"}[a] }

// Observation is what the console logs show of a finding.
type Observation struct {
	Agreement Agreement
	// Sentence says what really ran. If the logs are Silent, it is zero or says why they must be.
	Sentence text.Message
	// Ran is the definition that ran instead of the expected winner, if the log shows one of the finding's.
	Ran *origin.Definition
}

// observedRule is a Rule on whose findings a console log can bear.
type observedRule interface {
	observe(*Finding, *Log) Observation
}

// Observed holds the finding to each log of its process. One that disagrees outweighs any that agree.
func (f *Finding) Observed() (found Observation) {
	rule, observable := f.Rule.(observedRule)
	if !observable {
		return found
	}
	for _, log := range f.checker.logs {
		if o := rule.observe(f, log); o.Agreement >= found.Agreement {
			found = o
		}
	}
	return found
}

func (Collision) observe(f *Finding, l *Log) Observation       { return l.observeWinner(f) }
func (SystemOverride) observe(f *Finding, l *Log) Observation  { return l.observeWinner(f) }
func (PrivateOverride) observe(f *Finding, l *Log) Observation { return l.observeWinner(f) }

// observeWinner goes by the REPLACED lines, and else by the order of the images. Both show which list is in front,
// but not which entry of that list is found.
func (l *Log) observeWinner(f *Finding) Observation {
	o := l.observeReplacements(f)
	if o.Agreement == Silent {
		o = l.observeImageOrder(f)
	}
	if o.Agreement != Disagrees && winnerIsMerged(f) {
		return Observation{Agreement: Silent, Sentence: text.New("console.merged")}
	}
	return o
}

// winnerIsMerged reports whether the winner's own list has the selector again.
func winnerIsMerged(f *Finding) bool {
	return len(f.Definitions) > 1 && f.Definitions[1].List == f.Definitions[0].List
}

// observeReplacements takes the last line's category as the winner. A log may be cut short, so it agrees only
// if it accounts for every rival, and disagrees only if it shows the expected winner being attached before another.
func (l *Log) observeReplacements(f *Finding) Observation {
	var last *console.Replacement
	var front *origin.Definition
	seen := map[*objc.MethodList]bool{}
	for _, r := range l.replacements[loggedMethod{f.Side, f.Class.Name, f.Selector}] {
		now := l.definitionAt(f, r.Now, func(d *origin.Definition) bool { return d.List.Name() == r.Category })
		if now == nil && l.images[r.Now.Image] != nil {
			continue // the line is about another class of this name
		}
		last, front = &r, now
		for _, d := range []*origin.Definition{now, l.definitionAt(f, r.Was, func(d *origin.Definition) bool { return d != now })} {
			if d != nil {
				seen[d.List.MethodList] = true
			}
		}
	}
	winner := f.Definitions[0]
	unseen := func(d *origin.Definition) bool {
		return d.List.Category != nil && f.Loaded(d) && !seen[d.List.MethodList]
	}
	switch {
	case last == nil || !seen[winner.List.MethodList]:
		return Observation{}
	case front == nil:
		return Observation{Agreement: Disagrees, Sentence: text.New("console.otherRan", "ran", objc.CategoryName(last.Class, last.Category), "image", path.Base(last.Now.Image))}
	case front.List != winner.List:
		return ranInstead(front)
	case slices.ContainsFunc(f.Definitions, unseen):
		return Observation{}
	default:
		return Observation{Agreement: Agrees, Sentence: text.New("console.replaced", "winner", winner.Label())}
	}
}

// definitionAt gives the definition that a logged IMP is, or nil. An image slides by whole pages, so where
// it has several, the address within the page tells them apart.
func (l *Log) definitionAt(f *Finding, imp console.IMP, possible func(*origin.Definition) bool) *origin.Definition {
	const page = 4096
	candidates := slices.DeleteFunc(slices.Clone(f.Definitions), func(d *origin.Definition) bool { return d.List.Image != l.images[imp.Image] || !possible(d) })
	severalLists := func() bool { return len(candidates) > 0 && candidates[0].List != candidates[len(candidates)-1].List }
	if severalLists() {
		candidates = slices.DeleteFunc(candidates, func(d *origin.Definition) bool { return d.Address()%page != imp.Address%page })
	}
	if len(candidates) == 0 || severalLists() {
		return nil
	}
	return candidates[0]
}

func ranInstead(d *origin.Definition) Observation {
	return Observation{Agreement: Disagrees, Sentence: text.New("console.otherRan", "ran", d.Label(), "image", d.List.Image.Name()), Ran: d}
}

// observeImageOrder bears on categories in different images: the image that is attached last wins.
func (l *Log) observeImageOrder(f *Finding) Observation {
	winner := f.Definitions[0]
	front, rivals, complete := winner, 0, true
	for _, d := range f.Definitions {
		place := l.attached[d.List.Image]
		switch {
		case d.List.Category == nil || d.List.Image == winner.List.Image:
		case place == 0:
			complete = complete && !f.Loaded(d)
		case place > l.attached[front.List.Image]:
			front = d
		default:
			rivals++
		}
	}
	switch {
	case l.attached[winner.List.Image] == 0:
		return Observation{}
	case front != winner:
		return ranInstead(front)
	case complete && rivals > 0:
		return Observation{Agreement: Agrees, Sentence: text.New("console.attachedLast", "image", winner.List.Image.Name())}
	default:
		return Observation{}
	}
}

// observe reads which copy is found by name from the runtime's warning, or else from the order of the images.
func (DuplicateClass) observe(f *Finding, l *Log) Observation {
	expected := f.Definitions[0].List.Image
	byName := func(agreement Agreement, image string) Observation {
		return Observation{Agreement: agreement, Sentence: text.New([...]string{Agrees: "console.sameCopy", Disagrees: "console.otherCopy"}[agreement], "image", image)}
	}
	for _, d := range slices.Concat(l.duplicates[f.Class.Def.RuntimeName], l.duplicates[f.Class.Name]) {
		switch {
		case f.Framework != "" && (console.IsSystem(d.First) || console.IsSystem(d.Second)):
			return byName(Agrees, path.Base(d.First))
		case f.Framework != "":
		case l.images[d.First] == expected:
			return byName(Agrees, expected.Name())
		default:
			return byName(Disagrees, path.Base(d.First))
		}
	}
	first := expected
	for _, d := range f.Definitions {
		place := l.attached[d.List.Image]
		if place == 0 || f.Framework != "" {
			return Observation{}
		}
		if place < l.attached[first] {
			first = d.List.Image
		}
	}
	if first != expected {
		return byName(Disagrees, first.Name())
	}
	return byName(Agrees, first.Name())
}

// observe knows that the executable is the last image of a launch to be attached.
func (NotLoaded) observe(f *Finding, l *Log) Observation {
	switch place, launch := l.attached[f.Image], l.attached[f.process.Main]; {
	case place == 0 || launch == 0:
		return Observation{}
	case place < launch:
		return Observation{Agreement: Disagrees, Sentence: text.New("console.loadedAtLaunch", "image", f.Image.Name())}
	default:
		return Observation{Agreement: Agrees, Sentence: text.New("console.loadedLater", "image", f.Image.Name())}
	}
}

// observe compares the order of the +load methods that install the hooks. The log does not show the hooks themselves.
func (SwizzleConflict) observe(f *Finding, l *Log) Observation {
	var names []string
	for _, d := range f.Definitions {
		name := objc.MethodName(objc.Meta, d.Class.Name, d.List.Name(), objc.LoadSelector)
		if l.called[name] == 0 || slices.Contains(names, name) {
			return Observation{}
		}
		names = append(names, name)
	}
	byCall := func(a, b string) int { return l.called[a] - l.called[b] }
	if slices.IsSortedFunc(names, byCall) {
		return Observation{Agreement: Agrees, Sentence: text.New("console.loadsInOrder", "names", names)}
	}
	slices.SortFunc(names, byCall)
	return Observation{Agreement: Disagrees, Sentence: text.New("console.loadsInOtherOrder", "names", names)}
}
