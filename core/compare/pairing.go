package compare

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/launch/origin"
	"catscan/core/text"
)

// pairing says which of a method's accepted definitions each of today's is.
type pairing struct {
	accepted, today []traits
	// earlier holds an index of accepted for each of today's definitions, and later the reverse.
	earlier, later []int
}

const unpaired = -1

// traits is an Identity with its names in the form in which two builds are compared.
type traits struct {
	Identity
	library, member, source, list string
	// code is the Code with its Tables.
	code string
	// alone is set where no other of the method's definitions is in its library.
	alone bool
}

func traitsOf(definitions []Identity) []traits {
	all, inLibrary := make([]traits, len(definitions)), map[string]int{}
	for i, id := range definitions {
		_, member := origin.SplitObject(id.Object)
		all[i] = traits{Identity: id, library: id.library(), member: withoutVersion(member), source: withoutVersion(id.Source), list: shortList(cmp.Or(id.List, id.holder))}
		all[i].code = id.Code + id.Tables
		inLibrary[all[i].library]++
	}
	for i := range all {
		all[i].alone = inLibrary[all[i].library] == 1
	}
	return all
}

// clue is one way to tell that two definitions are the same one.
type clue struct {
	// key gives what the two must share, or "" for a definition to which the clue does not apply.
	key func(traits) string
	// fits, if set, must hold too.
	fits func(accepted, today traits) bool
	// inOrder pairs several definitions that have one key. Otherwise such a key tells nothing.
	inOrder bool
}

// clues has the surest first. Names come before code, since an owner may edit its method into anything.
var clues = []clue{
	{inOrder: true, key: func(t traits) string {
		return strings.Join([]string{t.Owner, t.List, t.Image, t.Object, t.Package, t.Source, t.Types, t.code, t.Data}, "\x00")
	}},
	// A known owner, whatever it has done to its method.
	{fits: sameOwner, key: func(t traits) string { return both(t.Owner, t.source) }},
	{fits: sameOwner, key: func(t traits) string { return both(t.Owner, t.Object) }},
	{fits: sameOwner, key: func(t traits) string { return both(t.Owner, t.library) }},
	// The same code, whatever it is called now.
	{key: func(t traits) string { return both(t.code, t.Owner) }},
	{key: func(t traits) string { return both(t.code, t.library) }},
	{fits: sameOwner, key: func(t traits) string { return t.Owner }},
	{key: func(t traits) string { return both(t.code, t.Data) }},
	{key: func(t traits) string { return both(t.code, t.Image) }},
	{inOrder: true, key: func(t traits) string { return t.code }},
	// A stripped library is the owner of the one definition that it holds.
	{fits: ownedByLibrary, key: func(t traits) string { return t.library }},
	// Where the code cannot be read, the name of the list or the owner is all that is left.
	{inOrder: true, fits: acceptedByList, key: func(t traits) string { return both(both(t.list, t.Image), t.Types) }},
	{inOrder: true, fits: acceptedByList, key: func(t traits) string { return both(t.list, t.Image) }},
	{inOrder: true, fits: acceptedByList, key: func(t traits) string { return t.list }},
	{inOrder: true, fits: acceptedByOwner, key: func(t traits) string { return t.Owner }},
}

func both(a, b string) string {
	if a == "" || b == "" {
		return ""
	}
	return a + "\x00" + b
}

// agree reports whether two facts are the same, as far as both are known.
func agree(a, b string) bool { return a == "" || b == "" || a == b }

// sameOwner tells an owner from another that has its name: many libraries have a UIColor(Hex).
// Code that is seen to have changed must come from the same place as before.
func sameOwner(accepted, today traits) bool {
	isClass := !strings.HasSuffix(accepted.Owner, ")")
	sameFile := agree(accepted.source, today.source) && (both(accepted.source, today.source) != "" || agree(accepted.member, today.member))
	return isClass || agree(accepted.code, today.code) ||
		sameFile && agree(accepted.library, today.library) && agree(withoutVersion(accepted.Package), withoutVersion(today.Package))
}

