package origin

import "catscan/core/objc"

// Function is a function of an image, with as much of a name as the evidence gives.
type Function struct {
	// Image is the linked image, object or member that holds the code.
	Image   *objc.Image
	Address uint64
	// Name is -[Class selector] or a symbol. It is empty for a stripped function that is no method.
	Name string
	// Object is V1.o or libAds.a(V2.o), where known.
	Object string
}

// Sender is a function that sends a selector, in so many places.
type Sender struct {
	Function
	Sites int
}
