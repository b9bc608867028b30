package compare

import (
	"slices"

	"catscan/core/check"
)

// coversInVersion1 reports whether an entry accepts today's finding by the rules of the release that
// wrote baselines of version 1. Those go by names alone, and hold only the names that tell definitions apart.
func (e Entry) coversInVersion1(today Entry) bool {
	// That release made only a note of an override of an inherited method.
	if e.lessSevereThan(today) && e.Rule != (check.SystemOverride{}).Name() {
		return false
	}
	if len(e.Definitions) == 0 || len(today.Definitions) == 0 {
		return true
	}
	named := namesInVersion1(today)
	return e.Definitions[0].coversInVersion1(named[0]) && coverAll(e.Definitions[1:], named[1:])
}

func namesInVersion1(today Entry) []Identity {
	severalImages := slices.ContainsFunc(today.Definitions, func(id Identity) bool { return id.container != today.Definitions[0].container })
	named, count := make([]Identity, len(today.Definitions)), map[Identity]int{}
	for i, id := range today.Definitions {
		named[i] = Identity{Owner: id.Owner}
		if id.Owner == "" {
			named[i].List = id.holder
		}
		if severalImages {
			named[i].Image = id.Image
		}
		count[named[i]]++
	}
	for i, id := range today.Definitions {
		distinct := count[named[i]] == 1
		named[i].holder = id.holder
		if !distinct {
			named[i].Object, named[i].Types = id.object, id.Types
		}
	}
	return named
}

// coversInVersion1 lets a definition that was accepted with no owner cover whoever is in that list.
func (id Identity) coversInVersion1(today Identity) bool {
	return (id.Owner == "" || id.Owner == today.Owner) && agree(id.List, today.holder) &&
		agree(id.Image, today.Image) && agree(id.Object, today.Object) && agree(id.Types, today.Types)
}

// coverAll reports whether each of today's definitions has an accepted one to itself.
// It looks only at those with the right owner or list, and passes over each that is taken only once.
func coverAll(accepted, today []Identity) bool {
	type name struct{ owner, list string }
	waiting := map[name][]int{}
	for i, id := range accepted {
		key := name{owner: id.Owner}
		if id.Owner == "" {
			key.list = id.List
		}
		waiting[key] = append(waiting[key], i)
	}
	for _, id := range today {
		first, at, from := len(accepted), -1, name{}
		for _, key := range []name{{owner: id.Owner}, {list: id.holder}} {
			n := slices.IndexFunc(waiting[key], func(i int) bool { return accepted[i].coversInVersion1(id) })
			if n >= 0 && waiting[key][n] < first {
				first, at, from = waiting[key][n], n, key
			}
		}
		if at < 0 {
			return false
		}
		copy(waiting[from][1:], waiting[from][:at])
		waiting[from] = waiting[from][1:]
	}
	return true
}
