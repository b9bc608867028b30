package diagram

import (
	"slices"
	"strconv"

	"catscan/core/text"
)

// gutter is the room beside the rows of a search, for the message's marker.
const gutter = 22

// drawSearch draws the lists in the order searched, with the message at the current one.
func (d *drawing) drawSearch(c *canvas, area box) int {
	stops, from := d.search.stops, 0
	if d.Compact {
		const rows = 4
		from = max(min(d.step-1, len(stops)-rows), 0)
		stops = first(stops[from:], rows)
	}
	y := area.y
	if !d.Standalone {
		y = c.lines(area, headingFont, headingFont.wrap(d.say(d.title()), area.w, 6)) + 2
	}
	var markers []box
	heading := text.Message{}
	for i, at := range d.search.stops[:from+len(stops)] {
		if !at.heading.IsZero() {
			heading = at.heading
		}
		if i < from {
			continue
		}
		if !heading.IsZero() {
			d.describe(heading)
			y = c.lines(box{area.x + gutter, y + 6, area.w - gutter, 0}, titleFont, titleFont.wrap(d.say(heading), area.w-gutter, 3)) + 2
			heading = text.Message{}
		}
		markers = append(markers, box{area.x + 2, y + 15, 14, 16})
		y = d.drawStop(c, i, box{area.x, y, area.w, 0})
	}
	if !d.HideVerdicts {
		d.drawMarker(c, markers[:d.step-from+1])
	}
	return y
}

// drawMarker draws the message at the last of the places, with its trail.
func (d *drawing) drawMarker(c *canvas, places []box) {
	here := places[len(places)-1]
	if len(places) > 1 {
		c.path(look{line: caution, weight: 1.5, dash: "2 4"}, "M%d %dV%d", here.x+4, places[0].y+8, here.y)
		if d.Animate || d.Play {
			c.slide(trackReal+"-step-"+strconv.Itoa(d.step), places[len(places)-2], here)
			defer c.close()
		}
	}
	c.path(look{fill: caution}, "M%d %dl%d %dl%d %dz", here.x, here.y, here.w, here.h/2, -here.w, here.h/2)
}

func (d *drawing) drawStop(c *canvas, i int, area box) int {
	at, inner := d.search.stops[i], c.layer()
	slot := box{area.x + gutter, area.y + 4, min(max(area.w/4, 104), 220), cellHeight}
	name, detail, h := d.stopName(at)
	if numberFont.width(detail) > slot.w-2 {
		detail = at.slots()
	}
	inner.rect(slot, look{fill: h.wash, line: h.line})
	twoLines(inner, slot, nameFont.in(h.line), name, numberFont, detail)

	words := box{slot.right() + 10, slot.y + 1, area.right() - slot.right() - 14, 0}
	searched := i <= d.step && !d.HideVerdicts
	if glyph := (box{area.right() - 128, slot.y + 2, 120, 20}); area.w >= wideFrom {
		words.w -= glyph.w + 12
		if searched && len(at.lists) == 1 {
			d.drawProbes(inner, at, glyph, h)
		}
	}
	outcome, f, v := d.outcome(i)
	words.y = inner.lines(words, f, f.wrap(d.say(outcome), words.w, 4))
	how := stopMethod(at, searched)
	words.y = inner.paragraph(words, noteFont, d.say(how))
	said := []text.Message{how, outcome}
	if v == runs && len(at.found) > 1 && !d.Compact { // the rest of a merged list's duplicates
		for _, loser := range first(at.found[1:], plainStops) {
			line := text.New("send.shadowed", "who", d.definer(at.class.Name, loser))
			words.y, said = inner.lines(words, smallFont.in(bad), smallFont.wrap(d.say(line), words.w, 4)), append(said, line)
		}
	}
	bottom := max(words.y, slot.bottom()) + 4
	d.describe(text.New("diagram.describeRow", "title", name, "about", detail, "contents", slices.DeleteFunc(said, text.Message.IsZero)))

	attributes := []string{"id", trackReal + "-step-" + strconv.Itoa(i+1)}
	if v != unopposed {
		attributes = append(attributes, "data-verdict", string(v))
	}
	if i == d.step && !d.HideVerdicts {
		c.open(append(attributes, "data-current", "true")...)
		c.rect(box{area.x - 4, area.y, area.w + 8, bottom - area.y}, look{fill: highlight, radius: 8})
	} else {
		c.open(attributes...)
	}
	c.paste(inner)
	c.close()
	return bottom
}

