package diagram

import "catscan/core/text"

// View says which picture to draw. The zero View is the default one.
type View struct {
	Position
	// Side is "instance" or "class". By default it is the one that categories add to.
	Side string `json:"side"`
	// Array is "methods", "properties" or "protocols".
	Array string `json:"array"`
	// Runtime is a version of attach.Runtimes, and Compare a second one to draw beside it.
	Runtime string `json:"runtime"`
	Compare string `json:"compare"`
	// Mode is "attach", "overview" or "send".
	Mode string `json:"mode"`
	// Selector is marked and kept in view, or is the message to send.
	Selector string `json:"selector"`
	// Unfold holds data-unfold values, or UnfoldAll.
	Unfold   []string      `json:"unfold"`
	Language text.Language `json:"language"`
	// Theme is "auto", "light" or "dark".
	Theme string `json:"theme"`
	// Width is the room there is, in CSS pixels.
	Width float64 `json:"width"`
	// ID starts every element's id.
	ID string `json:"id"`
	// Animate slides the current step's pointers into place, once.
	Animate bool `json:"animate"`
	// Compact shows only the current step, in large type.
	Compact bool `json:"compact"`
	// HideVerdicts keeps back which definition runs.
	HideVerdicts bool `json:"hideVerdicts"`
	// Standalone adds what a page would show around the picture, and removes the controls.
	Standalone bool `json:"standalone"`
	// Play is Standalone and Compact, and loops through the steps by itself.
	Play bool `json:"play"`
	// Unread says which files could not be read. It comes before all else.
	Unread []text.Message `json:"-"`
}

// Position is one step of one call. Numbers start at 1, and 0 asks for the most telling.
type Position struct {
	// Track is "real" or "replay".
	Track string `json:"track"`
	Call  int    `json:"call"`
	Step  int    `json:"step"`
}
