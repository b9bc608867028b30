package check

import (
	"cmp"
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// markOtherReceivers notes the findings whose selector another class has too, so that a sender may mean that one.
func (c *checker) markOtherReceivers(findings []*Finding) {
	// holders has, for each selector, two of the sides that define it, which is enough to tell.
	holders := map[string][]classSide{}
	for _, f := range findings {
		holders[f.Selector] = nil
	}
	for side, selector := range sidesDefining(c, holders) {
		if sides := holders[selector]; len(sides) < 2 && !slices.Contains(sides, side) {
			holders[selector] = append(sides, side)
		}
	}
	for _, f := range findings {
		isOther := func(holder classSide) bool { return holder != classSide{f.Class, f.Side} }
		anyReceiver := slices.ContainsFunc(f.Senders, func(sender origin.Sender) bool {
			return len(sender.Supers) == 0 || slices.Contains(sender.Supers, objc.Message{})
		})
		f.OtherReceivers = anyReceiver && (slices.ContainsFunc(holders[f.Selector], isOther) || c.SDK().Declared(f.Selector))
	}
}

// sendingLibrary is the functions of one library that send a selector.
type sendingLibrary struct {
	name  string
	sites int
	// functions counts them all, and methods names the first few that have a name.
	functions int
	methods   []string
}

// A report names so many libraries, and so many methods of each. JSON has them all.
const mostLibraries, mostMethods = 4, 2

// sendingLibraries has the library that lost its method first, and then the one with the most sends.
func (f *Finding) sendingLibraries() []*sendingLibrary {
	var all []*sendingLibrary
	byName := map[string]*sendingLibrary{}
	for _, sender := range f.Senders {
		name := libraryOfSender(sender).label()
		if byName[name] == nil {
			byName[name] = &sendingLibrary{name: name}
			all = append(all, byName[name])
		}
		l := byName[name]
		l.sites, l.functions = l.sites+sender.Sites, l.functions+1
		if sender.Name != "" && len(l.methods) < mostMethods && !slices.Contains(l.methods, sender.Name) {
			l.methods = append(l.methods, sender.Name)
		}
	}
	slices.SortStableFunc(all, func(a, b *sendingLibrary) int { return cmp.Compare(b.sites, a.sites) })
	if f.victim != nil {
		first := byName[libraryOfDefinition(f.victim).label()]
		if at := slices.Index(all, first); at > 0 {
			all = slices.Insert(slices.Delete(all, at, at+1), 0, first)
		}
	}
	return all
}

func (l *sendingLibrary) message() text.Message {
	args := []any{"library", l.name, "count", l.sites, "methods", l.methods}
	switch len(l.methods) {
	case 0:
		return text.New("sender.library", args...)
	case l.functions:
		return text.New("sender.libraryAll", args...)
	default:
		return text.New("sender.librarySome", args...)
	}
}

// SentBy sums up the Senders by library and method. It is zero where they were not read.
func (f *Finding) SentBy() text.Message {
	switch {
	case f.Senders == nil:
		return text.Message{}
	case len(f.Senders) == 0 && f.sentBySystem():
		return text.New("sender.onlySystem")
	case len(f.Senders) == 0:
		return text.New("sender.none")
	}
	libraries := f.sendingLibraries()
	list := libraries[0].message()
	for _, l := range libraries[1:min(len(libraries), mostLibraries)] {
		list = text.New("sender.next", "list", list, "next", l.message())
	}
	if rest := len(libraries) - mostLibraries; rest > 0 {
		list = text.New("sender.next", "list", list, "next", text.New("sender.moreLibraries", "count", rest))
	}
	if f.OtherReceivers {
		return text.New("sender.listUnsure", "list", list)
	}
	return text.New("sender.list", "list", list)
}

// sentBySystem reports whether the runtime or a system framework can send the selector to the class.
func (f *Finding) sentBySystem() bool {
	return slices.Contains([]string{"dealloc", "initialize", ".cxx_construct", ".cxx_destruct"}, f.Selector) ||
		f.replacedIn != "" || attach.Declarer(f.Class, f.Side, f.Selector) != nil
}
