package lesson

import (
	"slices"

	"catscan/core/draw/diagram"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func launchLesson() lesson {
	asked, answered := predict(launchCaller)
	return lesson{text.New("lesson.launch"), "animal", []string{"Animal.m", "Eat.m", "Play.m", "main.m"},
		[]step{launchSource, asked, answered, launchClassic, launchModern}}
}

func launchSource(b *board) {
	b.show("Animal.m")
	b.show("Eat.m", "speak")
	b.show("Play.m", "speak")
	b.show("main.m")
	b.tell("launchSource")
}

func launchCaller(b *board) {
	dyld, system := &diagram.Lane{Name: "dyld", X: 54}, &diagram.Lane{Name: "libSystem", X: 250}
	objc, app := &diagram.Lane{Name: "libobjc", X: 446}, &diagram.Lane{Name: "app", X: 610, Tone: diagram.OfClass}
	exchanges := []diagram.Exchange{
		{From: dyld, To: system, Label: "libSystem_initializer"},
		{From: system, To: objc, Label: "_objc_init"},
		{From: objc, To: dyld, Label: "_dyld_objc_notify_register(map_images, …)"},
		{To: objc, Label: "map_images", Lit: true},
	}
	if b.revealed {
		exchanges[len(exchanges)-1].From = dyld
		exchanges = append(exchanges, []diagram.Exchange{
			{From: objc, To: dyld, Label: b.word("returns", "function", "map_images"), Return: true},
			{From: dyld, To: objc, Label: b.word("registered"), Return: true},
			{From: dyld, To: objc, Label: "load_images"},
			{From: dyld, To: app, Label: "main"},
		}...)
	}
	b.Sequence([]*diagram.Lane{dyld, system, objc, app}, exchanges)
	answer := b.word("callerDyld")
	b.ask("launchCaller", []string{b.word("callerInit"), answer, b.word("callerLater")}, answer)
	b.illustrate("objc4-756.2", "dyld-655.1.1")
}

// launchLanes gives the parties of the way down to attachLists, and one call of it for each that the engine traces.
func launchLanes(b *board, version string) (lanes []*diagram.Lane, calls []diagram.Exchange) {
	p := b.open(examples.Animal, "Animal")
	objc, class := &diagram.Lane{Name: "libobjc", X: 200}, &diagram.Lane{Name: p.class.Name, X: 610, Tone: diagram.OfClass}
	trace := p.trace(version)
	for _, call := range trace.Calls {
		name := p.holder(trace.Lists[call.Old].List)
		calls = append(calls, diagram.Exchange{From: objc, To: class, Label: "attachLists(" + name + ")", Tone: toneOf(name)})
	}
	b.basis = text.New("lesson.tracedCalls", "version", version)
	return []*diagram.Lane{{Name: "dyld", X: 54}, objc, class}, calls
}

func within(lane *diagram.Lane, label string) diagram.Exchange {
	return diagram.Exchange{From: lane, To: lane, Label: label}
}

func launchClassic(b *board) {
	lanes, calls := launchLanes(b, "756.2")
	dyld, objc := lanes[0], lanes[1]
	exchanges := []diagram.Exchange{
		{From: dyld, To: objc, Label: "map_images", Lit: true},
		within(objc, "map_images_nolock → _read_images"), within(objc, "methodizeClass"), calls[0],
	}
	for _, call := range calls[1:] {
		exchanges = append(exchanges, within(objc, "remethodizeClass → attachCategories"), call)
	}
	b.Sequence(lanes, exchanges)
	b.tell("launchClassic")
}

func launchModern(b *board) {
	lanes, calls := launchLanes(b, "951.1")
	dyld, objc := lanes[0], lanes[1]
	exchanges := []diagram.Exchange{
		{From: dyld, To: objc, Label: "map_images"}, within(objc, "map_images_nolock → _read_images"),
		{From: dyld, To: objc, Label: "load_images", Lit: true}, within(objc, "loadAllCategoriesIfNeeded"),
	}
	// The first category makes class_rw_ext_t, which attaches the class's own list.
	attach := within(objc, "attachCategories")
	b.Sequence(lanes, slices.Concat(exchanges, []diagram.Exchange{attach}, calls[:2], []diagram.Exchange{attach}, calls[2:],
		[]diagram.Exchange{{From: objc, To: lanes[2], Label: "+load"}}))
	b.tell("launchModern")
}
