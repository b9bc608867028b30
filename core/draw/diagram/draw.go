package diagram

import (
	"math"
	"slices"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

const (
	// Margin is the empty space around a picture.
	Margin = 8
	// CompactWidth is what a compact picture is laid out for. More room enlarges it.
	CompactWidth = 680
)

// request is a subject together with the checked view that it is drawn in.
type request struct {
	*Subject
	settings
	pointerSize int
	// mergedArray is set where the array on show has a merged list that can be cut apart.
	mergedArray bool
	// focus is the name that the picture is about, if any. Its definitions are the rivals.
	focus string
	// realRivals are those definitions in the order in which they are really searched.
	realRivals []attach.Entry
	// contradicted is set where a console log disagrees with the first of them. What it saw run is then moved to the front.
	contradicted *Concern
}

// setFocus makes the picture about a name. A compact picture marks only a selector that it was given.
func (r *request) setFocus(name string) {
	if name == "" {
		return
	}
	r.focus, r.realRivals = name, r.original.tableOf(r.side, r.array).Entries(name)
	r.contradicted = r.findContradiction()
	if at := slices.IndexFunc(r.realRivals, r.ranInLog); at > 0 {
		r.realRivals = slices.Concat(r.realRivals[at:at+1], r.realRivals[:at], r.realRivals[at+1:])
	}
	if !r.Compact {
		r.Selector = name
	}
}

func (r *request) say(message text.Message) string { return message.In(r.Language) }

// picture is what a mode shows: attaching, a swizzle or a search.
type picture interface {
	title() text.Message
	// panels explain the current step.
	panels() []Panel
	// goTo makes another step, counted from 0, the current one.
	goTo(step int)
	// draw draws from the top of an area downwards, and gives the y below the picture.
	draw(c *svg.Canvas, area svg.Box) int
}

// Drawing is a picture that is ready to draw, and its figure, which lacks only the SVG and its description.
type Drawing struct {
	*request
	picture picture
	Figure  *Figure
}

// Draw makes one picture. Its error is a text.Message about the view.
func (s *Subject) Draw(view View) (*Figure, error) {
	d, err := s.Prepare(view)
	if err != nil {
		return nil, err
	}
	d.render()
	return d.Figure, nil
}

// DrawOn draws the picture from the top of an area of a canvas downwards, and gives the y below it.
func (d *Drawing) DrawOn(c *svg.Canvas, area svg.Box) int { return d.picture.draw(c, area) }

// Prepare does all of Draw but the drawing, for a caller with a canvas of its own.
func (s *Subject) Prepare(view View) (*Drawing, error) {
	checked, err := view.check()
	if err != nil {
		return nil, err
	}
	r := &request{Subject: s, settings: checked, pointerSize: s.header().PointerSize}
	r.Selector = s.rawSelector(view.Selector)
	if view.Side == "" {
		r.side = openingSide(r)
	}
	d := &Drawing{request: r, Figure: newFigure(r)}
	notices := generalNotices(r)
	if r.Mode == ModeSend {
		search, err := newSearch(r)
		if err != nil {
			return nil, err
		}
		addSendStepper(d.Figure, search)
		d.picture = sendPicture{search}
		d.addHooksToSend(search)
	} else {
		marked := r.Selector
		r.setFocus(openingFocus(r))
		r.mergedArray = r.array == attach.Methods && s.hasMergedList(r.side)
		attachment := newAttachment(r)
		addAttachStepper(d.Figure, attachment)
		d.picture = d.addExchange(attachment, marked)
		if d.picture == nil {
			notices.addForAttaching(attachment.tracks[0])
			notices.addForHooks(r)
			d.picture = attachPicture{attachment}
		}
	}
	notices.addForHooksLeftOut(r)
	r.Play = r.Play && len(d.Figure.Steps) > 1
	d.Figure.Notices, d.Figure.Panels = notices.all, d.picture.panels()
	return d, nil
}

// render fills in the figure's SVG, size and description.
func (d *Drawing) render() {
	c := svg.NewCanvas(svg.Options{ID: d.ID, Theme: d.Theme, Language: d.Language, Interactive: !d.Standalone})
	f, title, size := d.Figure, d.say(d.picture.title()), svg.Box{W: int(d.Width)}
	if d.Compact {
		size.W = min(size.W, CompactWidth)
	}
	if d.Standalone {
		size.H = d.drawStandalone(c, size, title) + Margin
	} else {
		size.H = d.picture.draw(c, size.Inset(Margin, Margin)) + Margin
	}
	f.Width = int(d.Width)
	f.Height = int(math.Ceil(float64(size.H*f.Width) / float64(size.W)))
	f.SVG = c.SVG(size, svg.Box{W: f.Width, H: f.Height}, title)
	f.Description = append([]string{title}, c.Description()...)
}
