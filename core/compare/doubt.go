package compare

import (
	"slices"
	"strings"

	"catscan/core/text"
)

// doubt says why two winners that were paired may yet be two definitions. It is zero if names, code or an unchanged image show that they are one.
func (p *pairing) doubt() text.Message {
	was, is := p.accepted[0], p.today[0]
	alike := hasNamesake(p.accepted) || hasNamesake(p.today)
	switch {
	case was.Build != "" && was.Build != is.Build && (alike || !isNamed(p.accepted)):
		return text.New("compare.doubtUnread")
	case alike && was.Near != "" && (p.tradedLandmarks() || p.lostTwin()):
		return text.New("compare.doubtTwins")
	default:
		return text.Message{}
	}
}

// hasNamesake reports whether a loser has the winner's names and fingerprint.
func hasNamesake(definitions []traits) bool {
	names := func(t traits) Identity {
		return Identity{Owner: t.Owner, List: t.List, Image: t.Image, Object: t.Object, Package: t.Package, Source: t.Source, Types: t.Types, Code: t.Code}
	}
	return slices.ContainsFunc(definitions[1:], func(t traits) bool { return names(t) == names(definitions[0]) })
}

// isNamed reports whether the winner has an owner, be that only a library which holds no other definition.
func isNamed(definitions []traits) bool {
	winner := definitions[0]
	return winner.Owner != "" || winner.library != "" && winner.alone
}

// tradedLandmarks reports whether the winner has gained a landmark from a loser, or lost one to it.
func (p *pairing) tradedLandmarks() bool {
	gained := func(from, to []traits) bool {
		had, has := strings.Fields(from[0].Near), strings.Fields(to[0].Near)
		return slices.ContainsFunc(from[1:], func(loser traits) bool {
			return loser.Code == from[0].Code && slices.ContainsFunc(has, func(landmark string) bool {
				return !slices.Contains(had, landmark) && strings.Contains(loser.Near, landmark)
			})
		})
	}
	return gained(p.accepted, p.today) || gained(p.today, p.accepted)
}

// lostTwin reports whether a definition with the winner's fingerprint is gone, which may be the winner itself.
func (p *pairing) lostTwin() bool {
	was := p.accepted[0]
	for i, t := range p.accepted {
		if t.Code == was.Code && p.later[i] == unpaired {
			return was.Data == "" || was.Data != p.today[0].Data
		}
	}
	return false
}

// needsSameBuild reports whether only an unchanged image can show that the winner has stayed.
func needsSameBuild(definitions []Identity) bool {
	if len(definitions) == 0 || definitions[0].Build == "" {
		return false
	}
	all := traitsOf(definitions)
	return hasNamesake(all) || !isNamed(all)
}
