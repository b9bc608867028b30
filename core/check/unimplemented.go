package check

import (
	"maps"
	"slices"
	"strings"

	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// Unimplemented is a prefixed selector that an app sends, that nothing in it implements, and that nothing asks about first.
// The receiver is unknown, so its findings have no Class, and their Image is the first that refers to the selector.
type Unimplemented struct {
	lookupRoles
	noConfirmation
	groupedByLibrary
}

// doubt is why an unimplemented selector may do no harm. Its value is its sentence's key in the catalogue.
type doubt string

const (
	doubtPrefix   doubt = "doubtPrefix"
	doubtProtocol doubt = "doubtProtocol"
	doubtLoaded   doubt = "doubtLoaded"
	doubtUnread   doubt = "doubtUnread"
)

// Name implements Rule.
func (Unimplemented) Name() string { return "unimplemented" }

func (Unimplemented) tag(*Finding) text.Message { return text.New("rules.tagUnimplemented") }
func (Unimplemented) fix(*Finding) text.Message { return text.New("rules.fixUnimplemented") }

func (Unimplemented) why(f *Finding) text.Message {
	if f.doubt == "" {
		return text.New("rules.whyUnimplemented")
	}
	return text.New("rules." + string(f.doubt))
}

// groupKey keeps the doubts apart, as a group has one reason.
func (r Unimplemented) groupKey(f *Finding) groupKey {
	key := r.groupedByLibrary.groupKey(f)
	key.second = string(f.doubt)
	return key
}

func (Unimplemented) title(g *Group, short PathShortener) text.Message {
	return text.New("rules.groupUnimplemented", "count", len(g.Findings), "first", short(g.first))
}

func (Unimplemented) find(c *checker) (findings []*Finding) {
	if !c.readCode || c.Main == nil || len(c.Missing)+len(c.Unread) > 0 {
		return nil
	}
	referrers := c.evidence.ReadReferencedSelectors(c.Images, hasVendorPrefix)
	for _, implemented := range sidesDefining(c, referrers) {
		delete(referrers, implemented)
	}
	c.removeExplained(referrers)
	if len(referrers) == 0 {
		return nil
	}
	selectors := slices.Sorted(maps.Keys(referrers))
	sends, inProtocols := c.evidence.ReadSends(c.Images, selectors), c.evidence.ReadProtocolSelectors(c.Images)
	for _, selector := range selectors {
		uses := sends[selector]
		sent := slices.ContainsFunc(uses, func(use origin.Send) bool { return use.Messages > 0 })
		// A selector that is only loaded may be an action or a key, which is worth a note if its prefix is plain.
		used := sent || sends == nil || len(uses) > 0 && hasPlainPrefix(selector)
		if !used || slices.ContainsFunc(uses, func(use origin.Send) bool { return use.Tested }) {
			continue
		}
		f := &Finding{Selector: selector, Image: referrers[selector]}
		switch {
		case sends == nil:
			f.doubt = doubtUnread
		case inProtocols[selector]:
			f.doubt = doubtProtocol
		case !hasPlainPrefix(selector):
			f.doubt = doubtPrefix
		case slices.ContainsFunc(uses, func(use origin.Send) bool { return use.Sites > use.Messages }):
			f.doubt = doubtLoaded
		default:
			f.Severity = Warning
		}
		if f.doubt != "" {
			f.Certainty, f.uncertainty = Depends, uncertainty{cause: dependsRuntime}
		}
		findings = append(findings, f)
	}
	return findings
}

// removeExplained removes the selectors that the system declares, that a hook may add, that dropped-category
// reports with their library, and that are the accessors of a @dynamic property.
func (c *checker) removeExplained(selectors map[string]*objc.Image) {
	maps.DeleteFunc(selectors, func(selector string, _ *objc.Image) bool { return c.SDK().Declared(selector) })
	for _, h := range c.hooks.All {
		delete(selectors, h.Target.Selector)
		delete(selectors, h.With.Selector)
	}
	for _, category := range c.dropped {
		for _, method := range slices.Concat(category.Methods[objc.Instance].Entries(), category.Methods[objc.Meta].Entries()) {
			delete(selectors, method.Selector)
		}
	}
	for _, image := range c.Images {
		for i := 0; i < len(image.Classes) && len(selectors) > 0; i++ {
			removeDynamic(selectors, &image.Classes[i].Lists)
		}
		for i := 0; i < len(image.Categories) && len(selectors) > 0; i++ {
			removeDynamic(selectors, &image.Categories[i].Lists)
		}
	}
}

// removeDynamic removes the accessors of the properties that are provided at run time, as Core Data does.
func removeDynamic(selectors map[string]*objc.Image, lists *objc.Lists) {
	for _, side := range objc.Sides {
		for _, property := range lists.Properties[side].Entries() {
			getter, dynamic := getterOf(property)
			if !dynamic || property.Name == "" {
				continue
			}
			delete(selectors, getter)
			name := strings.ToUpper(property.Name[:1]) + property.Name[1:]
			for _, form := range [...]string{"set%:", "add%:", "remove%:", "add%Object:", "remove%Object:", "primitive%", "setPrimitive%:"} {
				delete(selectors, strings.Replace(form, "%", name, 1))
			}
		}
	}
}

// hasPlainPrefix knows sd_name and setSd_name:. The system's private selectors often look like zmName or _web_name.
func hasPlainPrefix(selector string) bool {
	name, _, _ := strings.Cut(selector, ":")
	prefix, rest, _ := strings.Cut(name, "_")
	return len(prefix) > 1 && rest != "" && !isShortWord(prefix)
}
