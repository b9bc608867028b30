package diagram

import (
	"catscan/core/draw/svg"
	"catscan/core/launch/hook"
	"catscan/core/text"
)

// hookedSend draws a search whose last step leads on to the hooks of the method.
type hookedSend struct {
	sendPicture
	chain *hook.Chain
}

// addHooksToSend lets a search go on to the hooks, if its message has any.
func (d *Drawing) addHooksToSend(s *search) {
	if d.Hooks == nil || d.HideVerdicts {
		return
	}
	if chain := d.Hooks.ReadChain(d.class, d.side, d.Selector); chain != nil {
		s.swizzled, d.picture = len(chain.Codes) > 0, hookedSend{sendPicture{s}, chain}
	}
}

func (p hookedSend) atEnd() bool { return p.step == p.steps-1 }

func (p hookedSend) draw(c *svg.Canvas, area svg.Box) int {
	y := p.drawSearch(c, area)
	below := svg.NewBox(area.X, y+sectionGap, area.W, 0)
	switch {
	case !p.atEnd():
	case p.swizzled:
		y = p.drawChain(c, p.chain, below)
	default:
		c.Describe(p.chain.Summary())
		y = c.Paragraph(below, svg.SmallFont.In(svg.Caution), p.say(p.chain.Summary()))
	}
	return drawStillPanels(c, p, p.settings, area, y)
}

func (p hookedSend) panels() []Panel {
	panels := p.sendPicture.panels()
	if p.atEnd() && p.swizzled {
		panels[0].Title = p.say(text.New("step.title", "step", p.step+1, "steps", p.steps, "purpose", text.New("exchange.hitTitle")))
		panels[0].Text = p.say(text.Paragraph(text.New("exchange.hitWhy"), p.chain.Sequence()))
	}
	return panels
}