func ownedByLibrary(accepted, today traits) bool {
	return accepted.alone && today.alone && both(accepted.Owner, today.Owner) == ""
}

func acceptedByList(accepted, today traits) bool {
	return accepted.Code == "" && (accepted.Owner == "" || accepted.Owner == today.Owner) &&
		agree(accepted.Image, today.Image) && agree(accepted.Types, today.Types)
}

func acceptedByOwner(accepted, today traits) bool {
	return accepted.Source+accepted.Object == "" && acceptedByList(accepted, today)
}

// pairDefinitions tries each clue on the definitions that the ones before it left over.
func pairDefinitions(accepted, today []Identity) *pairing {
	p := &pairing{
		accepted: traitsOf(accepted), later: slices.Repeat([]int{unpaired}, len(accepted)),
		today: traitsOf(today), earlier: slices.Repeat([]int{unpaired}, len(today)),
	}
	sources := map[string]bool{}
	for _, t := range p.accepted {
		sources[t.source] = true
	}
	// How much of a path is kept depends on the other definitions, so today's is cut where an accepted one was.
	for i, id := range today {
		for _, end := range pathEnds(withoutVersion(id.file)) {
			if sources[end] {
				p.today[i].source = end
			}
		}
	}
	for _, c := range clues {
		if slices.Contains(p.earlier, unpaired) {
			p.follow(c)
		}
	}
	return p
}

func (p *pairing) follow(c clue) {
	candidates := c.index(p.accepted, p.later)
	for key, indexes := range c.index(p.today, p.earlier) {
		if !c.inOrder && (len(indexes) > 1 || len(candidates[key]) > 1) {
			continue
		}
		for n := range min(len(indexes), len(candidates[key])) {
			was, is := candidates[key][n], indexes[n]
			if c.fits == nil || c.fits(p.accepted[was], p.today[is]) {
				p.later[was], p.earlier[is] = is, was
			}
		}
	}
}

// index lists, by key, the definitions that have no partner yet.
func (c clue) index(definitions []traits, partners []int) map[string][]int {
	byKey := map[string][]int{}
	for i, t := range definitions {
		if key := c.key(t); key != "" && partners[i] == unpaired {
			byKey[key] = append(byKey[key], i)
		}
	}
	return byKey
}

// sameWinner reports whether the definition that ran still does.
func (p *pairing) sameWinner() bool { return p.earlier[0] == 0 && p.doubt().IsZero() }

// otherWinner reports whether another definition is seen to run. Where neither this nor sameWinner holds, owners are wanting.
func (p *pairing) otherWinner() bool {
	was, is := p.accepted[0], p.today[0]
	return p.earlier[0] != 0 && (p.earlier[0] != unpaired || p.later[0] != unpaired || both(was.Owner, is.Owner) != "" || !agree(was.Image, is.Image) ||
		was.Code+was.Build+was.Owner == "")
}

// winnerChange says why today's winner is not the accepted one. It is zero if it is.
func (p *pairing) winnerChange() text.Message {
	was, is := p.accepted[0], p.today[0]
	switch {
	case p.earlier[0] == 0:
		return p.doubt()
	case p.otherWinner():
		return text.New("compare.otherWinner", "winner", was.label())
	case was.Owner != "":
		return withEvidence(text.New("compare.unconfirmed", "winner", was.label()), was.Identity, is.Identity)
	case was.Build != "":
		return text.New("compare.doubtUnread")
	case is.Code == "":
		return withEvidence(text.New("compare.codeUnread"), was.Identity, is.Identity)
	default:
		return withEvidence(text.New("compare.otherCode"), was.Identity, is.Identity)
	}
}

// lost gives an accepted definition that is none of today's, and if it can, one with no known owner. There must be one.
func (p *pairing) lost() (lost Identity) {
	for i, t := range p.accepted {
		if p.later[i] == unpaired {
			lost = t.Identity
			if lost.Owner == "" {
				break
			}
		}
	}
	return lost
}
