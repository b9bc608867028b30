package lesson

import (
	"slices"

	"catscan/core/draw/diagram"
	"catscan/core/draw/sketch"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func launchLesson() lesson {
	return lesson{text.New("lesson.launch"), "animal", []string{"Animal.m", "Eat.m", "Play.m", "main.m"}, []step{
		listing("launchSource", excerpt{"Animal.m"}, excerpt{"Eat.m", "speak"}, excerpt{"Play.m", "speak"}, excerpt{"main.m"}),
		launchCaller, answer(launchCaller), launchClassic, launchModern,
	}}
}

func launchCaller(s *slide) {
	dyld, system := &sketch.Lane{Name: "dyld", X: 54}, &sketch.Lane{Name: "libSystem", X: 240}
	objc, app := &sketch.Lane{Name: "libobjc", X: 425}, &sketch.Lane{Name: s.say("theApp"), X: 610, Tone: sketch.OfClass}
	exchanges := []sketch.Exchange{
		{From: dyld, To: system, Label: "libSystem_initializer"},
		{From: system, To: objc, Label: "_objc_init"},
		{From: objc, To: dyld, Label: "_dyld_objc_notify_register(map_images, …)"},
		{To: objc, Label: "map_images", Highlighted: true},
	}
	if s.revealed {
		exchanges[len(exchanges)-1].From = dyld
		exchanges = append(exchanges, []sketch.Exchange{
			{From: objc, To: dyld, Label: s.say("returns", "function", "map_images"), Return: true},
			{From: dyld, To: objc, Label: s.say("registered"), Return: true},
			{From: dyld, To: objc, Label: "load_images"},
			{From: dyld, To: app, Label: "main"},
		}...)
	}
	s.Sequence([]*sketch.Lane{dyld, system, objc, app}, exchanges)
	right := s.say("callerDyld")
	s.ask("launchCaller", []string{s.say("callerInit"), right, s.say("callerLater")}, right)
	s.markIllustration("objc4-756.2", "dyld-655.1.1")
}

// launchLanes gives the lanes from dyld down to the class, and an arrow for each call of attachLists that the engine traces.
func launchLanes(s *slide, version string) (lanes []*sketch.Lane, calls []sketch.Exchange) {
	p := s.open(examples.Animal, "Animal")
	objc, class := &sketch.Lane{Name: "libobjc", X: 230}, &sketch.Lane{Name: p.class.Name, X: 610, Tone: sketch.OfClass}
	trace := p.trace(version)
	for _, call := range trace.Calls {
		name := p.holder(trace.Lists[call.Old].List)
		calls = append(calls, sketch.Exchange{From: objc, To: class, Label: "attachLists(" + name + ")", Tone: toneOf(name)})
	}
	s.exploreAt(diagram.View{Runtime: version})
	s.basis = text.New("lesson.tracedCalls", "version", version)
	return []*sketch.Lane{{Name: "dyld", X: 54}, objc, class}, calls
}

func selfCall(lane *sketch.Lane, label string) sketch.Exchange {
	return sketch.Exchange{From: lane, To: lane, Label: label}
}

func launchClassic(s *slide) {
	lanes, calls := launchLanes(s, classicVersion)
	dyld, objc := lanes[0], lanes[1]
	exchanges := []sketch.Exchange{
		{From: dyld, To: objc, Label: "map_images", Highlighted: true},
		selfCall(objc, "map_images_nolock → _read_images"), selfCall(objc, "methodizeClass"), calls[0],
	}
	for _, call := range calls[1:] {
		exchanges = append(exchanges, selfCall(objc, "remethodizeClass → attachCategories"), call)
	}
	s.Sequence(lanes, exchanges)
	s.explain("launchClassic")
}

func launchModern(s *slide) {
	lanes, calls := launchLanes(s, "951.1")
	dyld, objc := lanes[0], lanes[1]
	exchanges := []sketch.Exchange{
		{From: dyld, To: objc, Label: "map_images"}, selfCall(objc, "map_images_nolock → _read_images"),
		{From: dyld, To: objc, Label: "load_images", Highlighted: true}, selfCall(objc, "loadAllCategoriesIfNeeded"),
	}
	// The first category makes class_rw_ext_t, which attaches the class's own list.
	attach := selfCall(objc, "attachCategories")
	s.Sequence(lanes, slices.Concat(exchanges, []sketch.Exchange{attach}, calls[:2], []sketch.Exchange{attach}, calls[2:],
		[]sketch.Exchange{{From: objc, To: lanes[2], Label: "+load"}}))
	s.explain("launchModern")
}
