package check

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// uncertainty is what could change a winner, and the index of the definition that would then win.
type uncertainty struct {
	cause  cause
	rival  int
	loader dyld.Loader
}

// cause is a kind of uncertainty. Its value is its sentence's key in the catalogue.
type cause string

const (
	dependsDlopen    cause = "dependsDlopen"
	dependsLoaded    cause = "dependsLoaded"
	dependsLinkOrder cause = "dependsLinkOrder"
	dependsApp       cause = "dependsApp"
	dependsLoader    cause = "dependsLoader"
	dependsDepth     cause = "dependsDepth"
	dependsSystem    cause = "dependsSystem"
	dependsCollision cause = "dependsCollision"
	dependsUnlinked  cause = "dependsUnlinked"
	dependsLoadOrder cause = "dependsLoadOrder"
	dependsRuntime   cause = "dependsRuntime"
)

// judgeMethod weighs the winner against each category that could come before it.
// The class's own list is always searched last, so it is no rival.
func (c *checker) judgeMethod(definitions []*origin.Definition) (Certainty, uncertainty) {
	return leastCertain(definitions, func(rival *origin.Definition) (Certainty, uncertainty) {
		winner, other := definitions[0].List.Image, rival.List.Image
		switch {
		case rival.List.Category == nil || other == winner:
			return Certain, uncertainty{}
		case !c.Loaded(other):
			return Depends, uncertainty{cause: dependsDlopen}
		case objc.SystemPath(other.InstallName) && !objc.SystemPath(winner.InstallName):
			return c.judgeAgainstSystem(winner)
		default:
			return c.judgeOrder(winner, other)
		}
	})
}

// leastCertain gives the least sure of the verdicts on each definition after the first.
func leastCertain(definitions []*origin.Definition, judge func(rival *origin.Definition) (Certainty, uncertainty)) (certainty Certainty, why uncertainty) {
	for i := 1; i < len(definitions) && certainty != Depends; i++ {
		if verdict, reason := judge(definitions[i]); verdict > certainty {
			certainty, why = verdict, reason
			why.rival = i
		}
	}
	return certainty, why
}

// judgeOrder says how sure it is that one loaded image is listed before another.
func (c *checker) judgeOrder(earlier, later *objc.Image) (Certainty, uncertainty) {
	p := c.Process
	switch {
	case earlier.Kind.Static() && later.Kind.Static():
		return Depends, uncertainty{cause: dependsLinkOrder}
	case p.Main == nil:
		return Depends, uncertainty{cause: dependsApp}
	case p.Added[earlier] && !p.Added[later]: // under every loader, a test bundle is opened after launch
		return LoadOrder, uncertainty{}
	}
	loaders := p.PossibleLoaders()
	for _, loader := range loaders {
		if p.Rank(loader, later) < p.Rank(loader, earlier) {
			return Depends, uncertainty{cause: dependsLoader, loader: loader}
		}
	}
	// dyld2 sorts by the depth of each image's dependencies, the system's included.
	if slices.Contains(loaders, dyld.Dyld2) && earlier != p.Main && !p.DependsOn(earlier, later) && !sameLinks(earlier, later) {
		return Depends, uncertainty{cause: dependsDepth}
	}
	return LoadOrder, uncertainty{}
}

func sameLinks(a, b *objc.Image) bool {
	names := func(image *objc.Image) (names []string) {
		for _, link := range image.Links {
			if !link.Upward {
				names = append(names, link.Name)
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	return slices.Equal(names(a), names(b))
}

// judgeAgainstSystem weighs a category against one of the system's. Only from
// iOS 17 on are those attached before every framework's, whatever the load order.
func (c *checker) judgeAgainstSystem(image *objc.Image) (Certainty, uncertainty) {
	p := c.Process
	switch {
	case image == p.Main || image.Kind.Static():
		return Certain, uncertainty{}
	case !p.Loaded(image):
		return Depends, uncertainty{cause: dependsLoaded}
	case p.Main == nil && attach.RuntimeOf(image.EquivalentIOSVersion()).Preattached:
		return Certain, uncertainty{}
	case p.Main != nil && attach.RuntimeOf(p.Main.EquivalentIOSVersion()).Preattached:
		return LoadOrder, uncertainty{}
	default:
		return Depends, uncertainty{cause: dependsSystem}
	}
}

// DependsOn says what could change the winner, and to whom. It is zero unless the Certainty is Depends.
func (f *Finding) DependsOn() text.Message {
	if f.Certainty != Depends {
		return text.Message{}
	}
	if len(f.Definitions) == 0 {
		return text.New("finding."+string(f.uncertainty.cause), "image", f.Image.Name())
	}
	winner, rival := f.Definitions[0], f.Definitions[f.uncertainty.rival]
	return text.New("finding."+string(f.uncertainty.cause), "winner", winner.PlacedLabel(), "image", winner.List.Image.Name(),
		"rival", rival.PlacedLabel(), "other", rival.List.Image.Name(), "loader", string(f.uncertainty.loader))
}

// SameCertainty reports whether two findings are equally sure, and for the same kind of reason.
func (f *Finding) SameCertainty(other *Finding) bool {
	return f.Certainty == other.Certainty && f.uncertainty.cause == other.uncertainty.cause
}

// Verdict says in a sentence how sure the finding is.
func (f *Finding) Verdict() text.Message {
	switch f.Certainty {
	case Certain:
		return f.withSwizzleCaveat(text.New("finding.certain"))
	case LoadOrder:
		return f.withSwizzleCaveat(text.New("finding.loadOrder"))
	default:
		return f.DependsOn()
	}
}
