package diagram

import (
	"slices"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/hook"
	"catscan/core/objc"
	"catscan/core/text"
)

// exchangePicture draws one swizzle: the entries that it changes, with their IMPs before and after.
type exchangePicture struct{ *exchange }

func (p exchangePicture) draw(c *svg.Canvas, area svg.Box) int {
	h, id := p.hooks[p.step], TrackHooks+"-step-"+strconv.Itoa(p.step+1)
	c.Open("id", id, "data-current", "true")
	heading := text.New("exchange.heading", "by", hook.FunctionLabel(h.Installer), "function", runtimeFunction(h))
	c.Describe(heading)
	area.Y = c.Paragraph(area, svg.HeadingFont, p.say(heading)) + 8
	area.Y = p.drawChanges(c, h, id, area)
	c.Close()
	if p.step == len(p.hooks)-1 {
		if chain := p.Hooks.ReadChain(p.class, p.side, h.Target.Selector); chain != nil && len(chain.Codes) > 0 {
			area.Y = p.drawChain(c, chain, svg.NewBox(area.X, area.Y+sectionGap, area.W, 0))
		}
		if rest := p.total - len(p.hooks); rest > 0 {
			area.Y = c.Paragraph(svg.NewBox(area.X, area.Y+6, area.W, 0), svg.NoteFont, p.say(text.New("exchange.more", "count", rest)))
		}
	}
	return drawStillPanels(c, p, p.settings, area, area.Y)
}

// drawChanges draws a column for each entry: its name, its old IMP, and its new one, with an arrow from where that was.
func (p exchangePicture) drawChanges(c *svg.Canvas, h *hook.Hook, id string, area svg.Box) int {
	const gap, widest, crossing = 12, 340, 44
	labels := min(area.W/7, 76)
	width := min((area.W-labels-gap)/2, widest)
	before, after := make([]svg.Box, len(h.Changes)), make([]svg.Box, len(h.Changes))
	for i, change := range h.Changes {
		entry := svg.NewBox(area.X+labels+i*(width+gap), area.Y, width, cellHeight)
		before[i] = svg.NewBox(entry.X, entry.Bottom(), width, cellHeight)
		after[i] = svg.NewBox(entry.X, before[i].Bottom()+crossing, width, cellHeight)
		name := change.Entry.Side.Sign() + text.Printable(change.Entry.Selector)
		drawTwoLines(c, entry, svg.NameFont, name, svg.NoteFont, p.say(text.New("exchange.entry", "class", change.Entry.Class.Name)))
		was := text.New("exchange.noEntry")
		c.Open("id", id+"-before-"+strconv.Itoa(i))
		if change.Was == nil {
			c.Rect(before[i], svg.Style{Stroke: svg.Border, Dash: "2 3"})
			c.Text(before[i].Inset(2, 0), svg.Centre, svg.NoteFont, p.say(was))
		} else {
			was = change.Was.Label()
			p.drawIMP(c, change.Was, before[i])
		}
		c.Close()
		c.Describe(text.New("exchange.describe", "method", objc.MethodName(change.Entry.Side, change.Entry.Class.Name, "", change.Entry.Selector),
			"was", was, "now", change.Now.Label()))
	}
	c.Text(svg.NewBox(area.X, before[0].Y, labels-4, cellHeight), svg.Left, svg.TitleFont, p.say(text.New("exchange.before")))
	c.Text(svg.NewBox(area.X, after[0].Y, labels-4, cellHeight), svg.Left, svg.TitleFont, p.say(text.New("exchange.after")))
	for i, change := range h.Changes {
		from := slices.IndexFunc(h.Changes, func(other hook.Change) bool { return other.Was == change.Now })
		if from >= 0 {
			c.Arrow(before[from].Middle(), before[from].Bottom(), after[i].Middle(), after[i].Y, 8, p.codeHue(change.Now).Stroke)
		}
		if from >= 0 && (p.Animate || p.Play) {
			c.OpenSlide(id+"-before-"+strconv.Itoa(from), before[from], after[i])
		} else {
			c.Open()
		}
		p.drawIMP(c, change.Now, after[i])
		c.Close()
	}
	return after[0].Bottom()
}

// drawIMP draws a pointer to some code, in the colour of whoever wrote it.
func (r *request) drawIMP(c *svg.Canvas, code *hook.Code, b svg.Box) {
	name, detail, hue := r.say(code.Name()), "IMP", r.codeHue(code)
	if d := code.Definition; d != nil {
		name, detail = text.Printable(code.Entry.Side.Sign()+code.Entry.Selector), text.Address(d.Address())
		if owner := r.say(d.Label()); d.Owner.Known && svg.NumberFont.Width(owner+" "+detail) <= b.W {
			detail = owner + " " + detail
		} else if d.Owner.Known {
			detail = owner
		} else {
			detail = text.Printable(d.List.Image.Name()) + " " + detail
		}
	}
	c.Rect(b, svg.Style{Fill: hue.Fill, Stroke: hue.Stroke})
	drawTwoLines(c, b, svg.NameFont.In(hue.Stroke), name, svg.NumberFont, detail)
}

func (r *request) codeHue(code *hook.Code) svg.Hue {
	switch d := code.Definition; {
	case d == nil:
		return svg.UnknownHue
	case d.Owner.Category != "":
		return r.categoryHue(d.Owner.Category)
	case d.List.Category != nil:
		return r.categoryHue(d.List.Name())
	default:
		return svg.ClassHue
	}
}

// drawChain lists what a message runs after launch, hook by hook.
func (r *request) drawChain(c *svg.Canvas, chain *hook.Chain, area svg.Box) int {
	heading := text.New("exchange.chain", "method", objc.MethodName(chain.Side, chain.Class.Name, "", chain.Selector))
	c.Describe(chain.Summary())
	c.Open("id", TrackHooks+"-chain")
	defer c.Close()
	y := c.Paragraph(area, svg.TitleFont, r.say(heading)) + 2
	for i, label := range first(chain.Labels(), mostHooks) {
		hue, f := r.codeHue(chain.Codes[i]), svg.SmallFont
		lines := f.Wrap(r.say(text.New("hook.step", "number", i+1, "code", label)), area.W-16, 3)
		b := svg.NewBox(area.X, y, area.W, len(lines)*f.LineHeight()+6)
		c.Rect(b, svg.Style{Fill: hue.Fill, Stroke: hue.Stroke, Radius: 4})
		c.Lines(b.Inset(8, 3), f, lines)
		y = b.Bottom() + 4
	}
	return c.Paragraph(svg.NewBox(area.X, y, area.W, 0), svg.SmallFont.In(svg.Caution), r.say(text.Paragraph(chain.Remarks()...)))
}
