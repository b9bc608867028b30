package diagram

import (
	"math"
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

const (
	margin = 8
	// compactWidth is what a compact picture is laid out for. More room enlarges it.
	compactWidth = 680
)

// drawing is one run of Draw.
type drawing struct {
	*Subject
	settings
	figure *Figure
	// word is the size of a pointer.
	word int
	// mergedHere is set where the array on show has a merged list that can be cut apart.
	mergedHere bool
	// tracks is the real one, then the replay if there is one. active is the one being stepped, in each runtime.
	tracks, active []*track
	search         *search
	// step is the current one of steps, from 0.
	step, steps int
}

// Draw makes one picture. Its error is a text.Message about the view.
func (s *Subject) Draw(view View) (*Figure, error) {
	d, err := s.prepare(view)
	if err != nil {
		return nil, err
	}
	d.render()
	return d.figure, nil
}

func (s *Subject) prepare(view View) (*drawing, error) {
	checked, err := view.settle()
	if err != nil {
		return nil, err
	}
	d := &drawing{Subject: s, settings: checked, word: s.header().PointerSize}
	d.Selector = s.selector(view.Selector)
	if view.Side == "" {
		d.side = d.tellingSide()
	}
	d.figure = &Figure{
		Side: sides[d.side], Array: arrays[d.array], Runtime: d.runtimes[0].Version, Mode: d.Mode,
		Tracks: []Track{}, Steps: []string{}, Notices: []Notice{},
	}
	d.addChoices()
	if d.Mode == ModeSend {
		if err := d.startSearch(); err != nil {
			return nil, err
		}
	} else {
		d.startTracks()
	}
	d.Play = d.Play && d.steps > 1
	d.addNotices()
	d.figure.Panels = d.panels()
	return d, nil
}

// tellingSide is the instance side, unless only the class side has the selector or categories' lists.
func (d *drawing) tellingSide() objc.Side {
	var has [2]bool
	for _, side := range objc.Sides {
		if d.Selector != "" {
			has[side] = len(attach.EntriesFor(attach.SearchOrder(d.class, side), d.Selector)) > 0
			continue
		}
		target := attach.ListArray{Class: d.unmerged, Side: side, Kind: d.array}
		has[side] = slices.ContainsFunc(d.trace(target, d.runtimes[0]).Lists, func(slot attach.Slot) bool { return slot.Source == attach.FromCategory })
	}
	if has[objc.Meta] && !has[objc.Instance] {
		return objc.Meta
	}
	return objc.Instance
}

func (d *drawing) startTracks() {
	d.mergedHere = d.array == attach.Methods && d.merged(d.side)
	truth := d.newTrack(trackReal, d.runtimes[0])
	d.tracks = []*track{truth}
	if d.mergedHere || d.Mode == modeAttach && (truth.batches() || d.Track == trackReplay) {
		d.tracks = append(d.tracks, d.newTrack(trackReplay, d.runtimes[0]))
	}
	leader := truth
	// Start at the replay where the linker or a batch leaves nothing to move, unless a runtime
	// was chosen for the way it batches; and where the runtimes compared would not differ.
	dull := !d.Compact && (d.mergedHere || truth.batches() && !truth.Runtime.Buffered)
	if len(d.runtimes) > 1 {
		dull = !truth.Takes(attach.Many)
	}
	if d.Track == trackReplay || d.Track == "" && dull {
		leader = d.tracks[len(d.tracks)-1]
	}
	leader.seek(d.Call, d.Step)
	d.active = []*track{leader}
	for _, runtime := range d.runtimes[1:] {
		follower := d.newTrack(leader.name, runtime)
		follower.id += "-compared"
		follower.follow(leader, 0)
		d.active = append(d.active, follower)
	}
	if d.Mode == modeOverview {
		d.steps = 1
		d.figure.At = Position{leader.name, 1, 1}
		d.figure.First = d.figure.At
		return
	}
	d.steps = d.stepsOf(leader.number + 1)
	d.goTo(clamp(d.Step, leader.step+1, d.steps) - 1)
	d.addStepper()
}

func (d *drawing) goTo(step int) {
	d.step = step
	for _, t := range d.active {
		t.step, t.active = min(step, len(t.ops)), true
	}
}

func (d *drawing) panels() []Panel {
	switch d.Mode {
	case ModeSend:
		return []Panel{d.searchPanel()}
	case modeOverview:
		return []Panel{{Title: d.say(text.New("step.overviewTitle")), Text: d.say(text.New("step.overviewWhy")), Code: []CodeLine{}}}
	}
	panels := make([]Panel, len(d.active))
	for i, t := range d.active {
		panels[i] = d.stepPanel(t)
	}
	return panels
}

func (d *drawing) title() text.Message {
	if d.Mode == ModeSend {
		return text.New("send.title", "method", objc.MethodName(d.side, d.class.Name, "", d.Selector))
	}
	if d.side == objc.Meta {
		return text.New("diagram.titleClass", "class", d.class.Name, "array", d.figure.Arrays[d.array].Label)
	}
	return text.New("diagram.titleInstance", "class", d.class.Name, "array", d.figure.Arrays[d.array].Label)
}

func (d *drawing) render() {
	c := &canvas{sheet: &sheet{id: d.ID, theme: d.Theme, interactive: !d.Standalone}}
	size := box{w: int(d.Width)}
	if d.Compact {
		size.w = min(size.w, compactWidth)
	}
	d.describe(d.title())
	area := size.inset(margin, margin)
	if d.Standalone {
		size.h = d.drawStandalone(c, size) + margin
	} else {
		size.h = d.drawPicture(c, area) + margin
	}
	f := d.figure
	f.Width = int(d.Width)
	f.Height = int(math.Ceil(float64(size.h*f.Width) / float64(size.w)))
	f.SVG = c.document(size, box{w: f.Width, h: f.Height}, d.languageTag(), f.Description[0], f.Description[1:])
}

func (s settings) languageTag() string {
	if s.Language == text.Chinese {
		return "zh-Hans"
	}
	return "en"
}

func (d *drawing) drawPicture(c *canvas, area box) int {
	if d.Mode == ModeSend {
		return d.drawCaption(c, area, d.drawSearch(c, area))
	}
	return d.drawAttach(c, area)
}
