package diagram

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// legend labels and colours the lists of one array. Each list of an array has a category of its own, or nil.
type legend struct {
	req *request
	// className is that of the class whose array it is.
	className string
	// namesakes holds the label of each category that shares its name with another.
	namesakes map[*objc.Category]label
	// byLibrary is set where the rivals come from several libraries.
	byLibrary bool
	// rivalHues holds the colours of the rivals, by entry and by list. It is nil where there are no rivals.
	rivalHues map[rivalKey]svg.Hue
}

// rivalKey is an entry of a category's list, or with the index wholeList the list itself.
type rivalKey struct {
	category *objc.Category
	index    int
}

const wholeList = -1

// label names a list. source is its library or object, where that tells it from others.
type label struct{ source, name string }

func (l label) String() string { return strings.TrimPrefix(l.source+" "+l.name, " ") }

// newLegend makes the legend of an array whose lists are in search order. rivals are the definitions in focus.
func newLegend(r *request, array attach.ListArray, lists []attach.List, rivals []attach.Entry) *legend {
	l := &legend{req: r, className: array.Class.Name}
	if r.namesakeCache[array] == nil {
		r.namesakeCache[array] = l.labelNamesakes(lists)
	}
	l.namesakes = r.namesakeCache[array]
	if len(rivals) > 0 && r.hueOf == nil {
		l.rivalHues = l.colourRivals(rivals)
		first := r.libraryOfEntry(rivals[0])
		l.byLibrary = slices.ContainsFunc(rivals, func(rival attach.Entry) bool { return r.libraryOfEntry(rival) != first })
	}
	return l
}

// labelNamesakes tells categories of one name apart: by library, or else by object, or else by number.
func (l *legend) labelNamesakes(lists []attach.List) map[*objc.Category]label {
	byName, labels := map[string][]attach.List{}, map[*objc.Category]label{}
	for _, list := range slices.Backward(lists) {
		if list.Category != nil && l.req.unnamedPart(list) == 0 {
			byName[list.Name()] = append(byName[list.Name()], list)
		}
	}
	for name, namesakes := range byName {
		if len(namesakes) == 1 {
			continue
		}
		libraries, objects, numbered := map[string]int{}, map[string]int{}, 0
		for _, list := range namesakes {
			libraries[l.req.libraryOf(list)]++
			objects[l.req.objectOf(list)]++
		}
		for _, list := range namesakes {
			each := label{source: l.req.libraryOf(list), name: categoryName(name)}
			switch object := l.req.objectOf(list); {
			case libraries[each.source] == 1:
			case object != "" && objects[object] == 1:
				each.source = text.Printable(object)
			default:
				numbered++
				each.name += " #" + strconv.Itoa(numbered)
			}
			labels[list.Category] = each
		}
	}
	return labels
}

// colourRivals gives the real winner green, and the others a colour each in the order in which they are really
// searched. So a rival keeps its colour in the replay and in a what-if.
func (l *legend) colourRivals(rivals []attach.Entry) map[rivalKey]svg.Hue {
	ranks := map[Code][]int{}
	for rank, entry := range l.req.realRivals {
		key := CodeOf(entry)
		ranks[key] = append(ranks[key], rank)
	}
	hues := map[rivalKey]svg.Hue{}
	for i, rival := range slices.Backward(rivals) {
		// Folded code gives several rivals one address.
		key, rank := CodeOf(rival), i
		if left := ranks[key]; len(left) > 0 {
			rank, ranks[key] = left[len(left)-1], left[:len(left)-1]
		}
		hue := svg.RivalHue(rank)
		if owner := l.req.ownerOf(rival); owner.Known && owner.Category == "" {
			hue = svg.ClassHue
		}
		hues[rivalKey{rival.List.Category, rival.Index}] = hue
		if rival.List.Category == nil && l.req.unnamedPart(rival.List) == 0 {
			hue = svg.ClassHue
		}
		hues[rivalKey{rival.List.Category, wholeList}] = hue
	}
	return hues
}

// slotLabel names the list that a slot points to.
func (l *legend) slotLabel(slot attach.Slot) label {
	r := l.req
	named := label{name: text.Printable(l.className)}
	switch part := r.unnamedPart(slot.List); {
	case slot.Source == attach.FromRuntime:
		return label{name: r.say(text.New("diagram.runtimeList"))}
	case slot.Source == attach.UnknownBaseLists:
		return label{name: r.say(text.New("diagram.tail"))}
	case part > 0:
		named.name = r.say(text.New("diagram.unnamed", "number", part))
	case slot.Category == nil:
		return named
	case r.merged[slot.MethodList] != nil && r.hueOf == nil: // it has the name of just one of its categories
		named.name = r.markMerged(slot.MethodList, categoryName(slot.Category.Name))
	case l.namesakes[slot.Category] != label{}:
		return l.namesakes[slot.Category]
	default:
		named.name = categoryName(slot.Category.Name)
	}
	if l.byLibrary {
		named.source = r.libraryOf(slot.List)
	}
	return named
}

