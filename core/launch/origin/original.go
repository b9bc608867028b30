package origin

import (
	"slices"

	"catscan/core/objc"
)

// ReadSkipsOriginal reports whether the code proves that an exchanged method never calls the one whose place it takes.
func (e *Evidence) ReadSkipsOriginal(d *Definition) bool {
	defer e.trimCode()
	reader, selector := e.files[d.List.Image].openCode(), d.Method().Selector
	if reader == nil || reader.MayCallOriginal(d.Address(), selector) {
		return false
	}
	// A block or another method may send the selector for it.
	sends := e.ReadSends([]*objc.Image{d.List.Image}, []string{selector})
	return sends != nil && !slices.ContainsFunc(sends[selector], func(send Send) bool { return send.Messages > 0 })
}
