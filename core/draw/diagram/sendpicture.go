package diagram

import (
	"slices"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// gutter is the room beside the rows of a search, for the message's marker.
const gutter = 22

// sendPicture draws the search for a method.
type sendPicture struct{ *search }

func (p sendPicture) draw(c *svg.Canvas, area svg.Box) int {
	return drawStillPanels(c, p, p.settings, area, p.drawSearch(c, area))
}

// drawSearch draws the lists in the order searched, with the message at the current one.
func (p sendPicture) drawSearch(c *svg.Canvas, area svg.Box) int {
	area.Y = p.drawContradiction(c, area)
	stops, from := p.stops, 0
	if p.Compact {
		const rows = 4
		from = max(min(p.step-1, len(stops)-rows), 0)
		stops = first(stops[from:], rows)
	}
	y := area.Y
	if !p.Standalone {
		y = c.Lines(area, svg.HeadingFont, svg.HeadingFont.Wrap(p.say(p.title()), area.W, 6)) + 2
	}
	var labels []string
	for _, at := range stops {
		named, _, _ := p.stopLabel(at)
		labels = append(labels, named.source, named.name)
	}
	var markers []svg.Box
	heading := text.Message{}
	for i, at := range p.stops[:from+len(stops)] {
		if !at.heading.IsZero() {
			heading = at.heading
		}
		if i < from {
			continue
		}
		if !heading.IsZero() {
			c.Describe(heading)
			y = c.Lines(svg.NewBox(area.X+gutter, y+6, area.W-gutter, 0), svg.TitleFont, svg.TitleFont.Wrap(p.say(heading), area.W-gutter, 3)) + 2
			heading = text.Message{}
		}
		markers = append(markers, svg.NewBox(area.X+2, y+15, 14, 16))
		y = p.drawStop(c, i, labels, svg.NewBox(area.X, y, area.W, 0))
	}
	if !p.HideVerdicts {
		p.drawMarker(c, markers[:p.step-from+1])
	}
	return y
}

// drawMarker draws the message at the last of the places, with its trail.
func (p sendPicture) drawMarker(c *svg.Canvas, places []svg.Box) {
	here := places[len(places)-1]
	if len(places) > 1 {
		c.Path(svg.Style{Stroke: svg.Caution, StrokeWidth: 1.5, Dash: "2 4"}, "M%d %dV%d", here.X+4, places[0].Y+8, here.Y)
		if p.Animate || p.Play {
			c.OpenSlide(trackReal+"-step-"+strconv.Itoa(p.step), places[len(places)-2], here)
			defer c.Close()
		}
	}
	c.Path(svg.Style{Fill: svg.Caution}, "M%d %dl%d %dl%d %dz", here.X, here.Y, here.W, here.H/2, -here.W, here.H/2)
}

func (p sendPicture) drawStop(c *svg.Canvas, i int, labels []string, area svg.Box) int {
	at, inner := p.stops[i], c.Layer()
	slot := svg.NewBox(area.X+gutter, area.Y+4, min(max(area.W/4, 104), 220), cellHeight)
	named, detail, h := p.stopLabel(at)
	if svg.NumberFont.Width(detail) > slot.W-2 {
		detail = at.slots()
	}
	inner.Rect(slot, svg.Style{Fill: h.Fill, Stroke: h.Stroke})
	drawSlotLabel(inner, slot, named, labels, svg.NameFont.In(h.Stroke), detail, svg.NumberFont)

	words := svg.NewBox(slot.Right()+10, slot.Y+1, area.Right()-slot.Right()-14, 0)
	searched := i <= p.step && !p.HideVerdicts
	if area.W >= wideFrom {
		glyph := svg.NewBox(area.Right()-128, slot.Y+2, 120, 20)
		words.W -= glyph.W + 12
		if searched && len(at.lists) == 1 {
			p.drawProbes(inner, at, glyph, h)
		}
	}
	outcome, f, v := p.outcome(i)
	words.Y = inner.Lines(words, f, f.Wrap(p.say(outcome), words.W, 4))
	how := searchMethod(at, searched)
	words.Y = inner.Paragraph(words, svg.NoteFont, p.say(how))
	said := []text.Message{how, outcome}
	if v == runs && len(at.found) > 1 && !p.Compact { // the rest of a merged list's duplicates
		for _, loser := range first(at.found[1:], listsShown) {
			line := text.New("send.shadowed", "who", at.legend.author(loser))
			words.Y, said = inner.Lines(words, svg.SmallFont.In(svg.Bad), svg.SmallFont.Wrap(p.say(line), words.W, 4)), append(said, line)
		}
	}
	bottom := max(words.Y, slot.Bottom()) + 4
	c.Describe(text.New("diagram.describeRow", "title", named.String(), "about", detail, "contents", slices.DeleteFunc(said, text.Message.IsZero)))

	attributes := []string{"id", trackReal + "-step-" + strconv.Itoa(i+1)}
	if v != unopposed {
		attributes = append(attributes, "data-verdict", string(v))
	}
	if i == p.step && !p.HideVerdicts {
		c.Open(append(attributes, "data-current", "true")...)
		c.Rect(svg.NewBox(area.X-4, area.Y, area.W+8, bottom-area.Y), svg.Style{Fill: svg.Highlight, Radius: 8})
	} else {
		c.Open(attributes...)
	}
	c.Paste(inner)
	c.Close()
	return bottom
}

func (p sendPicture) stopLabel(at searchStop) (named label, detail string, h svg.Hue) {
	switch {
	case at.unknown:
		return label{name: p.say(text.New("diagram.tail"))}, at.slots(), svg.UnknownHue
	case len(at.lists) == 0:
		return label{name: p.say(text.New("send.noLists"))}, "NULL", svg.UnknownHue
	case len(at.lists) > 1:
		return label{name: p.say(text.New("send.lists", "count", len(at.lists)))}, at.slots(), svg.UnknownHue
	}
	slot := attach.Slot{List: at.lists[0]}
	if detail = at.slots(); slot.Address != 0 {
		detail += " " + text.Address(slot.Address)
	}
	return at.legend.slotLabel(slot), detail, at.legend.slotHue(slot)
}

// outcome says what became of a stop, as far as the search has come.
func (p sendPicture) outcome(i int) (text.Message, svg.Font, verdict) {
	f := svg.SmallFont.In(svg.Muted)
	at := p.stops[i]
	who := text.New("send.system")
	if len(at.found) > 0 {
		who = at.legend.author(at.found[0])
	}
	switch {
	case p.HideVerdicts || i > p.step && p.step != p.hit:
		return text.Message{}, f, unopposed
	case slices.ContainsFunc(at.found, p.ranInLog):
		f.Colour, f.Bold = svg.Good, true
		return text.New("send.logged", "who", who), f, logged
	case i == p.hit && p.contradicted != nil:
		return text.New("send.predicted", "who", who), f.In(svg.Caution), predicted
	case i == p.hit && p.swizzled:
		f.Colour, f.Bold = svg.Caution, true
		return text.New("exchange.hit", "who", who), f, runs
	case i == p.hit:
		f.Colour, f.Bold = svg.Good, true
		if !p.certain {
			return text.New("send.hitIf", "who", who), f, runs
		} else if len(at.found) > 1 {
			return text.New("send.hitFirst", "count", len(at.found), "who", who), f, runs
		}
		return text.New("send.hit", "who", who), f, runs
	case i <= p.step && at.unknown:
		return text.New("send.maybe"), f.In(svg.Caution), unopposed
	case i <= p.step:
		return text.New("send.miss"), f.In(svg.Foreground), unopposed
	case len(at.found) == 0:
		return text.New("send.unreached"), f, unopposed
	case len(at.lists) > 1:
		return text.New("send.unreachedSome", "count", len(at.found)), f.In(svg.Bad), shadowed
	}
	return text.New("send.shadowed", "who", who), f.In(svg.Bad), shadowed
}

// drawProbes illustrates a list's search. A linear one ticks off entries. A binary
// one halves its range, towards no side: the sorted order exists only at run time.
func (p sendPicture) drawProbes(c *svg.Canvas, at searchStop, b svg.Box, h svg.Hue) {
	list, caption := at.lists[0], svg.NewBox(b.X, b.Bottom()+1, b.W, svg.TinyFont.LineHeight())
	if !list.Relative {
		c.Text(caption, svg.Centre, svg.TinyFont, p.say(text.New("send.halving")))
		for probe := range min(at.probes(), 4) {
			w := b.W >> probe
			c.Rect(svg.NewBox(b.Middle()-w/2, b.Y+probe*5, w, 3), svg.Style{Fill: h.Stroke, Radius: 1})
		}
		return
	}
	c.Text(caption, svg.Centre, svg.TinyFont, p.say(text.New("send.oneByOne")))
	ticks := min(len(list.Methods), 15)
	b.X += (b.W - ticks*8 + 3) / 2
	for tick := range ticks {
		mark := svg.Style{Stroke: svg.Border}
		if tick*len(list.Methods)/ticks < at.probes() {
			mark = svg.Style{Fill: h.Stroke}
		}
		c.Rect(svg.NewBox(b.X+tick*8, b.Y+3, 5, 14), mark)
	}
}