// markMerged adds to a list's label that it is merged, as a question if that is only inferred.
func (r *request) markMerged(list *objc.MethodList, name string) string {
	if cut := r.merged[list]; cut != nil && cut.Unproven {
		return r.say(text.New("diagram.perhapsMergedList", "list", name))
	}
	return r.say(text.New("diagram.mergedList", "list", name))
}

// oneLineLabel gives what of a label fits on one line: all of it, or else its name if that is unique.
func (l *legend) oneLineLabel(slot attach.Slot, width int) string {
	named := l.slotLabel(slot)
	if _, isNamesake := l.namesakes[slot.Category]; isNamesake || smallNameFont.Width(named.String()) <= width {
		return named.String()
	}
	return named.name
}

// slotHue gives the colours of a list. Where there are rivals, all other lists are grey.
func (l *legend) slotHue(slot attach.Slot) svg.Hue {
	switch hue, isRival := l.rivalHues[rivalKey{slot.Category, wholeList}]; {
	case slot.Source == attach.FromRuntime, slot.Source == attach.UnknownBaseLists:
		return svg.UnknownHue
	case isRival:
		return hue
	case l.rivalHues != nil:
		return svg.UnknownHue
	case l.req.unnamedPart(slot.List) > 0:
		return svg.CategoryHues[l.req.unnamedPart(slot.List)%len(svg.CategoryHues)]
	case slot.Category == nil:
		return svg.ClassHue
	}
	if hue, isNamesake := l.req.namesakeHues[slot.Category]; isNamesake && l.req.hueOf == nil {
		return hue
	}
	return l.req.categoryHue(slot.Category.Name)
}

// author names whoever wrote a definition, with the library where that tells it apart.
func (l *legend) author(definition attach.Entry) text.Message {
	switch image, imp := definition.List.Image, definition.Method().IMP; {
	case l.req.ownerOf(definition).Known:
	case image.IsFramework():
		return text.New("evidence.frameworkLabel", "image", image.BaseName(), "address", imp)
	default:
		return text.New("diagram.definerIMP", "imp", imp)
	}
	who := l.req.definer(l.className, definition)
	if l.byLibrary && l.req.ownerOf(definition).Category != "" {
		return text.New("whatif.from", "who", who, "image", l.req.libraryOfEntry(definition))
	}
	return who
}

func (s *Subject) ownerOf(entry attach.Entry) objc.Owner {
	if owners := s.unmerger.Owners[entry.List.MethodList]; owners != nil {
		return owners[entry.Index]
	}
	return objc.Owner{}
}

// libraryOfEntry gives the name that people call a definition's library by: Ads for libAds.a.
func (s *Subject) libraryOfEntry(entry attach.Entry) string {
	return text.Printable(origin.LibraryName(cmp.Or(origin.LibraryOf(s.ownerOf(entry).Object), entry.List.Image.BaseName())))
}

// libraryOf gives the library of a list. Where several libraries' categories were merged into it, that is its image.
func (s *Subject) libraryOf(list attach.List) string {
	if s.objectOf(list) == "" {
		list.MethodList = nil
	}
	return s.libraryOfEntry(attach.Entry{List: list})
}

// objectOf gives the object file that all of a list's methods come from, or nothing.
func (s *Subject) objectOf(list attach.List) string {
	owners := s.unmerger.Owners[list.MethodList]
	if len(owners) == 0 || slices.ContainsFunc(owners, func(owner objc.Owner) bool { return owner.Object != owners[0].Object }) {
		return ""
	}
	return owners[0].Object
}

// unnamedPart gives the number of a list that was cut out by inference, and 0 for any other list.
func (s *Subject) unnamedPart(list attach.List) int {
	if cut := s.unmerger.Cuts[list.MethodList]; cut != nil {
		return cut.Unnamed
	}
	return 0
}

// onDisk gives the entry of the file that an entry stands for, which is another if its list was cut from a merged one.
func (s *Subject) onDisk(entry attach.Entry) attach.Entry {
	if cut := s.unmerger.Cuts[entry.List.MethodList]; cut != nil && entry.Index < len(cut.Indexes) {
		return attach.Entry{List: cut.From, Index: cut.Indexes[entry.Index]}
	}
	return entry
}
