package lesson

import (
	"path"
	"slices"

	"catscan/core/draw/diagram"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func frameworkLesson() lesson {
	asked, answered := predict(frameworkWinner("frameworkSiblings", "rest", "Eat", "Play"))
	askedAgain, answeredAgain := predict(frameworkWinner("frameworkApp", "speak", "Animal", "Eat", "Play", "Zoo"))
	return lesson{text.New("lesson.framework"), "animal", []string{"Animal.m", "Eat.m", "Play.m", "Common.m"},
		[]step{frameworkSource, asked, answered, askedAgain, answeredAgain, frameworkCulprit}}
}

func frameworkSource(b *board) {
	b.show("Animal.m", "speak")
	b.show("Eat.m", "speak", "rest")
	b.show("Play.m")
	b.show("Common.m")
	b.tell("frameworkSource")
}

// frameworkWinner draws the app over its frameworks, in load order, and asks in which image a selector's winner is.
func frameworkWinner(key, selector string, images ...string) step {
	return func(b *board) {
		p := b.open(examples.ZooApp, "Animal")
		definitions := p.definitions(objc.Instance, selector)
		b.ask(key, code(images...), code(definitions[0].List.Image.Name())[0])
		var cards []diagram.Card
		for i, image := range p.result.Process.Images {
			card := diagram.Card{Title: path.Base(path.Dir(image.Path)), Detail: b.word("linked", "number", i), Tone: toneOf(image.Name())}
			if b.revealed {
				card.Detail = b.word("attached", "number", len(p.result.Process.Images)-i)
			} else if image == p.main() {
				card.Detail = b.word("theExecutable")
			}
			if at := slices.IndexFunc(definitions, func(d *origin.Definition) bool { return d.List.Image == image }); at >= 0 {
				card.Rows = []diagram.CardRow{{Name: title(p.class.Name, definitions[at].List.Name())}, {Name: "-" + selector, Note: unknown, Mark: diagram.Lit}}
				if b.revealed {
					card.Rows[1].Note, card.Rows[1].Mark = "", verdict(definitions, at)
				}
			}
			cards = append(cards, card)
		}
		app := b.Card(202, 0, 260, cards[0])
		for _, framework := range b.spread(190, cards[1:]...) {
			b.Link(app.Foot(), framework.Top())
		}
	}
}

func frameworkCulprit(b *board) {
	var cards []diagram.Card
	var winner *origin.Definition
	for _, example := range []string{examples.ZooApp, examples.Zoo} {
		winner = b.open(example, "Animal").definitions(objc.Instance, "speak")[0]
		object := diagram.CardRow{Name: unknown, Note: b.word("object"), Mark: diagram.Lit}
		if winner.Owner.Known {
			object.Name = winner.Owner.Object
		}
		cards = append(cards, diagram.Card{Title: "-[Animal speak]", Tone: toneOf("Zoo"), Rows: []diagram.CardRow{
			{Name: winner.List.Image.Name(), Note: b.word("image")}, {Name: text.Address(winner.Address()), Note: "IMP"},
			{Name: winner.List.Name(), Note: b.word("listName")}, object,
		}})
	}
	given := b.spread(0, diagram.Card{Title: "Zoo.app", Detail: b.word("stripped")}, diagram.Card{Title: "Zoo.app + libAds.a", Detail: b.word("matched")})
	for i, found := range b.spread(100, cards...) {
		b.Link(given[i].Foot(), found.Top())
	}
	b.tell("frameworkCulprit", "object", winner.Owner.Object)
}
