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
	Key    string      `json:"key"`
	Title  string      `json:"title"`
	Badge  Badge       `json:"badge"`
	Target Destination `json:"target"`
	// Effect says what happens, where a library is seen to be hurt.
	Effect          string           `json:"effect,omitempty"`
	Definitions     []DefinitionLine `json:"definitions,omitempty"`
	MoreDefinitions string           `json:"moreDefinitions,omitempty"`
	// Observed says what a console log shows. Disagrees is set if that is not what the card says.
	Observed  string `json:"observed,omitempty"`
	Disagrees bool   `json:"disagrees,omitempty"`
	// Doubt is set on a closed card whose winner depends on something.
	Doubt string `json:"doubt,omitempty"`

	Sentences []Sentence `json:"sentences,omitempty"`
	// Why is folded away, under its Label. It is nil where the reason is among the Sentences.
	Why          *Sentence `json:"why,omitempty"`
	Confirm      *Sentence `json:"confirm,omitempty"`
	UnknownOwner bool      `json:"unknownOwner,omitempty"`
	CanReorder   bool      `json:"canReorder,omitempty"`
	// OnlyLibraries is set where no dSYM or link map would name the unknown owner.
	OnlyLibraries bool `json:"onlyLibraries,omitempty"`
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
		Key: v.keyOf(f), Title: text.Printable(f.Subject()), Target: v.destinationOf(f), Effect: v.say(f.Effect()),
		Badge: Badge{f.Severity.String(), v.say(f.Tag()), f.Rule.Name()},
	}
	observed := f.Observed()
	card.Observed, card.Disagrees = v.say(observed.Sentence), observed.Agreement == check.Disagrees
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
	add := func(label, sentence text.Message) {
		if !sentence.IsZero() {
			card.Sentences = append(card.Sentences, Sentence{Label: v.say(label), Text: v.say(sentence)})
		}
	}
	if f.Rule == (check.Collision{}) {
		// The definitions show what happens, so the reason can wait. A doubt cannot.
		why := text.Paragraph(f.Why(), f.Verdict())
		if f.Certainty == check.Depends {
			why = f.Why()
			add(text.New("view.certainty"), f.Verdict())
		}
		card.Why = &Sentence{Label: v.say(text.New("sender.whyItWins")), Text: v.say(why)}
	} else {
		add(text.New("view.why"), f.Why())
		add(text.New("view.certainty"), f.Verdict())
	}
	add(text.New("hook.afterLaunch"), f.ReadAfterLaunch())
	add(text.New("sender.codeLabel"), f.Code())
	add(text.New("sender.sentByLabel"), f.SentBy())
	add(text.New("view.fix"), f.Fix())
	for _, wanted := range origin.EvidenceWanted(f.Definitions) {
		add(text.New("evidence.label"), wanted)
	}
	if confirm := f.Confirm(); confirm.Command != "" {
		card.Confirm = &Sentence{v.say(text.New("view.confirm")), v.say(confirm.Lead()), text.Printable(confirm.Command)}
	}
	card.UnknownOwner, card.CanReorder = f.OwnerUnknown(), f.Rule == (check.Collision{})
	card.OnlyLibraries = card.UnknownOwner && origin.OnlyLibrariesHelp(f.Definitions)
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
	case d.InFramework(): // its Label names the image
		where = text.Printable(d.Owner.Place())
	case d.Owner.Object == "" && spansImages(f): // then the image is the culprit, whatever the category
		name, where = text.New("view.inImage", "name", image), v.say(text.New("view.unknownOwner"))
		details = append(details, holder(d))
	default:
		name, details = text.New("view.unknownOwner"), append(details, holder(d))
	}
	if f.Yours(d) {
		where = v.say(text.New("sender.whereYours", "where", text.Plain(cmp.Or(d.Owner.Place(), image))))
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
	return text.New("view.inList", "address", d.Address(), "name", d.List.ShortName())
}

// keyOf names a finding in a URL, and still does once evidence is added.
func (v *View) keyOf(f *check.Finding) string {
	if f.Class == nil {
		return f.Rule.Name() + "." + text.Printable(f.Subject())
	}
	return f.Rule.Name() + "." + v.ClassKey(f.Class) + text.Printable(f.SignedSelector())
}

// finding gives the finding that a key names, or nil. It may be a collision that was set aside after the reader chose it.
func (v *View) finding(key string, atLeast check.Severity) *check.Finding {
	named := func(f *check.Finding) bool {
		return strings.HasPrefix(key, f.Rule.Name()) && strings.HasSuffix(key, text.Printable(f.Selector)) && v.keyOf(f) == key
	}
	groups := v.readGroups(atLeast)
	if slices.ContainsFunc(v.Result.SameCode(), named) {
		groups = v.readSameCodeGroups()
	}
	for _, group := range groups {
		if at := slices.IndexFunc(group.Findings, named); at >= 0 {
			return group.Findings[at]
		}
	}
	return nil
}

func (v *View) destinationOf(f *check.Finding) Destination {
	target := Destination{Finding: v.keyOf(f)}
	if f.Class != nil {
		target.Class = v.ClassKey(f.Class)
	}
	if f.Selector != "" && f.Class == nil {
		target.View, target.Message = "lookup", text.Printable(f.Selector)
	} else if f.Selector != "" {
		target.Side, target.Selector = diagram.SideName(f.Side), text.Printable(f.Selector)
	}
	return target
}
