package library

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// addMethods records what each library does to one class, whose definitions are in search order.
func (s *survey) addMethods(class *dyld.Class, definitions []*origin.Definition) {
	foreign := func(d *origin.Definition) bool { return !s.owns(s.libraryOf(d), class) }
	if len(definitions) == 0 {
		return
	}
	first := s.libraryOf(definitions[0])
	if !foreign(definitions[0]) && !slices.ContainsFunc(definitions, func(d *origin.Definition) bool { return s.libraryOf(d) != first }) {
		return
	}
	for rivals := range origin.Rivals(class, definitions) {
		winner := rivals[0]
		contested := s.addCollision(rivals, foreign(winner))
		if !foreign(winner) {
			continue
		}
		if overridden := s.overridden(winner); !overridden.IsZero() {
			s.add(Override, winner, overridden)
		} else if !contested {
			s.add(Addition, winner, text.Message{})
		}
	}
}

func (s *survey) add(kind EffectKind, d *origin.Definition, detail text.Message) {
	l := s.libraryOf(d)
	l.Effects = append(l.Effects, Effect{Kind: kind, Class: d.Class, Side: d.Side, Selector: d.Method().Selector, Definition: d, Detail: detail})
}

// addCollision records who wins and who loses a method, and reports whether anyone does. What
// a library's categories do to each other on its own class is no one else's concern.
func (s *survey) addCollision(rivals []*origin.Definition, winnerIsForeign bool) bool {
	winner := rivals[0]
	var losers []text.Message
	for _, loser := range rivals[1:] {
		if !winnerIsForeign && s.libraryOf(loser) == s.libraryOf(winner) {
			continue
		}
		losers = append(losers, s.rivalName(loser, winner))
		if s.Process.Loaded(loser.List.Image) {
			s.add(Lost, loser, text.New("library.lostTo", "rival", s.rivalName(winner, loser)))
		} else {
			s.add(Lost, loser, text.New("library.lostUntilLoaded", "rival", s.rivalName(winner, loser)))
		}
	}
	if len(losers) > 0 {
		s.add(Won, winner, text.New("library.wonOver", "rivals", losers))
	}
	return len(losers) > 0
}

// rivalName names a definition to the library of another.
func (s *survey) rivalName(rival, of *origin.Definition) text.Message {
	switch l := s.libraryOf(rival); {
	case l == s.libraryOf(of) && !rival.Owner.Known:
		return text.New("library.rivalWithin", "name", l.Name, "address", rival.Address())
	case rival.Owner.Known:
		return text.New("library.rival", "owner", rival.Label(), "name", l.Name)
	default:
		return text.New("library.rivalUnnamed", "name", l.Name)
	}
}

// overridden says which method of the system or of a superclass a winner takes the place of. It is zero if there is none.
func (s *survey) overridden(d *origin.Definition) text.Message {
	selector := d.Method().Selector
	switch declarer := attach.Declarer(d.Class, d.Side, selector); declarer {
	case nil:
	case d.Class:
		return text.New("library.replacesSystem")
	default:
		return text.New("library.overridesSystem", "class", declarer.Name)
	}
	for super := range d.Class.Superclasses() {
		key := classSide{super, d.Side}
		if s.tables[key] == nil {
			s.tables[key] = attach.NewTable(attach.SearchOrder(super, d.Side), d.Side)
		}
		if _, inherited := s.tables[key].Winner(selector); inherited {
			return text.New("library.overridesInherited", "class", super.Name)
		}
	}
	return text.Message{}
}

// loads gives the +load methods in the order in which they are called.
func (s *survey) loads() (definitions []*origin.Definition) {
	for _, load := range attach.Loads(s.Process) {
		definitions = append(definitions, origin.NewDefinitions(load.Class, objc.Meta, load.Entry)...)
	}
	return definitions
}

func (s *survey) addLoads(loads []*origin.Definition) {
	for i, d := range loads {
		s.add(Load, d, text.New("library.loadNumber", "number", i+1, "count", len(loads)))
	}
}
