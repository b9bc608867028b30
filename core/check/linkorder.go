package check

import (
	"slices"
	"strings"

	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/text"
)

// orderAdvice says what another link order would do for a collision. It is zero where that is not known.
type orderAdvice struct {
	verdict              orderVerdict
	winner, loser, flags string
}

// orderVerdict's value is its sentence's key in the catalogue.
type orderVerdict string

const (
	orderBothSend    orderVerdict = "orderBothSend"
	orderOverClass   orderVerdict = "orderOverClass"
	orderAppWins     orderVerdict = "orderAppWins"
	orderWinnerSends orderVerdict = "orderWinnerSends"
	orderLoserSends  orderVerdict = "orderLoserSends"
	orderOther       orderVerdict = "orderOther"
)

func (o orderAdvice) message() text.Message {
	if o.verdict == "" {
		return text.Message{}
	}
	return text.New("fix."+string(o.verdict), "winner", o.winner, "loser", o.loser, "flags", o.flags)
}

func (f *Finding) orderAdvice() orderAdvice {
	if f.Rule != (Collision{}) || f.Severity == Note || f.copies || f.mocksApp() {
		return orderAdvice{}
	}
	winner, loser := f.Definitions[0], f.rival()
	if !f.Loaded(loser) || !apart(winner, loser) {
		return orderAdvice{}
	}
	senders := f.audience()
	winnerSends, loserSends := senders.includes(winner), senders.includes(loser)
	advice := orderAdvice{winner: f.partyOf(winner).name, loser: f.partyOf(loser).name}
	switch {
	case winnerSends == yes && loserSends == yes:
		advice.verdict = orderBothSend
	case loser.Owner.Known && loser.Owner.Category == "" || loser.List.Category == nil && winner.List != loser.List:
		advice.verdict = orderOverClass
	case f.isApp(winner.List.Image) && loser.List.Image != winner.List.Image:
		advice.verdict = orderAppWins
	case winnerSends == yes && loserSends == no && !f.sentBySystem():
		advice.verdict = orderWinnerSends
	default:
		advice.flags, advice.verdict = strings.Join(f.flagsToWin(loser), " "), orderOther
		if advice.flags == "" {
			return orderAdvice{}
		}
		if winnerSends == no && loserSends == yes && !f.sentBySystem() {
			advice.verdict = orderLoserSends
		}
	}
	return advice
}

// flagsToWin gives the linker's flags in an order in which a shadowed definition wins, or nil if none is sure to do that.
func (f *Finding) flagsToWin(loser *origin.Definition) []string {
	acrossImages := !loser.List.Image.Kind.Static() && loser.List.Image != f.Definitions[0].List.Image
	own := linkerFlag(loser, acrossImages)
	if own == "" {
		return nil
	}
	var others []string
	seen := map[string]bool{}
	for _, d := range f.Definitions {
		isClass := d.Owner.Known && d.Owner.Category == ""
		if d == loser || isClass || !f.Loaded(d) {
			continue
		}
		flag := linkerFlag(d, acrossImages)
		if flag == "" || flag == own || !d.List.Image.Kind.Static() && acrossImages == (d.List.Image == loser.List.Image) || !f.orderDecides(d, loser) {
			return nil
		}
		if !seen[flag] {
			others, seen[flag] = append(others, flag), true
		}
	}
	if f.firstLinkedWins(loser) {
		return append([]string{own}, others...)
	}
	slices.Reverse(others)
	return append(others, own)
}

// orderDecides reports whether nothing but the order of their two libraries puts one definition before the other.
func (f *Finding) orderDecides(a, b *origin.Definition) bool {
	p, first, second := f.process, a.List.Image, b.List.Image
	switch {
	case first == second || first.Kind.Static() && second.Kind.Static():
		// A linker leaves a category with +load in its place, and merges the others around it.
		return a.List == b.List || !hasLoad(a) && !hasLoad(b)
	case first.Kind != objc.Dylib || second.Kind != objc.Dylib || p.DependsOn(first, second) || p.DependsOn(second, first):
		return false
	default:
		return f.linkedByApp(first) && f.linkedByApp(second) && (f.Certainty == LoadOrder || f.uncertainty.cause == dependsApp)
	}
}

func hasLoad(d *origin.Definition) bool {
	return d.List.Category != nil && slices.Contains(d.List.Image.NonLazyCategories, d.List.Category)
}

// linkedByApp reports whether a dynamic library is on the app's own link line.
func (f *Finding) linkedByApp(library *objc.Image) bool {
	for image, edges := range f.process.Edges {
		if (image == nil || f.isApp(image)) && slices.ContainsFunc(edges, func(e plan.Edge) bool { return e.To == library && !e.Delayed }) {
			return true
		}
	}
	return false
}

// firstLinkedWins holds for dynamic libraries, and for the lists that lld merges: it keeps
// the order of the link, where Apple's linkers and the runtime put the last category in front.
func (f *Finding) firstLinkedWins(loser *origin.Definition) bool {
	winner := f.Definitions[0]
	switch {
	case winner.List.Image != loser.List.Image:
		return !winner.List.Image.Kind.Static()
	case winner.List != loser.List:
		return false
	case winner.List.Category != nil:
		return strings.Contains(winner.List.Name(), "|")
	default: // A class's list keeps no such trace, but code is laid out in the order of the link.
		return winner.Address() < loser.Address()
	}
}

// linkerFlag gives the flag that links a definition's image, or else its static library.
// It is "" if there is none, or a namesake has it too.
func linkerFlag(d *origin.Definition, acrossImages bool) string {
	image := d.List.Image
	file := libraryOfDefinition(d).archive
	if acrossImages {
		file = image.BaseName()
	}
	switch name := origin.LibraryName(file); {
	case file == "" || d.Owner.Folder+image.Folder() != "" || strings.Contains(file, " "):
		return ""
	case name == file:
		return "-framework " + name
	case strings.HasPrefix(file, "lib"):
		return "-l" + name
	default:
		return file
	}
}
