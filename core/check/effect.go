package check

import (
	"slices"

	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// answer is yes or no where the evidence settles it.
type answer uint8

const (
	unsettled answer = iota
	no
	yes
)

// audience is the libraries that send a finding's selector.
type audience struct {
	libraries map[library]bool
	images    map[*objc.Image]bool
	// definitionsIn counts the finding's definitions in each image.
	definitionsIn map[*objc.Image]int
}

// audience is nil where the senders were not read.
func (f *Finding) audience() *audience {
	if f.Senders == nil {
		return nil
	}
	a := &audience{map[library]bool{}, map[*objc.Image]bool{}, map[*objc.Image]int{}}
	for _, sender := range f.Senders {
		from := libraryOfSender(sender)
		a.libraries[from], a.images[from.image] = true, true
	}
	for _, d := range f.Definitions {
		a.definitionsIn[d.List.Image.Container()]++
	}
	return a
}

// includes says whether the library of a definition sends the selector.
func (a *audience) includes(d *origin.Definition) answer {
	if a == nil {
		return unsettled
	}
	in := libraryOfDefinition(d)
	wholeImage := in.archive == "" && a.definitionsIn[in.image] == 1 && (d.InFramework() || !in.objectKnown)
	switch {
	case !a.images[in.image]:
		return no
	case wholeImage || in.objectKnown && a.libraries[in]:
		return yes
	case in.objectKnown && !a.libraries[library{image: in.image}]:
		return no
	default:
		return unsettled
	}
}

// findVictim gives a shadowed definition whose own library sends the selector, and so gets another's. It may be nil.
func (f *Finding) findVictim() *origin.Definition {
	if len(f.Senders) == 0 || f.Rule != (Collision{}) && f.Rule != (InheritedShadow{}) {
		return nil
	}
	senders, winner := f.audience(), f.Definitions[0]
	for _, d := range f.Definitions[1:] {
		if f.Loaded(d) && senders.includes(d) == yes && apart(winner, d) {
			return d
		}
	}
	return nil
}

// apart reports whether two definitions are known to be from different libraries.
func apart(a, b *origin.Definition) bool {
	first, second := libraryOfDefinition(a), libraryOfDefinition(b)
	return first.image != second.image || first.objectKnown && second.objectKnown && first != second
}

// Effect says what happens to the library that loses its method and sends the selector. It is zero if there is none.
func (f *Finding) Effect() text.Message {
	if f.victim == nil {
		return text.Message{}
	}
	winner := f.Definitions[0]
	caller := text.Plain(f.partyOf(f.victim).name)
	if f.Yours(f.victim) {
		caller = text.New("sender.yourCode")
	}
	args := []any{"caller", caller, "winner", f.partyOf(winner).possessive()}
	effect := text.New("sender.effect", args...)
	if position := difference(f.victim.Entry, winner.Entry); position >= 0 {
		args = append(args, typesInWords(f.victim.Signature()[position], winner.Signature()[position])...)
		effect = text.New("sender.effectArgument", args...)
		if position == 0 {
			effect = text.New("sender.effectResult", args...)
		}
	}
	if f.OtherReceivers {
		return text.New("sender.effectIf", "effect", effect, "class", f.Class.Name)
	}
	return effect
}

// typesInWords names what a caller expects and what it gets.
func typesInWords(expected, actual objc.Type) []any {
	return []any{"expected", TypeInWords(expected, actual), "actual", TypeInWords(actual, expected)}
}

// TypeInWords names a type by its kind, or as C does where that would not tell it from one of the others.
func TypeInWords(t objc.Type, others ...objc.Type) any {
	if slices.ContainsFunc(others, func(other objc.Type) bool { return other.Kind == t.Kind && other.Differs(t) }) {
		return typeName(t)
	}
	return [...]text.Message{
		objc.Void: text.New("sender.void"), objc.Integer: text.New("sender.integer"), objc.Floating: text.New("sender.floating"),
		objc.ObjectPointer: text.New("sender.object"), objc.OtherPointer: text.New("sender.pointer"), objc.Struct: text.New("sender.struct"),
	}[t.Kind]
}

// readConsequences works out what follows from some findings' senders and code, once those and the owners have been read.
func (c *checker) readConsequences(findings []*Finding) {
	c.markOtherReceivers(slices.DeleteFunc(slices.Clone(findings), func(f *Finding) bool { return len(f.Senders) == 0 }))
	c.compareClassCopies(findings)
	c.readUndecidedCode(findings)
	for _, f := range findings {
		f.victim = f.findVictim()
	}
}
