package svg

import (
	"fmt"
	"strconv"
)

const slideMillis, frameMillis = 700, 4000

// loopFrame is one of the steps that a self-playing picture shows in turn.
type loopFrame struct{ index, count int }

// idPrefix starts the id of an element. Frames draw the same elements, so each has its own prefix.
func (d *document) idPrefix() string {
	if d.frame != nil {
		return d.ID + "-frame-" + strconv.Itoa(d.frame.index+1) + "-"
	}
	return d.ID + "-"
}

// percent is a moment of the frame, as a share of the whole loop.
func (f loopFrame) percent(millis int) float64 {
	return 100 * float64(f.index*frameMillis+millis) / float64(f.count*frameMillis)
}

// animate gives a CSS class that runs keyframes. Without motion, elements rest where they are drawn.
func (d *document) animate(timing, keyframes string) string {
	d.animations++
	name := d.idPrefix() + "motion-" + strconv.Itoa(d.animations)
	fmt.Fprintf(&d.motion, ".%[1]s{animation:%[1]s %[2]s}@keyframes %[1]s{%[3]s}", name, timing, keyframes)
	return name
}

// OpenSlide starts a group that slides from one box to another. source is the id of the element that it leaves.
func (c *Canvas) OpenSlide(source string, from, to Box) {
	start := fmt.Sprintf("{transform:translate(%dpx,%dpx)}", from.Middle()-to.Middle(), from.Y-to.Y)
	timing, keyframes := fmt.Sprintf("%dms ease-in-out", slideMillis), "from"+start
	if f := c.frame; f != nil {
		const pause = 600
		timing = fmt.Sprintf("%dms ease-in-out infinite", f.count*frameMillis)
		keyframes = fmt.Sprintf("0%%,%.2f%%%s%.2f%%,100%%{transform:none}", f.percent(pause), start, f.percent(pause+slideMillis))
	}
	c.Open("class", "slide "+c.animate(timing, keyframes), "data-from", c.idPrefix()+source)
}

// OpenFrame starts a group that is seen only in its turn. The poster is the frame that is seen without motion.
func (c *Canvas) OpenFrame(index, count int, poster bool) {
	f := loopFrame{index, count}
	c.frame = &f
	keyframes := fmt.Sprintf("%.2f%%{opacity:1}%.2f%%,100%%{opacity:0}", f.percent(0), f.percent(frameMillis))
	if f.index > 0 {
		keyframes = "0%{opacity:0}" + keyframes
	}
	opacity := "0"
	if poster {
		opacity = "1"
	}
	c.Open("class", "frame "+c.animate(fmt.Sprintf("%dms step-end infinite", f.count*frameMillis), keyframes), "opacity", opacity)
}

// CloseFrame ends the group that OpenFrame started.
func (c *Canvas) CloseFrame() {
	c.frame = nil
	c.Close()
}
