package check

import (
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// doubt is what could change a winner: a message's code, and the definition that would win.
type doubt struct {
	code   string
	rival  int
	loader dyld.Loader
}

// judgeMethod weighs the winner against each category that could come before it.
// The class's own list is always searched last, so it is no rival.
func (c *checker) judgeMethod(definitions []Definition) (Certainty, doubt) {
	return weakest(definitions, func(rival *Definition) (Certainty, doubt) {
		winner, other := definitions[0].List.Image, rival.List.Image
		switch {
		case rival.List.Category == nil || other == winner:
			return Certain, doubt{}
		case !c.Process.Loaded(other):
			return Depends, doubt{code: "finding.dependsDlopen"}
		case objc.SystemPath(other.InstallName) && !objc.SystemPath(winner.InstallName):
			return c.judgeAgainstSystem(winner)
		default:
			return c.judgeOrder(winner, other)
		}
	})
}

// weakest gives the least sure of the verdicts on each definition after the first.
func weakest(definitions []Definition, judge func(rival *Definition) (Certainty, doubt)) (certainty Certainty, why doubt) {
	for i := 1; i < len(definitions) && certainty != Depends; i++ {
		if verdict, reason := judge(&definitions[i]); verdict > certainty {
			certainty, why = verdict, reason
			why.rival = i
		}
	}
	return certainty, why
}

// judgeOrder says how sure it is that one loaded image is listed before another.
func (c *checker) judgeOrder(earlier, later *objc.Image) (Certainty, doubt) {
	p := c.Process
	switch {
	case earlier.Kind.Static() && later.Kind.Static():
		return Depends, doubt{code: "finding.dependsLinkOrder"}
	case p.Main == nil:
		return Depends, doubt{code: "finding.dependsApp"}
	}
	loaders := p.PossibleLoaders()
	for _, loader := range loaders {
		if p.Rank(loader, later) < p.Rank(loader, earlier) {
			return Depends, doubt{code: "finding.dependsLoader", loader: loader}
		}
	}
	// dyld2 sorts by the depth of each image's dependencies, the system's included.
	if slices.Contains(loaders, dyld.Dyld2) && earlier != p.Main && !p.DependsOn(earlier, later) && !sameLinks(earlier, later) {
		return Depends, doubt{code: "finding.dependsDepth"}
	}
	return LoadOrder, doubt{}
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
func (c *checker) judgeAgainstSystem(image *objc.Image) (Certainty, doubt) {
	const firstPreattached = 17
	p := c.Process
	switch {
	case image == p.Main || image.Kind.Static():
		return Certain, doubt{}
	case !p.Loaded(image):
		return Depends, doubt{code: "finding.dependsLoaded"}
	case p.Main == nil && image.EquivalentIOSVersion() >= firstPreattached:
		return Certain, doubt{}
	case p.Main != nil && p.Main.EquivalentIOSVersion() >= firstPreattached:
		return LoadOrder, doubt{}
	default:
		return Depends, doubt{code: "finding.dependsSystem"}
	}
}

// DependsOn says what could change the winner, and to whom. It is zero unless the Certainty is Depends.
func (f *Finding) DependsOn() text.Message {
	if f.Certainty != Depends {
		return text.Message{}
	}
	if len(f.Definitions) == 0 {
		return text.New(f.doubt.code, "image", f.Image.Name())
	}
	winner, rival := &f.Definitions[0], &f.Definitions[f.doubt.rival]
	return text.New(f.doubt.code, "winner", winner.Label(), "image", winner.List.Image.Name(),
		"rival", rival.Label(), "other", rival.List.Image.Name(), "loader", string(f.doubt.loader))
}

// Verdict says in a sentence how sure the finding is.
func (f *Finding) Verdict() text.Message {
	switch f.Certainty {
	case Certain:
		return text.New("finding.certain")
	case LoadOrder:
		return text.New("finding.loadOrder")
	default:
		return f.DependsOn()
	}
}
