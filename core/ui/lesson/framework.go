package lesson

import (
	"path"
	"slices"

	"catscan/core/draw/diagram"
	"catscan/core/draw/sketch"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func frameworkLesson() lesson {
	siblings := frameworkWinner("frameworkSiblings", "rest", "Eat", "Play")
	app := frameworkWinner("frameworkApp", "speak", "Animal", "Eat", "Play", "Zoo")
	return lesson{text.New("lesson.framework"), "animal", []string{"Animal.m", "Eat.m", "Play.m", "Common.m"}, []step{
		listing("frameworkSource", excerpt{"Animal.m", "speak"}, excerpt{"Eat.m", "speak", "rest"}, excerpt{"Play.m"}, excerpt{"Common.m"}),
		siblings, answer(siblings), app, answer(app), frameworkCulprit,
	}}
}

// frameworkWinner draws the app over its frameworks, in load order, and asks in which image a selector's winner is.
func frameworkWinner(key, selector string, images ...string) step {
	return func(s *slide) {
		p := s.open(examples.ZooApp, "Animal")
		definitions := p.definitions(objc.Instance, selector)
		s.ask(key, backquote(images...), backquote(definitions[0].List.Image.Name())[0])
		s.exploreAt(diagram.View{Selector: selector})
		var cards []sketch.Card
		for i, image := range p.result.Process.Images {
			card := sketch.Card{Title: path.Base(path.Dir(image.Path)), Detail: s.say("linked", "number", i), Tone: toneOf(image.Name())}
			if s.Narrow() {
				card.Title = image.Name()
			}
			if s.revealed {
				card.Detail = s.say("attached", "number", len(p.result.Process.Images)-i)
			} else if image == p.main() {
				card.Detail = s.say("theExecutable")
			}
			if at := slices.IndexFunc(definitions, func(d *origin.Definition) bool { return d.List.Image == image }); at >= 0 {
				card.Rows = []sketch.CardRow{{Name: qualifiedName(p.class.Name, definitions[at].List.Name())}, {Name: "-" + selector, Note: unknown, Mark: sketch.Highlighted}}
				if s.revealed {
					card.Rows[1].Note, card.Rows[1].Mark = "", verdict(definitions, at)
				}
			}
			cards = append(cards, card)
		}
		app := s.Card(182, 0, 300, cards[0])
		for _, framework := range s.Spread(s.Below(80), cards[1:]...) {
			s.Arrow(app.Bottom(), framework.Top())
		}
	}
}

func frameworkCulprit(s *slide) {
	var cards []sketch.Card
	var winner *origin.Definition
	for _, example := range []string{examples.ZooApp, examples.Zoo} {
		winner = s.open(example, "Animal").definitions(objc.Instance, "speak")[0]
		object := sketch.CardRow{Name: unknown, Note: s.say("object"), Mark: sketch.Highlighted}
		if winner.Owner.Known {
			object.Name = winner.Owner.Object
		}
		cards = append(cards, sketch.Card{Title: "-[Animal speak]", Tone: toneOf("Zoo"), Rows: []sketch.CardRow{
			{Name: winner.List.Image.Name(), Note: s.say("image")}, {Name: text.Address(winner.Address()), Note: "IMP"},
			{Name: winner.List.Name(), Note: s.say("listName")}, object,
		}})
	}
	given := s.Spread(0, sketch.Card{Title: "Zoo.app", Detail: s.say("stripped")}, sketch.Card{Title: "Zoo.app + libAds.a", Detail: s.say("matched")})
	for i, found := range s.Spread(s.Below(50), cards...) {
		s.Arrow(given[i].Bottom(), found.Top())
	}
	s.exploreAt(diagram.View{Selector: "speak"})
	s.explain("frameworkCulprit", "object", winner.Owner.Object)
}
