package check

import (
	"cmp"
	"path"
	"slices"

	"catscan/core/launch/origin"
	"catscan/core/text"
)

// remedy is what to do about a method that two categories define. Findings that have the same one share a sentence.
type remedy struct {
	action action
	// subject is the party that should change its method, and other the one that it clashes with.
	subject, other party
}

type action uint8

const (
	renameEither action = iota
	doNothing
	linkOnce
	renameOwn
	renameInSource
	defineMacro
	askVendors
	// askVendorsOrDefine is for a library that has debug information, and so may be built from source.
	askVendorsOrDefine
	moveCode
	// useOneVersion is for two libraries that have one name.
	useOneVersion
	// changeTests is for a method of the tests that takes the place of the app's.
	changeTests
)

// rival is the definition that the advice weighs against the winner.
func (f *Finding) rival() *origin.Definition {
	return cmp.Or(f.victim, firstRival(f.Definitions), f.Definitions[1])
}

// remedy also gives the definition to change.
func (f *Finding) remedy() (remedy, *origin.Definition) {
	target, other := f.Definitions[0], f.rival()
	if !f.mocksApp() && f.easeOfChange(other) > f.easeOfChange(target) {
		target, other = other, target
	}
	r := remedy{subject: f.partyOf(target), other: f.partyOf(other)}
	switch {
	case f.copies:
		r = remedy{action: linkOnce}
	case f.SetAside() || f.Rule == (Collision{}) && firstRival(f.Definitions) == nil:
		r = remedy{action: doNothing}
	case f.mocksApp():
		r = remedy{action: changeTests}
	case r.subject.kind == vendor && r.subject != r.other && path.Base(r.subject.name) == path.Base(r.other.name):
		r.action = useOneVersion
	case f.sentBySystem():
		r.action = moveCode
	case r.subject.kind == user:
		r.action = renameOwn
	case r.subject.kind == pod && macroRenames(target) && r.subject != r.other:
		r.action = defineMacro
	case r.subject.kind == unknownParty && target.Owner.File != "":
		r.action = renameInSource
	case r.subject.kind == unknownParty || r.other.kind == unknownParty:
		r = remedy{action: renameEither}
	case macroRenames(target) && r.subject != r.other:
		r.action = askVendorsOrDefine
	default:
		r.action = askVendors
	}
	return r, target
}

// toChange gives the definition that the remedy names and, if that is to be renamed by the user, as many more of theirs as would still collide.
func (f *Finding) toChange() []*origin.Definition {
	r, target := f.remedy()
	if r.action != renameOwn {
		return []*origin.Definition{target}
	}
	own := slices.DeleteFunc(slices.Clone(f.Definitions), func(d *origin.Definition) bool { return !f.Yours(d) })
	slices.SortStableFunc(own, func(a, b *origin.Definition) int { return f.easeOfChange(b) - f.easeOfChange(a) })
	return own[:min(len(own), len(f.Definitions)-1)]
}

// easeOfChange ranks the definitions that could be renamed. Of two that are otherwise equal, a category is the intruder.
func (f *Finding) easeOfChange(d *origin.Definition) int {
	ease := [...]int{system: 0, unknownParty: 4, vendor: 4, pod: 8, user: 12}[f.partyOf(d).kind]
	if d.Owner.File != "" {
		ease += 2
	}
	if !d.Owner.Known || d.Owner.Category != "" {
		ease++
	}
	return ease
}

// macroRenames reports whether a definition's source goes through the preprocessor.
func macroRenames(d *origin.Definition) bool {
	return slices.Contains([]string{".m", ".mm", ".h"}, path.Ext(d.Owner.File))
}

// message words the remedy for some findings that have it.
func (r remedy) message(findings []*Finding) text.Message {
	var places []text.Message
	for _, f := range findings {
		for _, d := range f.toChange() {
			places = append(places, sourcePlace(d))
		}
	}
	args := []any{"count", len(places), "places", text.FirstFew(places), "methods", subjects(findings), "name", r.subject.name, "other", r.other.name}
	switch r.action {
	case doNothing:
		return text.New("fix.nothing")
	case linkOnce:
		return text.New("finding.fixCopies")
	case useOneVersion:
		return text.New("fix.oneVersion", args...)
	case changeTests:
		return text.New("process.fixInTests", args...)
	case moveCode:
		if r.subject.kind == user {
			return text.New("fix.moveOwn", args...)
		}
		return text.New("fix.move", args...)
	case renameOwn:
		return text.New("fix.renameOwn", args...)
	case renameInSource:
		return text.New("fix.renameInSource", args...)
	case defineMacro:
		return text.New("fix.define", append(args, "flags", macroFlags(r.subject.name, findings))...)
	case askVendorsOrDefine:
		return text.New("fix.defineIfSource", append(args, "flags", macroFlags(r.subject.name, findings), "otherwise", r.letter(args))...)
	case askVendors:
		return r.letter(args)
	default:
		return text.New("finding.fixRename")
	}
}

// letter is the text to send to the vendors.
func (r remedy) letter(args []any) text.Message {
	switch {
	case r.subject == r.other:
		return text.New("fix.letterOne", args...)
	case r.other.kind == system:
		return text.New("fix.letterSystem", args...)
	default:
		return text.New("fix.letter", args...)
	}
}

// fixClash is the fix of the rules in which one definition takes the place of another.
func fixClash(f *Finding) text.Message {
	r, _ := f.remedy()
	return text.Paragraph(r.message([]*Finding{f}), f.orderAdvice().message())
}

// Advice is what to do about a group's findings, said once for all that share it.
type Advice struct {
	Fixes []text.Message
	// Orders says what another link order would do for each finding, where that is not the same for all.
	Orders map[*Finding]text.Message
}

// Advice gives the group's fixes. Where there are several, each says which findings it is for.
func (g *Group) Advice() Advice {
	if g.Rule != (Collision{}) && (g.Rule != (InheritedShadow{}) || !inCategory(g.Findings[0].Definitions[0])) {
		// One class that differs shows that two libraries are no copies.
		telling := max(slices.IndexFunc(g.Findings, func(f *Finding) bool { return f.copiesDiffer }), 0)
		return Advice{Fixes: []text.Message{g.Findings[telling].Fix()}}
	}
	var remedies []remedy
	sharing, orders := map[remedy][]*Finding{}, map[*Finding]text.Message{}
	common, agreed := g.Findings[0].asFound().orderAdvice(), true
	for _, f := range g.Findings {
		r, _ := f.remedy()
		if sharing[r] == nil {
			remedies = append(remedies, r)
		}
		order := f.asFound().orderAdvice()
		sharing[r], orders[f], agreed = append(sharing[r], f), order.message(), agreed && order == common
	}
	if len(remedies) == 1 && agreed {
		return Advice{Fixes: []text.Message{text.Paragraph(remedies[0].message(g.Findings), common.message())}}
	}
	advice := Advice{Orders: orders}
	for _, r := range remedies {
		fix := r.message(sharing[r])
		if len(remedies) > 1 {
			fix = text.New("fix.for", "methods", subjects(sharing[r]), "fix", fix)
		}
		advice.Fixes = append(advice.Fixes, fix)
	}
	return advice
}

func subjects(findings []*Finding) text.Message {
	names := make([]text.Message, len(findings))
	for i, f := range findings {
		names[i] = text.Plain(f.Subject())
	}
	return text.FirstFew(names)
}
