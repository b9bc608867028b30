package objc

// SwizzleKind is the way in which a Swizzle changes a method.
type SwizzleKind uint8

// The kinds of swizzle.
const (
	// Exchange is method_exchangeImplementations alone. It changes the two entries
	// that a lookup finds, even where one belongs to a superclass.
	Exchange SwizzleKind = iota
	// AddOrExchange is the usual idiom: class_addMethod first gives the class an
	// entry of its own if it only inherits the method, and then the two are exchanged.
	AddOrExchange
	// SetImplementation is method_setImplementation, on the entry that a lookup finds.
	SetImplementation
	// Replace is class_replaceMethod, which changes or adds the class's own entry.
	Replace
)

// Message names a method by its receiver and selector.
type Message struct {
	Class    ClassRef
	Side     Side
	Selector string
}

// Swizzle is one change that an image's code makes to a method at run time.
type Swizzle struct {
	Kind   SwizzleKind
	Target Message
	// With is the method whose IMP takes the Target's place. Its Selector is empty for a function or a block.
	With Message
	// KeepsOriginal is set where the code keeps the IMP that it replaces, so that the new one can call it.
	KeepsOriginal bool
	// By is the address of the function that names the Target: a +load, or whatever runs later.
	By uint64
	// AtLoad is set where By is the IMP of a +load, which leads to the swizzle.
	AtLoad bool
}

// Swizzling is what the code of an image, or of a library's member, does to methods.
type Swizzling struct {
	// Swizzles holds those of one function in the order in which it makes them.
	Swizzles []Swizzle
	// Unfollowed holds the address of each function that swizzles with arguments that are no constants.
	Unfollowed []uint64
	// Sites counts the calls of the runtime's three functions, and FollowedSites those that are in Swizzles.
	Sites, FollowedSites int
}
