// Package diagram draws how the runtime attaches a class's categories and how
// it then searches them, as SVG with the words that go beside it.
package diagram

import (
	"slices"
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

// ModeSend is the Mode that follows a message.
const ModeSend = "send"

// UnfoldAll opens every list and every entry.
const UnfoldAll = "all"

const (
	trackReal, trackReplay   = "real", "replay"
	modeAttach, modeOverview = "attach", "overview"

	defaultWidth, minWidth, maxWidth = 860, 300, 4000
)

// The choices, each with its default first, indexed as objc.Side and attach.ArrayKind are.
var (
	sides  = []string{"instance", "class"}
	arrays = []string{"methods", "properties", "protocols"}
	modes  = []string{modeAttach, modeOverview, ModeSend}
	themes = []string{svg.ThemeAuto, svg.ThemeLight, svg.ThemeDark}
	tracks = []string{trackReal, trackReplay, TrackHooks}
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
	array    attach.ArrayKind
	runtimes []attach.Runtime
}

// WithDefaults checks the view and fills in its mode, theme, language, width and id. The error is a text.Message.
func (v View) WithDefaults() (View, error) {
	checked, err := v.check()
	return checked.View, err
}

func (v View) check() (settings, error) {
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
		array:    attach.ArrayKind(choose("array", v.Array, arrays)),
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

// grown gives the font two sizes up in a compact picture, which is read from afar, if the text still fits.
func (s settings) grown(f svg.Font, label string, width int) svg.Font {
	large := f
	large.Size += 2
	if s.Compact && large.Width(label) <= width {
		return large
	}
	return f
}
