package code

import "slices"

// A linker that folds equal functions and must keep their addresses apart leaves one body, and makes each of the others a jump to it.

// Body gives the function of the same image to which a thunk leads, or else the function itself.
func (f Function) Body() Function {
	const maxJumps = 4
	f.read()
	for body, jumps := f.node, 0; jumps < maxJumps; body, jumps = body.children[0], jumps+1 {
		if !body.thunk {
			return Function{body}
		}
		next := body.children[0]
		next.read()
		if next.kind != functionNode || next.weakName() != "" {
			return Function{body}
		}
	}
	return f
}

// findUnlistedThunks adds the thunks that lld puts after the last function, and leaves out of LC_FUNCTION_STARTS.
func (r *Reader) findUnlistedThunks() {
	f := r.readTransient(r.file.FindLastFunction())
	if f == nil || slices.ContainsFunc(f.instructions, func(i instruction) bool { return i.op == opJump && i.target == 0 }) {
		return // what follows a jump through a register may be its cases
	}
	var thunks []uint64
	for _, index := range f.cases {
		if i := &f.instructions[index]; i.op == opJump {
			thunks = append(thunks, i.address)
		}
	}
	r.file.AddFunctions(thunks)
}
