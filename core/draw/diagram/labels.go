package diagram

import (
	"maps"
	"slices"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

func categoryName(name string) string { return "(" + text.Printable(name) + ")" }

// slotName names the list that a slot points to.
func (r *request) slotName(slot attach.Slot) string {
	switch slot.Source {
	case attach.FromCategory:
		return categoryName(slot.Category.Name)
	case attach.FromRuntime:
		return r.say(text.New("diagram.runtimeList"))
	case attach.UnknownBaseLists:
		return r.say(text.New("diagram.tail"))
	default:
		return text.Printable(r.class.Name)
	}
}

// slotDetail is the pointer's value, or why there is none to show.
func (r *request) slotDetail(slot attach.Slot) string {
	switch {
	case slot.Source == attach.UnknownBaseLists && r.class.System:
		return r.say(text.New("diagram.tailSystem"))
	case slot.Source == attach.UnknownBaseLists:
		return r.say(text.New("diagram.tailMissing"))
	case slot.Source == attach.FromRuntime, slot.Source == attach.FromSwift:
		return r.say(text.New("diagram.onHeap"))
	case slot.Location() == 0:
		return r.say(text.New("diagram.noAddress"))
	}
	return text.Address(slot.Location())
}

// entryName writes an entry as source code would.
func (r *request) entryName(name string) string {
	name = text.Printable(name)
	switch r.array {
	case attach.Methods:
		return r.side.Sign() + name
	case attach.Protocols:
		return "<" + name + ">"
	default:
		return name
	}
}

// definer names whoever wrote a definition. Where that is unknown it names the
// list, and never takes the list's name for the owner's.
func (s *Subject) definer(class string, definition attach.Entry) text.Message {
	var owner objc.Owner
	if owners := s.owners[definition.List.MethodList]; owners != nil {
		owner = owners[definition.Index]
	}
	switch {
	case owner.Known && owner.Category == "":
		return text.New("diagram.definerClass", "class", class)
	case owner.Known:
		return text.New("diagram.definerCategory", "category", owner.Category)
	case definition.List.Category != nil:
		class = categoryName(definition.List.Name())
	}
	return text.New("diagram.definerUnknown", "list", class, "imp", definition.Method().IMP)
}

// Describe says how a what-if changes a winner, on this class or another.
func (s *Subject) Describe(class string, change attach.ChangedWinner) text.Message {
	method := objc.MethodName(change.Side, class, "", change.Selector)
	was, now := s.definer(class, change.Was), s.definer(class, change.Now)
	if from, to := change.Was.List.Image, change.Now.List.Image; from != to {
		was, now = text.New("whatif.from", "who", was, "image", from.Name()), text.New("whatif.from", "who", now, "image", to.Name())
	}
	return text.New("whatif.change", "method", method, "was", was, "now", now)
}

// record gives the data attributes by which a page opens a structure, or nil if it is in no file.
func (r *request) record(kind string, image *objc.Image, address uint64) []string {
	if address == 0 || !image.InFile() {
		return nil
	}
	where := strconv.Itoa(slices.Index(r.images, image.Container()))
	if image.Library != nil {
		where += "." + strconv.Itoa(slices.Index(image.Library.Members, image))
	}
	return []string{"data-record", kind, "data-address", text.Address(address), "data-image", where}
}

// assignHues gives each category its colours. Categories that collide are seen
// together, so they are the first to get colours of their own.
func (s *Subject) assignHues() {
	var rivals []*objc.Category
	for _, side := range objc.Sides {
		array := attach.ListArray{Class: s.unmerged, Side: side}
		table := s.collisionsOf(array, array.Replay(attach.Runtimes[0]))
		for _, list := range slices.Backward(slices.Sorted(maps.Keys(table.entries))) {
			rivals = append(rivals, table.Lists[list].Category)
		}
	}
	for _, category := range slices.Concat(rivals, s.unmerged.Categories) {
		if category != nil && s.hues[category.Name] == (svg.Hue{}) {
			s.hues[category.Name] = svg.CategoryHues[len(s.hues)%len(svg.CategoryHues)]
		}
	}
}

// Recolour replaces the colours of every category.
func (s *Subject) Recolour(hueOf func(category string) svg.Hue) {
	for category := range s.hues {
		s.hues[category] = hueOf(category)
	}
}

func (s *Subject) slotHue(slot attach.Slot) svg.Hue {
	switch slot.Source {
	case attach.FromCategory:
		return s.categoryHue(slot.Category.Name)
	case attach.FromClass, attach.FromSwift:
		return svg.ClassHue
	default:
		return svg.UnknownHue
	}
}

func (s *Subject) categoryHue(name string) svg.Hue {
	if h, ok := s.hues[name]; ok {
		return h
	}
	return svg.CategoryHues[len(name)%len(svg.CategoryHues)]
}
