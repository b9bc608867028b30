package diagram

import (
	"slices"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// headline is a sentence above the array, which starts with the title of the track that it is about.
type headline struct {
	title, sentence text.Message
	colour          svg.Colour
}

// headlines says what really happens and then, if the track is a replay, what that shows.
func (a *attachment) headlines(t *track) []headline {
	own := headline{captions{t}.trackTitle(), captions{t}.aboutCall(), svg.Foreground}
	if t.isHypothetical() {
		own.colour = svg.Caution
	}
	if t.name == trackReal {
		return []headline{own}
	}
	actual := a.tracks[0]
	title := a.realTitle()
	lines := []headline{{title, captions{actual}.howReplayDiffers(t), svg.Foreground}, own}
	if change, differs := a.replayChange(a.side, a.focus); differs && a.mergedArray && a.contradicted == nil {
		lines = append(lines, headline{text.New("heading.upsetTitle"), text.New("heading.upset", "real", t.author(change.Was)), svg.Bad})
	}
	return lines
}

// howReplayDiffers says what really happens, in so far as the replay shows something else.
func (c captions) howReplayDiffers(replay *track) text.Message {
	merged, parts, proven := map[attach.List]bool{}, 0, false
	for _, slot := range replay.Lists {
		if cut := c.unmerger.Cuts[slot.MethodList]; cut != nil {
			merged[cut.From], parts, proven = true, parts+1, proven || !cut.Unproven
		}
	}
	moves := slices.ContainsFunc(c.Calls, attach.Call.MakesRoom)
	who := text.New("heading.linker")
	if c.class.Def != nil && c.class.Def.Swift {
		who = text.New("heading.swiftBuild")
	}
	how := text.New("heading.merged", "who", who, "parts", parts, "count", len(merged))
	switch {
	case parts == 0 && c.batchAvoidsMemmove():
		return text.New("heading.batched", "missing", c.moveName())
	case parts == 0:
		return text.New("heading.sameOrder")
	case !proven:
		how = text.New("heading.perhapsMerged", "count", len(merged))
	case replay.hasInferredCut() || parts == len(merged):
		how = text.New("heading.mergedSome", "who", who, "count", len(merged))
	}
	if moves {
		return text.New("heading.beforeLaunch", "how", how)
	}
	return text.New("heading.noMove", "how", how, "missing", c.moveName())
}

// hasInferredCut reports whether any of the track's lists was cut from a merged one by inference.
func (t *track) hasInferredCut() bool {
	return slices.ContainsFunc(t.Lists, func(slot attach.Slot) bool { return t.unnamedPart(slot.List) > 0 })
}

// moveName is what moves the old lists aside in the track's runtime.
func (c captions) moveName() string {
	if c.Runtime.Loops {
		return c.say(text.New("notice.shifting"))
	}
	return "memmove"
}

func (c captions) callNumber(call int) text.Message {
	return text.New("heading.call", "call", call, "calls", len(c.Calls))
}

// aboutCall says which call is shown, and what it means for the selector in focus.
func (c captions) aboutCall() text.Message {
	widestName := 215
	if c.hasInferredCut() { // the line must also say so
		widestName = 140
	}
	if len(c.Calls) == 0 {
		return text.New("heading.noCall")
	}
	call := c.callNumber(c.callIndex + 1)
	deciding, name := c.decidingCall(), svg.SmallFont.Fit(c.entryName(c.focus), widestName)
	sentence := text.New("heading.plain", "call", call, "lists", svg.SmallFont.Fit(c.addedBy(c.call), widestName))
	switch {
	case deciding == c.callIndex+1 && len(c.collisions.Places(c.focus)) == 1:
		sentence = text.New("heading.brings", "call", call, "name", name)
	case deciding == c.callIndex+1:
		sentence = text.New("heading.decides", "call", call, "name", name)
	case deciding > 0 && deciding <= c.callIndex:
		sentence = text.New("heading.decided", "call", c.callNumber(deciding), "name", name, "shown", c.callIndex+1)
	}
	if c.hasInferredCut() {
		return text.New("heading.cutInferred", "sentence", sentence)
	}
	return sentence
}

// drawHeadlines draws the sentences above the full picture of a track. Above a replay, they lead to what really happens.
func (p attachPicture) drawHeadlines(c *svg.Canvas, t *track, area svg.Box) int {
	return drawHeadingFrame(c, t, area, func(c *svg.Canvas, inside svg.Box) int {
		version := "objc4-" + t.Runtime.Version
		for i, line := range p.headlines(t) {
			lead, sentence := p.say(text.New("heading.lead", "title", line.title)), p.say(line.sentence)
			c.Describe(text.New("diagram.source", "title", line.title, "about", sentence))
			top := inside.Y
			// The version goes at the end of the first line that has room for it.
			if svg.TitleFont.Width(lead)+svg.SmallFont.Width(sentence)+svg.NoteFont.Width(version) <= inside.W {
				c.Text(svg.NewBox(inside.X, top, inside.W, svg.SmallFont.LineHeight()), svg.Right, svg.NoteFont, version)
				version = ""
			}
			inside.Y = c.LeadParagraph(inside, svg.SmallFont, line.colour, lead, sentence)
			if i == 0 && t.name == trackReplay && c.Interactive {
				actual := p.tracks[0]
				c.OpenPointerButton("show-real", p.say(text.New("heading.showReal")), svg.NewBox(inside.X-4, top, inside.W+8, inside.Y-top),
					"data-track", trackReal, "data-call", strconv.Itoa(actual.callIndex+1), "data-step", strconv.Itoa(actual.step+1))
				c.Close()
			}
		}
		if area.W < wideFrom && !p.Standalone { // a phone has no line to spare, and the page's menu has the version
			return inside.Y
		}
		return c.Paragraph(inside, svg.NoteFont, version)
	})
}

// drawTitle draws the short heading of a compact picture, an overview or one half of a comparison.
func (p attachPicture) drawTitle(c *svg.Canvas, t *track, area svg.Box) int {
	title, about := p.say(captions{t}.trackTitle()), "objc4-"+t.Runtime.Version
	if len(p.stepped) > 1 {
		title, about = about, title
	}
	switch {
	case p.Mode != modeAttach || len(t.Calls) == 0:
	case len(p.stepped) > 1 && !p.Compact: // the captions name the branch
		about = p.say(text.New("diagram.source", "title", about, "about", captions{t}.callNumber(t.callIndex+1)))
	default:
		about = p.say(text.New("diagram.callOf", "about", about, "call", t.callIndex+1, "calls", len(t.Calls), "branch", branchName(t.call)))
	}
	c.Describe(text.New("diagram.source", "title", title, "about", about))
	return drawHeadingFrame(c, t, area, func(c *svg.Canvas, inside svg.Box) int {
		f := svg.HeadingFont
		if t.isHypothetical() {
			f.Colour = svg.Caution
		}
		y := drawTitled(c, inside, f, title, about, 12, true)
		if t.name != trackReplay || p.Compact || len(p.stepped) > 1 { // a comparison has the notice above it
			return y
		}
		how := text.New("diagram.replayHow")
		if t.hasInferredCut() {
			how = text.New("heading.inferred", "sentence", text.New("diagram.replayUnmerged"))
		} else if p.mergedArray {
			how = text.New("diagram.replayUnmerged")
		}
		c.Describe(how)
		return c.Paragraph(svg.NewBox(inside.X, y, inside.W, 0), svg.SmallFont, p.say(how))
	})
}

// drawHeadingFrame draws a heading, in a dashed frame if the track does not really happen.
func drawHeadingFrame(c *svg.Canvas, t *track, area svg.Box, draw func(c *svg.Canvas, inside svg.Box) int) int {
	c.Open("id", t.id+"-heading")
	defer c.Close()
	if !t.isHypothetical() {
		return draw(c, area.Inset(4, 0)) + 4
	}
	y := draw(c, area.Inset(10, 4)) + 4
	c.Rect(svg.NewBox(area.X, area.Y, area.W, y-area.Y), svg.Style{Stroke: svg.Caution, Dash: "6 3", Radius: 8})
	return y + 2
}
