package view

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/draw/diagram"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

// FindingCard is a finding's card. Only the chosen one has Sentences and what follows them.
type FindingCard struct {
	Key             string           `json:"key"`
	Title           string           `json:"title"`
	Badge           Badge            `json:"badge"`
	Target          Destination      `json:"target"`
	Definitions     []DefinitionLine `json:"definitions,omitempty"`
	MoreDefinitions string           `json:"moreDefinitions,omitempty"`
	// Doubt is set on a closed card whose winner depends on something.
	Doubt string `json:"doubt,omitempty"`

	Sentences    []Sentence `json:"sentences,omitempty"`
	Confirm      *Sentence  `json:"confirm,omitempty"`
	UnknownOwner bool       `json:"unknownOwner,omitempty"`
	CanReorder   bool       `json:"canReorder,omitempty"`
}

// DefinitionLine is one line of a card.
type DefinitionLine struct {
	Verdict   string `json:"verdict"`
	Runs      bool   `json:"runs,omitempty"`
	Name      string `json:"name"`
	Where     string `json:"where"`
	Signature string `json:"signature,omitempty"`
	Details   string `json:"details,omitempty"`
}

// Sentence is a labelled sentence, perhaps with a command after it.
type Sentence struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	Code  string `json:"code,omitempty"`
}

// The most definitions on a closed card and on the chosen one.
const fewDefinitions, manyDefinitions = 4, 50

func (v *View) card(f *check.Finding, chosen bool) FindingCard {
	card := FindingCard{
		Key: v.keyOf(f), Title: text.Printable(f.Subject()), Target: v.destinationOf(f),
		Badge: Badge{f.Severity.String(), v.say(f.Tag()), f.Rule.Name()},
	}
	most := fewDefinitions
	if chosen {
		most = manyDefinitions
		v.explain(f, &card)
	} else if f.Certainty == check.Depends {
		card.Doubt = v.say(text.New("view.depends"))
	}
	signatures := f.Signatures()
	for i := range head(f.Definitions, most) {
		definition := v.definition(f, i, chosen)
		if signatures != nil {
			definition.Signature = v.say(signatures[i])
		}
		card.Definitions = append(card.Definitions, definition)
	}
	if rest := len(f.Definitions) - most; rest > 0 {
		card.MoreDefinitions = v.say(text.New("view.restInExport", "count", rest))
	}
	return card
}

func (v *View) explain(f *check.Finding, card *FindingCard) {
	card.Sentences = []Sentence{
		{Label: v.say(text.New("view.why")), Text: v.say(f.Why())},
		{Label: v.say(text.New("view.certainty")), Text: v.say(f.Verdict())},
		{Label: v.say(text.New("view.fix")), Text: v.say(f.Fix())},
	}
	for _, wanted := range origin.EvidenceWanted(f.Definitions) {
		card.Sentences = append(card.Sentences, Sentence{Label: v.say(text.New("evidence.label")), Text: v.say(wanted)})
	}
	if hooked := f.ReadAfterLaunch(); !hooked.IsZero() {
		card.Sentences = slices.Insert(card.Sentences, 1, Sentence{Label: v.say(text.New("hook.afterLaunch")), Text: v.say(hooked)})
	}
	if confirm := f.Confirm(); confirm.Command != "" {
		card.Confirm = &Sentence{v.say(text.New("view.confirm")), v.say(confirm.Intro), text.Printable(confirm.Command)}
	}
	card.UnknownOwner, card.CanReorder = f.OwnerUnknown(), f.Rule == (check.Collision{})
}

func (v *View) definition(f *check.Finding, index int, chosen bool) DefinitionLine {
	d, role := f.Definitions[index], f.Role(index)
	image := v.shortName(d.List.Image.Path)
	where := text.Printable(cmp.Or(d.Owner.Place(), image))
	name, details := d.Label(), []text.Message(nil)
	switch {
	case !d.IsMethod() || d.Class != f.Class:
	case d.Owner.Known && d.Owner.Category == "":
		name = text.New("view.classItself")
	case d.Owner.Known:
		name = text.New("view.category", "name", d.Owner.Category)
	case d.InFramework(): // its Label and Position say all that is known
	case d.Owner.Object == "" && spansImages(f): // then the image is the culprit, whatever the category
		name, where = text.New("view.inImage", "name", image), v.say(text.New("view.unknownOwner"))
		details = append(details, holder(d))
	default:
		name, details = text.New("view.unknownOwner"), append(details, holder(d))
	}
	if chosen {
		if d.Owner.Object != "" && !d.List.Image.Kind.Static() && len(v.Result.Process.Images) > 1 {
			details = append(details, text.Plain(image))
		}
		details = append(details, d.Position()...)
	}
	return DefinitionLine{
		Verdict: v.say(role.Label), Runs: role.Runs, Name: v.say(name), Where: where,
		Details: v.say(text.Plain(details)),
	}
}

func spansImages(f *check.Finding) bool {
	return slices.ContainsFunc(f.Definitions, func(d *origin.Definition) bool { return d.List.Image != f.Definitions[0].List.Image })
}

// holder gives what the bytes say of a definition with no known owner.
func holder(d *origin.Definition) text.Message {
	if d.List.Category == nil {
		return text.New("view.inOwnList", "address", d.Address())
	}
	return text.New("view.inList", "address", d.Address(), "name", d.List.Name())
}

// keyOf names a finding in a URL, and still does once evidence is added.
func (v *View) keyOf(f *check.Finding) string {
	if f.Class == nil {
		return f.Rule.Name() + "." + text.Printable(f.Image.Path)
	}
	return f.Rule.Name() + "." + v.ClassKey(f.Class) + text.Printable(f.SignedSelector())
}

// finding gives the finding that a key names, or nil.
func (v *View) finding(key string, atLeast check.Severity) *check.Finding {
	for _, group := range v.readGroups(atLeast) {
		if !strings.HasPrefix(key, group.Rule.Name()) {
			continue
		}
		for _, f := range group.Findings {
			if strings.HasSuffix(key, text.Printable(f.Selector)) && v.keyOf(f) == key {
				return f
			}
		}
	}
	return nil
}

func (v *View) destinationOf(f *check.Finding) Destination {
	target := Destination{Finding: v.keyOf(f)}
	if f.Class != nil {
		target.Class = v.ClassKey(f.Class)
	}
	if f.Selector != "" {
		target.Side, target.Selector = diagram.SideName(f.Side), text.Printable(f.Selector)
	}
	return target
}
