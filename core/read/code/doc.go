// Package code reads machine code: what a function does, and what it refers to.
// It knows arm64, arm64e, arm64_32 and x86_64, in linked images and in objects. It only skims 32-bit ARM and i386.
package code

// Sameness says whether two functions have the same code.
type Sameness uint8

// The answers.
const (
	// Unknown is the answer wherever neither of the others is proved.
	Unknown Sameness = iota
	// Same means that the instructions are the same, and so is everything that they refer to.
	Same
	// Different says that the code differs, not that the behaviour does.
	Different
)

func (s Sameness) String() string { return [...]string{"unknown", "same", "different"}[s] }
