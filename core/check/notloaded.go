package check

import "catscan/core/text"

// NotLoaded is an embedded image with categories that launch does not load.
type NotLoaded struct {
	lookupRoles
	noConfirmation
	groupedByLibrary
}

// Name implements Rule.
func (NotLoaded) Name() string { return "not-loaded" }

func (NotLoaded) tag(*Finding) text.Message { return text.New("view.tagUnlinked") }
func (NotLoaded) fix(*Finding) text.Message { return text.New("finding.fixUnlinked") }

func (NotLoaded) why(f *Finding) text.Message {
	return text.New("finding.whyUnlinked", "count", len(f.Image.Categories))
}

func (NotLoaded) title(g *Group, short PathShortener) text.Message {
	return text.New("finding.groupUnlinked", "count", len(g.Findings), "first", short(g.first))
}

func (NotLoaded) find(c *checker) (findings []*Finding) {
	for _, image := range c.Embedded {
		if len(image.Categories) > 0 {
			findings = append(findings, &Finding{Image: image, Certainty: Depends, uncertainty: uncertainty{cause: dependsLoaded}})
		}
	}
	return findings
}
