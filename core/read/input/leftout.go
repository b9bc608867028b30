package input

import "catscan/core/text"

// LeftOut accounts for every given file that is not wholly in a result.
type LeftOut struct {
	// Unread is what could not be read, or not wholly. Every output says it first.
	Unread []Notice
	// Skipped are the files for other architectures and platforms.
	Skipped []Notice
	// Refused are the static libraries whose code is not that of the image they resemble.
	Refused []Notice
}

// Notice says why a file was left out.
type Notice struct {
	Path   string
	Reason text.Message
}
