// Package diagram draws how the runtime attaches a class's categories and how
// it then searches them, as SVG with the words that go beside it.
package diagram

import (
	"slices"
	"strings"

	"catscan/core/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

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
	// Onto is a sketch to draw on, in place of an SVG of the picture's own.
	Onto *Sketch `json:"-"`
}

// Position is one step of one call. Numbers start at 1, and 0 asks for the most telling.
type Position struct {
	// Track is "real" or "replay".
	Track string `json:"track"`
	Call  int    `json:"call"`
	Step  int    `json:"step"`
}

// ModeSend is the Mode that follows a message.
const ModeSend = "send"

// UnfoldAll opens every list and every entry.
const UnfoldAll = "all"

const (
	trackReal, trackReplay           = "real", "replay"
	modeAttach, modeOverview         = "attach", "overview"
	themeAuto, themeLight, themeDark = "auto", "light", "dark"

	defaultWidth, minWidth, maxWidth = 860, 300, 4000
)

// The choices, each with its default first, indexed as objc.Side and attach.Array are.
var (
	sides  = []string{"instance", "class"}
	arrays = []string{"methods", "properties", "protocols"}
	modes  = []string{modeAttach, modeOverview, ModeSend}
	themes = []string{themeAuto, themeLight, themeDark}
	tracks = []string{trackReal, trackReplay}
)

// SideName gives a value of View.Side.
func SideName(side objc.Side) string { return sides[side] }

// Versions lists the values of View.Runtime.
func Versions() []string {
	versions := make([]string, len(attach.Runtimes))
	for i, runtime := range attach.Runtimes {
		versions[i] = runtime.Version
	}
	return versions
}

// settings is a View that was checked, with its defaults filled in.
type settings struct {
	View
	side     objc.Side
	array    attach.Array
	runtimes []attach.Runtime
}

func (v View) settle() (settings, error) {
	var err error
	choose := func(option, value string, choices []string) int {
		at := slices.Index(choices, value)
		if at < 0 && value != "" && err == nil {
			err = text.New("diagram.badChoice", "option", option, "value", value, "choices", choices)
		}
		return max(at, 0)
	}
	runtime := func(option, value string) attach.Runtime {
		return attach.Runtimes[choose(option, strings.TrimPrefix(value, "objc4-"), Versions())]
	}
	s := settings{
		View:     v,
		side:     objc.Side(choose("side", v.Side, sides)),
		array:    attach.Array(choose("array", v.Array, arrays)),
		runtimes: []attach.Runtime{runtime("runtime", v.Runtime)},
	}
	if v.Compare != "" {
		s.runtimes = append(s.runtimes, runtime("compare", v.Compare))
	}
	choose("track", v.Track, tracks)
	s.Mode = modes[choose("mode", v.Mode, modes)]
	s.Theme = themes[choose("theme", v.Theme, themes)]
	s.Language = text.Match(string(v.Language))
	if s.Mode != modeAttach {
		s.runtimes = s.runtimes[:1]
	}
	if s.Mode == ModeSend {
		s.array = attach.Methods
	}
	if v.Play {
		s.Standalone, s.Compact = true, true
	}
	if v.Width == 0 {
		s.Width = defaultWidth
	}
	s.Width = min(max(s.Width, minWidth), maxWidth)
	if v.ID == "" {
		s.ID = "catscan"
	}
	if !isIdentifier(s.ID) {
		err = text.New("diagram.badID", "id", v.ID)
	}
	return s, err
}

// isIdentifier reports whether an id can stand unescaped in both XML and CSS.
func isIdentifier(id string) bool {
	for i, r := range id {
		letter := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
		if !letter && (i == 0 || !strings.ContainsRune("0123456789-_", r)) {
			return false
		}
	}
	return true
}
