// Package playground edits scenes. It keeps nothing: the page holds a scene's
// text, and sends it along with each edit.
package playground

import (
	"embed"
	"errors"
	"strings"

	"catscan/core/scene"
	"catscan/core/text"
	"catscan/core/ui/view"
)

//go:embed presets
var presets embed.FS

// Edit is one change to a scene. If Op is "open", "preset" or "link", it replaces the scene with the one that Value
// gives.
type Edit struct {
	Scene string
	// Op is otherwise "add", "set", "switch", "move", "remove", or "rewrite" where Value is the scene's edited JSON.
	Op string
	// At and To are places, as in Item.At.
	At, To string
	// Field is what to add, set or switch, or for a move with no To, "earlier" or "later".
	Field string
	Value string
	On    bool
}

// Outcome is the scene after an edit, or only a Problem. It has both if a part of a pasted list was refused.
type Outcome struct {
	Scene   string  `json:"scene,omitempty"`
	Outline []Image `json:"outline,omitempty"`
	// At is the place of what was added or moved.
	At string `json:"at,omitempty"`
	// Show is the picture in which the edit can be seen.
	Show Show `json:"show"`
	// Classes are the keys of the classes that can be shown.
	Classes []string `json:"classes,omitempty"`
	// Left is the part of a pasted list that was refused.
	Left string `json:"left,omitempty"`
	// Problem stays on screen beside what was typed, so it comes in every language.
	Problem map[text.Language]string `json:"problem,omitempty"`
}

// Show is a change to the page's view.
type Show struct {
	Class string `json:"class,omitempty"`
	Side  string `json:"side,omitempty"`
	Array string `json:"array,omitempty"`
	Track string `json:"track,omitempty"`
}

// editor is a scene being changed.
type editor struct {
	*scene.Scene
	// touched is what the edit added, moved or changed.
	touched place
	show    Show
	// left holds the lines of a pasted list that were refused, and leftReason says why.
	left       []string
	leftReason error
}

// Apply makes an edit, unless that would leave no valid scene.
func Apply(edit Edit) Outcome {
	outcome, err := apply(edit)
	if err != nil {
		return Outcome{Problem: inEachLanguage(err)}
	}
	return outcome
}

func inEachLanguage(err error) map[text.Language]string {
	return map[text.Language]string{text.English: capitalize(view.ErrorText(err, text.English)), text.Chinese: view.ErrorText(err, text.Chinese)}
}

// capitalize starts a reason with a capital. Reasons are in lower case because elsewhere they follow a file's name.
func capitalize(reason string) string {
	if first := reason[0]; first >= 'a' && first <= 'z' {
		return string(first-'a'+'A') + reason[1:]
	}
	return reason
}

func apply(edit Edit) (Outcome, error) {
	e := editor{touched: nowhere}
	var err error
	switch edit.Op {
	case "open":
		e.Scene, err = scene.Parse([]byte(edit.Value))
	case "preset":
		data, _ := presets.ReadFile("presets/" + edit.Value + ".json")
		e.Scene, err = scene.Parse(data)
	case "link":
		e.Scene, err = scene.Unpack(edit.Value)
	default:
		if e.Scene, err = scene.Parse([]byte(edit.Scene)); err == nil {
			err = e.changeAndValidate(edit)
		}
	}
	if err != nil {
		return Outcome{}, err
	}
	e.separateNamesakes()
	data := e.Encode()
	if len(data) > scene.MaxSize {
		return Outcome{}, text.New("scene.tooLarge", "limit", scene.MaxSize>>20)
	}
	l, err := launch(e.Scene)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Scene: string(data), Outline: l.outline(), At: e.touched.String(), Show: e.show}
	if e.leftReason != nil {
		outcome.Left, outcome.Problem = strings.Join(e.left, "; "), inEachLanguage(e.leftReason)
	}
	if e.touched.holder >= 0 {
		outcome.Show.Class = l.view.ClassKey(l.classAt(e.touched))
	}
	for _, class := range l.Classes {
		outcome.Classes = append(outcome.Classes, l.view.ClassKey(class))
	}
	return outcome, nil
}

// errStale is for an edit that the page made from an outline which another edit has since replaced.
var errStale error = text.New("edit.stale")

func (e *editor) changeAndValidate(edit Edit) error {
	before := e.countRepeats()
	if err := e.change(edit); err != nil {
		return err
	}
	if edit.Field == "merged" { // taking a merged list apart declares nothing new
		return nil
	}
	return e.refuseNewRepeats(before, edit.Op == "rewrite")
}

func (e *editor) change(edit Edit) (err error) {
	if edit.Op == "rewrite" {
		e.Scene, err = scene.Parse([]byte(edit.Value))
		return err
	}
	at, ok := e.parsePlace(edit.At)
	if !ok {
		return errStale
	}
	e.touched = at
	switch edit.Op {
	case "add":
		return e.add(at, edit.Field, edit.Value)
	case "set":
		return e.set(at, edit.Field, edit.Value)
	case "switch":
		return e.toggle(at, edit.Field, edit.On)
	case "move":
		return e.move(at, edit)
	case "remove":
		return e.remove(at)
	default:
		return errors.ErrUnsupported
	}
}
