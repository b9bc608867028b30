package check

import (
	"path"

	"catscan/core/launch/attach"
	"catscan/core/read/console"
	"catscan/core/text"
)

// PrivateOverride is a category's method that a console log shows to replace a method of the system which no public header declares.
type PrivateOverride struct {
	lookupRoles
	loggedConfirmation
	groupedByLibrary
}

// Name implements Rule.
func (PrivateOverride) Name() string { return "private-override" }

func (PrivateOverride) tag(*Finding) text.Message { return text.New("console.tagPrivate") }
func (PrivateOverride) fix(*Finding) text.Message { return text.New("console.fixPrivate") }

func (PrivateOverride) why(f *Finding) text.Message {
	return text.New("console.whyPrivate", "class", f.Class.Name, "image", f.replacedIn)
}

func (PrivateOverride) title(g *Group, short PathShortener) text.Message {
	return text.New("console.groupPrivate", "count", len(g.Findings), "first", short(g.first))
}

func (PrivateOverride) find(c *checker) (findings []*Finding) {
	if len(c.logs) == 0 {
		return nil
	}
	found := map[methodKey]bool{}
	c.additionsToSystem(func(key methodKey, _ attach.Entry, _ naming) {
		image := c.systemImageReplaced(key)
		// Where the class's own image was given, the method is a Collision.
		if image == "" || found[key] || key.class.Def != nil || attach.Declarer(key.class, key.side, key.selector) != nil {
			return
		}
		f := c.newFinding(key)
		f.Severity, f.replacedIn, found[key] = Warning, path.Base(image), true
		f.Certainty, f.uncertainty = c.judgeMethod(f.Definitions)
		c.weighAgainstSystem(f)
		findings = append(findings, f)
	})
	return findings
}

// systemImageReplaced gives the system image whose method a log shows one of the process's images to replace, or "".
func (c *checker) systemImageReplaced(key methodKey) string {
	for _, log := range c.logs {
		for _, r := range log.replacements[loggedMethod{key.side, key.class.Name, key.selector}] {
			if console.IsSystem(r.Was.Image) && log.images[r.Now.Image] != nil {
				return r.Was.Image
			}
		}
	}
	return ""
}
