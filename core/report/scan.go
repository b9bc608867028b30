// Package report writes findings for people and for programs.
package report

import (
	"catscan/core/check"
	"catscan/core/text"
)

// Scan is all that a scan found.
type Scan struct {
	// Unread is what could not be read, or not wholly. Every output says it first.
	Unread []Notice
	// Skipped are the files for other architectures and platforms.
	Skipped []Notice
	// Refused are the static libraries whose code is not that of the image they resemble.
	Refused []Notice
	// Results has one entry a process.
	Results []*check.Result
}

// Notice says why a file was left out.
type Notice struct {
	Path   string
	Reason text.Message
}
