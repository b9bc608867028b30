package diagram

import (
	"slices"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

func categoryName(name string) string { return "(" + text.Printable(name) + ")" }

// slotDetail is the pointer's value, or why there is none to show. For a part of a merged list, it is its place there.
func (r *request) slotDetail(slot attach.Slot) string {
	switch cut := r.unmerger.Cuts[slot.MethodList]; {
	case cut != nil && len(cut.Indexes) > 0:
		return r.entryRange(cut.Indexes[0], cut.Indexes[len(cut.Indexes)-1])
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

// entryRange names entries by their indexes, which start at 0 everywhere.
func (r *request) entryRange(first, last int) string {
	if first == last {
		return r.say(text.New("diagram.entry", "first", first))
	}
	return r.say(text.New("diagram.entryRange", "first", first, "last", last))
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
	definition = s.onDisk(definition)
	owner := s.ownerOf(definition)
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
	return []string{"data-record", kind, "data-address", text.Address(address), "data-image", ImageKey(r.images, image)}
}

// ImageKey names an image for a page: "3" is one of the images, and "3.7" a member of that one.
func ImageKey(images []*objc.Image, image *objc.Image) string {
	key := strconv.Itoa(slices.Index(images, image.Container()))
	if image.Library != nil {
		key += "." + strconv.Itoa(slices.Index(image.Library.Members, image))
	}
	return key
}

// listRecord gives the data attributes that open a slot's list or, for a part, the merged list from the part's first entry on.
func (r *request) listRecord(slot attach.Slot) []string {
	cut := r.unmerger.Cuts[slot.MethodList]
	if cut == nil {
		return r.record(listKinds[r.array], slot.Image, slot.Location())
	}
	record := r.record(listKinds[r.array], slot.Image, cut.From.Address)
	if record != nil && len(cut.Indexes) > 0 && cut.Indexes[0] > 0 {
		record = append(record, "data-entry", strconv.Itoa(cut.Indexes[0]))
	}
	return record
}

// listKinds is indexed by attach.ArrayKind.
var listKinds = [...]string{"method_list_t", "property_list_t", "protocol_list_t"}

// Recolour gives every category its colours by name, rival or not, and labels it by its name alone.
func (s *Subject) Recolour(hueOf func(category string) svg.Hue) { s.hueOf = hueOf }

func (s *Subject) categoryHue(name string) svg.Hue {
	if s.hueOf != nil {
		return s.hueOf(name)
	}
	if h, ok := s.hues[name]; ok {
		return h
	}
	return svg.CategoryHues[len(name)%len(svg.CategoryHues)]
}
