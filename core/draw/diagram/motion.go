package diagram

import (
	"fmt"
	"strconv"
)

const slideMillis, frameMillis = 700, 4000

// frame is one of the steps that a self-playing picture shows in turn.
type frame struct{ index, count int }

// percent is a moment of the frame, as a share of the whole loop.
func (f frame) percent(millis int) float64 {
	return 100 * float64(f.index*frameMillis+millis) / float64(f.count*frameMillis)
}

// animate gives a class that runs keyframes. Without motion, elements rest where they are drawn.
func (s *sheet) animate(timing, keyframes string) string {
	s.animations++
	name := s.id + "-motion-" + strconv.Itoa(s.animations)
	fmt.Fprintf(&s.motion, ".%[1]s{animation:%[1]s %[2]s}@keyframes %[1]s{%[3]s}", name, timing, keyframes)
	return name
}

// slide starts a group that arrives at one box from another, the element called source.
func (c *canvas) slide(source string, from, to box) {
	start := fmt.Sprintf("{transform:translate(%dpx,%dpx)}", from.middle()-to.middle(), from.y-to.y)
	timing, keyframes := fmt.Sprintf("%dms ease-in-out", slideMillis), "from"+start
	if f := c.loop; f != nil {
		const pause = 600
		timing = fmt.Sprintf("%dms ease-in-out infinite", f.count*frameMillis)
		keyframes = fmt.Sprintf("0%%,%.2f%%%s%.2f%%,100%%{transform:none}", f.percent(pause), start, f.percent(pause+slideMillis))
	}
	c.open("class", "slide "+c.animate(timing, keyframes), "data-from", c.id+"-"+source)
}

// openFrame starts a group that is seen only in its turn. The poster is the one seen without motion.
func (c *canvas) openFrame(f frame, poster bool) {
	c.loop = &f
	keyframes := fmt.Sprintf("%.2f%%{opacity:1}%.2f%%,100%%{opacity:0}", f.percent(0), f.percent(frameMillis))
	if f.index > 0 {
		keyframes = "0%{opacity:0}" + keyframes
	}
	opacity := "0"
	if poster {
		opacity = "1"
	}
	c.open("class", "frame "+c.animate(fmt.Sprintf("%dms step-end infinite", f.count*frameMillis), keyframes), "opacity", opacity)
}
