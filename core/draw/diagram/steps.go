package diagram

import (
	"strconv"
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// arrayPainter draws the array of a track, one row of slots for each step.
type arrayPainter struct {
	*track
	grid
}

// stepRows is one step in the picture: its result, under the rows that it copies from.
type stepRows struct {
	id      string
	sources []memoryRow
	result  memoryRow
	// copied is what is copied from the last source or, with none, from the row above.
	copied  pointerCopy
	current bool
	// A brief step is only its label.
	brief bool
	// buttonData makes the title a button.
	buttonData []string
}

func (p arrayPainter) rowsOf(step int) stepRows {
	b := stepRows{
		id:      p.id + "-step-" + strconv.Itoa(step+1),
		sources: rowBuilder{p.track}.sources(step),
		result:  rowBuilder{p.track}.after(step),
		current: p.isStepped && step == p.step,
	}
	if step > 0 {
		op := p.ops[step-1]
		b.copied = pointerCopy{to: op.To, count: op.Count, animated: b.current && (p.Animate || p.Play)}
	}
	if !p.Compact && p.id == p.name && len(p.ops) > 0 {
		b.buttonData = []string{"data-track", p.name, "data-call", strconv.Itoa(p.callIndex + 1), "data-step", strconv.Itoa(step + 1)}
	}
	return b
}

// rowPosition is where a row was drawn.
type rowPosition struct {
	id string
	// y is the top of its cells, and bottom is where the next row may start.
	y, bottom   int
	arrangement arrangement
	// firstSlot is the slot in whose column the row starts.
	firstSlot int
}

// drawStep draws a step from y downwards. above is the previous step's result.
func (p arrayPainter) drawStep(c *svg.Canvas, b stepRows, above rowPosition, y int) rowPosition {
	const padding = 2
	top, inner := y, c.Layer()
	y += padding
	b.result.id = b.id
	// A lone step has its result's label under the result, where it cannot be taken for that of a source.
	labelBelow := !p.wide && p.Compact && len(b.sources) > 0
	if !p.wide && !labelBelow {
		y = drawLabel(inner, svg.NewBox(p.area.X, y, p.area.W, 0), b, b.result, svg.TitleFont)
	}
	for i, s := range b.sources {
		s.id = b.id + "-source-" + strconv.Itoa(i+1)
		var in pointerCopy
		if i > 0 {
			in = pointerCopy{source: above, count: s.length, reversed: true}
			y += arrowHeight / 2 // these arrows cross
		}
		oneLine := s.single && !p.Compact
		if !p.wide && i == 0 && !oneLine {
			y = inner.Paragraph(svg.NewBox(p.area.X, y, p.area.W, 0), svg.NoteFont, p.sourceLabels(b.sources))
		}
		if oneLine {
			above = p.drawSinglePointer(inner, s, y, b.copied.to)
		} else {
			above = p.drawRow(inner, stepRows{}, s, y, in)
		}
		y = above.bottom + arrowHeight
	}
	if len(b.sources) == 0 && b.copied.count > 0 {
		if !p.wide { // the label lies between the rows, so the arrows start under it
			above.y = y - cellHeight
		}
		y += arrowHeight
	} else if len(b.sources) > 0 && b.copied.count == 0 && !p.Compact {
		y -= arrowHeight - padding
	}
	b.copied.source = above
	drawn := p.drawRow(inner, b, b.result, y, b.copied)
	if labelBelow {
		drawn.bottom = drawLabel(inner, svg.NewBox(p.area.X, drawn.bottom+2, p.area.W, 0), b, b.result, svg.TitleFont)
	}
	drawn.bottom += padding + 1

	if b.current {
		c.Open("id", b.id, "data-current", "true")
	} else {
		c.Open("id", b.id)
	}
	if b.current && !p.Compact {
		back := svg.NewBox(p.area.X-6, top, p.area.W+12, drawn.bottom-top+1)
		c.Rect(back, svg.Style{Fill: svg.Highlight, Radius: 8})
		c.Rect(svg.NewBox(back.X, back.Y+8, 3, back.H-16), svg.Style{Fill: svg.Caution, Radius: 1})
	}
	c.Paste(inner)
	c.Close()
	return drawn
}

// sourceLabels names all of a step's sources in one line, where arrows leave no room between them.
func (p arrayPainter) sourceLabels(sources []memoryRow) string {
	labels := make([]text.Message, len(sources))
	for i, s := range sources {
		labels[i] = text.New("diagram.source", "title", s.title, "about", s.note)
	}
	if len(labels) == 1 {
		return p.say(labels[0])
	}
	return p.say(text.New("diagram.sources", "first", labels[0], "second", labels[1]))
}

// drawRow draws a row with its label beside it. b is zero for a source.
func (p arrayPainter) drawRow(c *svg.Canvas, b stepRows, s memoryRow, y int, in pointerCopy) rowPosition {
	drawn := rowPosition{id: s.id, y: y + offsetHeight, bottom: y + offsetHeight + cellHeight, arrangement: s.arrangement}
	if p.wide {
		f := svg.TitleFont
		if b.id == "" {
			f = svg.SmallFont
		}
		area := svg.NewBox(p.area.X+4, drawn.y, labelWidth-4, 0)
		if len(svg.NoteFont.Wrap(s.note, area.W, 2)) > 1 {
			area.Y -= offsetHeight
		}
		drawn.bottom = max(drawn.bottom, drawLabel(c, area, b, s, f))
	}
	p.drawSlots(c, s, drawn.y, in)
	return drawn
}

// drawSinglePointer draws a source of one pointer on one line, above the slot that it goes to.
// That keeps the lists below on the first screen.
func (p arrayPainter) drawSinglePointer(c *svg.Canvas, s memoryRow, y, to int) rowPosition {
	const height, widest = 18, 230
	col := p.columnOf(afterMove, to)
	slot := p.Lists[s.cell(0).List]
	title, named, hue := s.title, p.slotLabel(slot), p.slotHue(slot)
	if letter := p.letterOf(s.cell(0).List); letter != "" {
		named.source = strings.TrimSpace(letter + " " + named.source)
	}
	b := svg.NewBox(col.x, y, max(col.w, min(smallNameFont.Width(named.String())+8, widest)), height)
	if s.arrangement == afterMove {
		title += s.caption(0)
	}
	b.X = min(b.X, p.area.Right()-b.W)
	beside := svg.NewBox(b.Right()+8, y, p.area.Right()-b.Right()-8, height)
	switch {
	case p.wide:
		c.Text(svg.NewBox(p.area.X+4, y, labelWidth-8, height), svg.Left, svg.NoteFont, title)
	case svg.NoteFont.Width(title) <= beside.W:
		c.Text(beside, svg.Left, svg.NoteFont, title)
	case to > 0:
		c.Text(svg.NewBox(p.area.X, y, b.X-8-p.area.X, height), svg.Right, svg.NoteFont, title)
	}
	if s.unusedSlots > 0 {
		unused := svg.NewBox(p.countField.X, y, b.X-p.countField.X, height)
		c.Rect(unused, svg.Style{Stroke: svg.Border, Dash: "2 3"})
		count := strconv.Itoa(s.unusedSlots)
		if words := count + " " + p.say(text.New("diagram.unused")); svg.TinyFont.Width(words) <= unused.W {
			count = words
		}
		c.Text(unused, svg.Centre, svg.TinyFont, count)
	}
	if s.unusedSlots > 0 && p.wide {
		c.Text(beside, svg.Left, svg.NoteFont, s.note)
	}
	c.Open("id", slotID(s.id, col), "data-slot", "0", "data-state", stateNames[attach.Live])
	c.Rect(b, svg.Style{Fill: hue.Fill, Stroke: hue.Stroke, Radius: 4})
	f := smallNameFont.In(hue.Stroke)
	c.Text(b, svg.Centre, f, f.FitApart(named.String(), b.W-4, p.labels))
	p.drawRecordButton(c, slotID(s.id, col), slot, b)
	c.Close()
	c.Describe(text.New("diagram.describeRow", "title", s.title, "about", s.note, "contents", named.String()))
	return rowPosition{id: s.id, y: b.Bottom() - cellHeight, bottom: b.Bottom() - arrowHeight, firstSlot: to}
}

func drawLabel(c *svg.Canvas, area svg.Box, b stepRows, s memoryRow, f svg.Font) int {
	inner := c.Layer()
	y := drawTitled(inner, area, f, s.title, s.note, 10, area.W > labelWidth)
	if b.buttonData != nil {
		c.OpenButton(b.id+"-label", s.title+" "+s.note, svg.NewBox(area.X-2, area.Y-2, area.W+4, y-area.Y+4), b.buttonData...)
		defer c.Close()
	}
	c.Paste(inner)
	return y
}

// drawTitled writes a title and a note: at the right of the same line if that is allowed and it fits, or else below.
func drawTitled(c *svg.Canvas, area svg.Box, f svg.Font, title, note string, gap int, oneLine bool) int {
	y, used := c.Paragraph(area, f, title), f.Width(title)+gap
	if !oneLine || used+svg.NoteFont.Width(note) > area.W {
		below := svg.NewBox(area.X, y, area.W, 0)
		if clauses := strings.FieldsFunc(note, isComma); len(clauses) == 2 && !oneLine && svg.NoteFont.Width(note) > area.W {
			below.Y, note = c.Paragraph(below, svg.NoteFont, clauses[0]), strings.TrimSpace(clauses[1])
		}
		return c.Paragraph(below, svg.NoteFont, note)
	}
	c.Text(svg.NewBox(area.X+used, area.Y, area.W-used, f.LineHeight()), svg.Right, svg.NoteFont, note)
	return y
}

func isComma(r rune) bool { return r == ',' || r == '，' }

// drawCall draws the steps of a track's call: all, or only the current one.
func (p arrayPainter) drawCall(c *svg.Canvas, y int) rowPosition {
	if p.Compact {
		b := p.rowsOf(p.step)
		if len(b.sources) == 0 && len(p.ops) > 0 { // keep the array where the other steps have it
			y += offsetHeight + cellHeight + arrowHeight
		}
		return p.drawStep(c, b, rowPosition{}, y)
	}
	if !p.isStepped { // an overview of a class that has nothing to attach
		layout := rowBuilder{p.track}.storage(len(p.ops))
		layout.title = p.say(text.New("diagram.layout"))
		if p.mergedArray {
			layout.title = p.say(text.New("diagram.layoutMerged"))
		}
		return p.drawStep(c, stepRows{id: p.id + "-layout", result: layout}, rowPosition{}, y)
	}
	last := rowPosition{bottom: y}
	for step, b := range p.allSteps() {
		if b.brief {
			last.bottom = p.drawBriefStep(c, b, last.bottom)
		} else {
			if len(b.sources) > 0 && !b.current && step != p.step+1 && !b.sources[0].single { // a line above the sources groups them with the row below
				c.Path(svg.Style{Stroke: svg.Border, StrokeWidth: 0.3}, "M%d %dh%d", p.area.X, last.bottom+1, p.area.W)
			}
			last = p.drawStep(c, b, last, last.bottom)
		}
		if step == 1 && p.call.Branch == attach.Grow && p.call.Old == 0 {
			last.bottom = p.drawNothingToMove(c, last.bottom)
		}
	}
	return last
}

// drawNothingToMove says, where the old lists would be moved aside, that there are none. It gives the y below that.
func (p arrayPainter) drawNothingToMove(c *svg.Canvas, y int) int {
	title, why := captions{p.track}.noMoveName(), text.New("diagram.nothingToMove")
	c.Describe(text.New("diagram.source", "title", title, "about", why))
	label, words := svg.NewBox(p.area.X, y+4, p.area.W, 0), svg.NewBox(p.area.X, y+4+svg.TitleFont.LineHeight(), p.area.W, 0)
	if p.wide {
		label, words = svg.NewBox(p.area.X+4, y+4, labelWidth-4, 0), svg.NewBox(p.countField.X, y+6, p.area.W-labelWidth, 0)
	}
	return max(c.Paragraph(label, svg.TitleFont, p.say(title)), c.Paragraph(words, svg.NoteFont, p.say(why))) + 6
}

func (p arrayPainter) drawOverview(c *svg.Canvas, y int) rowPosition {
	rows := rowBuilder{p.track}
	before, after := rows.storage(0), rows.storage(len(p.ops))
	before.title = p.say(text.New("diagram.beforeAny"))
	if p.HasUnknownBase() {
		before.title = p.say(text.New("diagram.beforeThese"))
	}
	after.title = p.say(text.New("diagram.afterAll"))
	b := stepRows{id: p.id + "-overview", sources: []memoryRow{before}, result: after, copied: pointerCopy{to: p.call.Added, count: p.call.Old, animated: p.Animate}}
	return p.drawStep(c, b, rowPosition{}, y)
}
