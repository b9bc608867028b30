package code

import "slices"

// MayCallOriginal reports whether the hook at an IMP may reach the method that it was exchanged with: by its own
// selector, through a pointer, or in another function. Only a hook that does none of these is sure not to.
func (r *Reader) MayCallOriginal(imp uint64, selector string) (may bool) {
	if r.arch == nil {
		return true
	}
	f := r.readTransient(imp + r.file.Slide())
	if f == nil || len(r.usesIn(f, map[string]bool{selector: true}, nil)) > 0 {
		return true
	}
	// A function of the image, or one that is called through a pointer, has no name.
	roundabout := []string{"", "_method_invoke", "_method_invoke_stret", "_sel_registerName", "_sel_getUid", "_NSSelectorFromString"}
	walker := flow{Reader: r, function: f, call: func(*state, callee) value { return value{} }}
	settled := walker.walk(r.entryState(), func(index int, s *state) {
		if i := &f.instructions[index]; f.isCall(i) && slices.Contains(roundabout, r.calleeOf(s, i).name) {
			may = true
		}
	})
	return may || !settled
}