func (d *drawing) stopName(at stop) (name, detail string, h hue) {
	switch {
	case at.opaque:
		return d.say(text.New("diagram.tail")), at.slots(), unknownHue
	case len(at.lists) == 0:
		return d.say(text.New("send.noLists")), "NULL", unknownHue
	case len(at.lists) > 1:
		return d.say(text.New("send.lists", "count", len(at.lists))), at.slots(), unknownHue
	}
	list := at.lists[0]
	if detail = at.slots(); list.Address != 0 {
		detail += " " + text.Address(list.Address)
	}
	if list.Category == nil {
		return text.Printable(at.class.Name), detail, classHue
	}
	return categoryName(list.Name()), detail, d.categoryHue(list.Name())
}

// stopMethod says what a stop holds and, once it is searched, how.
func stopMethod(at stop, searched bool) text.Message {
	entries := 0
	for _, list := range at.lists {
		entries += len(list.Methods)
	}
	switch {
	case at.opaque:
		return text.New("send.unread")
	case !searched || entries == 0:
		return text.New("send.entries", "count", entries)
	case len(at.lists) > 1:
		return text.New("send.each", "count", entries)
	case at.lists[0].Relative:
		return text.New("send.linear", "count", entries, "probes", at.probes())
	}
	return text.New("send.binary", "count", entries)
}

// outcome says what became of a stop, as far as the search has come.
func (d *drawing) outcome(i int) (text.Message, font, verdict) {
	s, f := d.search, smallFont.in(muted)
	at := s.stops[i]
	who := text.New("send.system")
	if len(at.found) > 0 {
		who = d.definer(at.class.Name, at.found[0])
	}
	switch {
	case d.HideVerdicts || i > d.step && d.step != s.hit:
		return text.Message{}, f, unopposed
	case i == s.hit:
		f.ink, f.bold = good, true
		if !s.certain {
			return text.New("send.hitIf", "who", who), f, runs
		} else if len(at.found) > 1 {
			return text.New("send.hitFirst", "count", len(at.found), "who", who), f, runs
		}
		return text.New("send.hit", "who", who), f, runs
	case i <= d.step && at.opaque:
		return text.New("send.maybe"), f.in(caution), unopposed
	case i <= d.step:
		return text.New("send.miss"), f.in(plain), unopposed
	case len(at.found) == 0:
		return text.New("send.unreached"), f, unopposed
	case len(at.lists) > 1:
		return text.New("send.unreachedSome", "count", len(at.found)), f.in(bad), shadowed
	}
	return text.New("send.shadowed", "who", who), f.in(bad), shadowed
}

// drawProbes sketches a list's search. A linear one ticks off entries. A binary
// one halves its range, towards no side: the sorted order exists only at run time.
func (d *drawing) drawProbes(c *canvas, at stop, b box, h hue) {
	list, caption := at.lists[0], box{b.x, b.bottom() + 1, b.w, tinyFont.leading()}
	if !list.Relative {
		c.text(caption, centre, tinyFont, d.say(text.New("send.halving")))
		for probe := range min(at.probes(), 4) {
			w := b.w >> probe
			c.rect(box{b.middle() - w/2, b.y + probe*5, w, 3}, look{fill: h.line, radius: 1})
		}
		return
	}
	c.text(caption, centre, tinyFont, d.say(text.New("send.oneByOne")))
	ticks := min(len(list.Methods), 15)
	b.x += (b.w - ticks*8 + 3) / 2
	for tick := range ticks {
		mark := look{line: edge}
		if tick*len(list.Methods)/ticks < at.probes() {
			mark = look{fill: h.line}
		}
		c.rect(box{b.x + tick*8, b.y + 3, 5, 14}, mark)
	}
}
