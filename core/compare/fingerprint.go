// Package compare tells today's findings from earlier ones: those of a baseline
// or of another build. It goes by names, since a rebuild changes addresses and paths.
package compare

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"catscan/core/check"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// Fingerprint is a finding as a baseline keeps it. Its names are Printable.
type Fingerprint struct {
	Process  string `json:"process"`
	Rule     string `json:"rule"`
	Subject  string `json:"subject"`
	Severity string `json:"severity"`
	// Definitions has the winner first.
	Definitions []Identity `json:"definitions,omitempty"`
}

// Identity names a definition. Beyond the owner, it holds only what tells the
// finding's definitions apart, so that a renamed file or library changes nothing.
type Identity struct {
	// Owner is Class(Category), or Class. Where it is unknown, List names the holding list in the same way.
	Owner  string `json:"owner,omitempty"`
	List   string `json:"list,omitempty"`
	Image  string `json:"image,omitempty"`
	Object string `json:"object,omitempty"`
	// Types is the method's type encoding without its offsets.
	Types string `json:"types,omitempty"`

	// holder is the list even where the owner is known, for a baseline that was made without owners.
	holder string
}

func fingerprint(process string, f *check.Finding) Fingerprint {
	subject := f.Subject()
	if f.Class == nil {
		subject = imageName(f.Image)
	}
	return Fingerprint{text.Printable(process), f.Rule.Name(), text.Printable(subject), f.Severity.String(), identities(f)}
}

func identities(f *check.Finding) []Identity {
	if len(f.Definitions) == 0 {
		return nil
	}
	first := f.Definitions[0].List.Image.Container()
	severalImages := slices.ContainsFunc(f.Definitions, func(d *origin.Definition) bool { return d.List.Image.Container() != first })
	all, count := make([]Identity, len(f.Definitions)), map[Identity]int{}
	for i := range f.Definitions {
		all[i] = identify(f.Definitions[i], severalImages)
		count[all[i]]++
	}
	for i, d := range f.Definitions {
		distinct := count[all[i]] == 1
		all[i].holder = nameIn(d, d.List.Name())
		if distinct {
			continue
		}
		all[i].Object = text.Printable(d.Owner.Object)
		if f.Severity == check.Error {
			all[i].Types = text.Printable(strings.Join(strings.FieldsFunc(d.Method().Types, unicode.IsDigit), ""))
		}
	}
	return all
}

func identify(d *origin.Definition, withImage bool) (id Identity) {
	if d.Owner.Known {
		id.Owner = nameIn(d, d.Owner.Category)
	} else {
		id.List = nameIn(d, d.List.Name())
	}
	if withImage {
		id.Image = text.Printable(imageName(d.List.Image))
	}
	return id
}

func nameIn(d *origin.Definition, category string) string {
	return text.Printable(objc.CategoryName(d.Class.Name, category))
}

// imageName gives a name that stays the same when the file is renamed, where
// that is possible, and when Xcode moves an app's code into a debug dylib.
func imageName(image *objc.Image) string {
	if image.Kind == objc.Executable || strings.HasSuffix(image.Path, ".debug.dylib") {
		return "(executable)"
	}
	return path.Base(cmp.Or(image.InstallName, image.Path))
}

// covers reports whether an accepted definition can stand for today's. One that
// was accepted with no owner covers whoever is in that list.
func (id Identity) covers(today Identity) bool {
	agree := func(a, b string) bool { return a == "" || b == "" || a == b }
	return (id.Owner == "" || id.Owner == today.Owner) && agree(id.List, today.holder) &&
		agree(id.Image, today.Image) && agree(id.Object, today.Object) && agree(id.Types, today.Types)
}

func (id Identity) label() text.Message {
	name := text.New("compare.owner", "owner", id.Owner)
	if id.Owner == "" {
		name = text.New("compare.list", "list", id.List)
	}
	for _, detail := range []string{id.Object, id.Image, id.Types} {
		if detail != "" {
			name = text.New("compare.detail", "name", name, "detail", detail)
		}
	}
	return name
}

// change says why an accepted finding does not cover today's of the same subject.
// It is zero if it does. Losers may leave, or change places.
func (p Fingerprint) change(today Fingerprint) text.Message {
	if len(p.Definitions) > 0 && len(today.Definitions) > 0 {
		was, is := p.Definitions[0], today.Definitions[0]
		switch {
		case was.Owner != "" && is.Owner == "" && (Identity{Image: was.Image}).covers(is):
			return text.New("compare.unconfirmed", "winner", was.label())
		case !was.covers(is):
			return text.New("compare.otherWinner", "winner", was.label())
		case !coverAll(p.Definitions[1:], today.Definitions[1:]):
			return text.New("compare.furtherDefinition")
		}
	}
	was, _ := check.ParseSeverity(p.Severity)
	if is, _ := check.ParseSeverity(today.Severity); is > was {
		return text.New("compare.worse")
	}
	return text.Message{}
}

// coverAll reports whether each of today's definitions has an accepted one to itself.
func coverAll(accepted, today []Identity) bool {
	accepted = slices.Clone(accepted)
	for _, id := range today {
		i := slices.IndexFunc(accepted, func(a Identity) bool { return a.covers(id) })
		if i < 0 {
			return false
		}
		accepted = slices.Delete(accepted, i, i+1)
	}
	return true
}
