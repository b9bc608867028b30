package hook

import (
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// nearness ranks a method by where it is defined, as seen from the code that asks for a swizzle.
type nearness uint8

const (
	inSystem nearness = iota
	inOtherImage
	inSameImage
	inCategory
	// inSameCategory is in the very category whose +load installs the hook.
	inSameCategory
)

// orient decides which of two exchanged methods is the hook, since the runtime takes them in either order. It is the nearer one.
// With the two the wrong way round, the idiom's class_addMethod fails, which leaves a plain exchange.
func (h *Hook) orient() {
	if !h.IsExchange() || h.WithClass == nil {
		return
	}
	target, _ := h.nearnessOf(h.Class, h.Target)
	with, exists := h.nearnessOf(h.WithClass, h.With)
	// Within one image, only the methods of one class tell which was written to hook the other.
	decided := with < inSameImage || h.Kind == objc.Exchange && SameClass(h.Class, h.WithClass)
	if exists && decided && target > with {
		h.Kind, h.Target, h.With, h.Class, h.WithClass = objc.Exchange, h.With, h.Target, h.WithClass, h.Class
	}
}

// nearnessOf also reports whether the method can be there without code having added it.
func (h *Hook) nearnessOf(class *dyld.Class, method objc.Message) (rank nearness, exists bool) {
	search := attach.Lookup(class, method.Side, method.Selector)
	for _, entry := range search.Last().Entries {
		switch list := entry.List; {
		case list.Image != h.Installer.Image:
			rank = max(rank, inOtherImage)
		case list.Category == nil:
			rank = max(rank, inSameImage)
		case h.AtLaunch() && list.Category == h.Load.List.Category:
			rank = inSameCategory
		default:
			rank = max(rank, inCategory)
		}
	}
	return rank, search.Answered() || class.Def == nil
}
