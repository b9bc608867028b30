package origin

import (
	"catscan/core/objc"
	"catscan/core/read/code"
)

// tellTwinsApart fills in the Data of a method's definitions that have one Fingerprint, and yet not the same code.
func tellTwinsApart(functions map[*Definition]code.Function) {
	type twin struct {
		class, selector, fingerprint string
		side                         objc.Side
	}
	// One definition can be in several findings.
	type place struct {
		image   *objc.Image
		address uint64
	}
	groups := map[twin][]*Definition{}
	for d := range functions {
		if d.Fingerprint != "" {
			key := twin{d.Class.Name, d.Method().Selector, d.Fingerprint, d.Side}
			groups[key] = append(groups[key], d)
		}
	}
	for _, group := range groups {
		if len(group) == 1 {
			continue
		}
		var distinct []code.Function
		numbers := map[place]int{}
		for _, d := range group {
			if at := (place{d.List.Image, d.Address()}); numbers[at] == 0 {
				distinct = append(distinct, functions[d])
				numbers[at] = len(distinct)
			}
		}
		if code.Compare(distinct)[0] != code.Same {
			hashes := code.TellApart(distinct)
			for _, d := range group {
				d.Data = hashes[numbers[place{d.List.Image, d.Address()}]-1]
			}
		}
	}
}
