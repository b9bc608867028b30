package diagram

import (
	"reflect"

	"catscan/core/text"
)

// View says which picture to draw. The zero View is the default one.
//
// Its tags declare each option once, for every place that offers it:
//
//	flag     makes a flag of "catscan draw", and is the catalogue code of its help
//	default  is the default that the flag's help shows
//	page     is "url" for a field of the page's URL, or "attribute" if <catscan-view> also has it as an attribute
//
// Run "go generate ./wasm/..." after changing a field or a tag.
type View struct {
	// Side is "instance" or "class". By default it is the one that categories add to.
	Side string `json:"side" flag:"draw.side" page:"attribute"`
	// Array is "methods", "properties" or "protocols".
	Array string `json:"array" flag:"draw.array" default:"methods" page:"url"`
	// Runtime is one of Versions, which its flag's help lists. Compare is a second one to draw beside it.
	Runtime string `json:"runtime" flag:"" page:"attribute"`
	Compare string `json:"compare" flag:"draw.compare" page:"url"`
	// Mode is "attach", "overview" or "send".
	Mode string `json:"mode" flag:"draw.mode" default:"attach" page:"url"`
	Position
	// Selector is marked and kept in view, or is the message to send.
	Selector string `json:"selector" flag:"draw.selector" page:"url"`
	// Unfold holds data-unfold values, or UnfoldAll.
	Unfold   []string      `json:"unfold" flag:"draw.unfold" page:"url"`
	Language text.Language `json:"language" flag:"draw.language" default:"en"`
	// Theme is "auto", "light" or "dark".
	Theme string `json:"theme" flag:"draw.theme" default:"auto"`
	// Width is the available width in CSS pixels.
	Width float64 `json:"width" flag:"draw.width"`
	// ID is the prefix of every element's id.
	ID string `json:"id"`
	// Animate slides the current step's pointers into place, once.
	Animate bool `json:"animate"`
	// Compact shows only the current step, in large type.
	Compact bool `json:"compact" flag:"draw.compact"`
	// Standalone adds what a page would show around the picture, and removes the controls.
	Standalone bool `json:"standalone"`
	// Play is Standalone and Compact, and loops through the steps by itself.
	Play bool `json:"play" flag:"draw.play"`
	// HideVerdicts does not show which definition runs.
	HideVerdicts bool `json:"hideVerdicts" flag:"draw.hideVerdicts"`
	// Unread says which files could not be read. The picture shows these notices first.
	Unread []text.Message `json:"-"`
}

// Position is one step of one call. Numbers start at 1, and 0 lets the diagram choose.
type Position struct {
	// Track is "real", "replay" or "hooks".
	Track string `json:"track" flag:"draw.track" page:"url"`
	Call  int    `json:"call" flag:"draw.call" page:"url"`
	Step  int    `json:"step" flag:"draw.step" page:"attribute"`
}

// Option is a field of a request, as its tags declare it. View explains the tags.
type Option struct {
	Name, Help, Default        string
	IsFlag, InURL, IsAttribute bool
	// Value points to the field.
	Value any
}

// Options lists the options of request, a pointer to a struct that embeds a View, in the order of their declaration.
func Options(request any) []Option {
	var options []Option
	value := reflect.ValueOf(request).Elem()
	for _, field := range reflect.VisibleFields(value.Type()) {
		help, isFlag := field.Tag.Lookup("flag")
		page := field.Tag.Get("page")
		if isFlag || page != "" {
			options = append(options, Option{
				Name: field.Tag.Get("json"), Help: help, Default: field.Tag.Get("default"),
				IsFlag: isFlag, InURL: page != "", IsAttribute: page == "attribute",
				Value: value.FieldByIndex(field.Index).Addr().Interface(),
			})
		}
	}
	return options
}
