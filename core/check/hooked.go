package check

import (
	"catscan/core/text"
)

// ReadAfterLaunch says what the finding's method runs once the hooks are installed, hook by hook.
// It is zero for a method that no hook concerns.
func (f *Finding) ReadAfterLaunch() text.Message {
	if !f.namesMethod() {
		return text.Message{}
	}
	return f.checker.hooks.ReadChain(f.Class, f.Side, f.Selector).Summary()
}

// namesMethod reports whether the finding is about a method that is there to be swizzled.
func (f *Finding) namesMethod() bool {
	return f.Class != nil && f.Selector != "" && len(f.Definitions) > 0 && f.Rule != DroppedCategory{}
}

// withSwizzleCaveat adds to a verdict on a method that a swizzle which is not among the hooks may overturn it.
func (f *Finding) withSwizzleCaveat(verdict text.Message) text.Message {
	if !f.namesMethod() {
		return verdict
	}
	return text.Paragraph(verdict, f.checker.hooks.Caveat())
}
