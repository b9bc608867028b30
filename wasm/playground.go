//go:build js && wasm

package main

import (
	"catscan/core/ui/playground"
	"catscan/core/ui/view"
)

func init() {
	handle("sceneEdit", func(_ *call, edit playground.Edit) (playground.Outcome, error) { return playground.Apply(edit), nil })
	handle("sceneLink", func(c *call, args struct{ Scene string }) (playground.Link, error) {
		return playground.LinkTo(args.Scene, c.Language)
	})
	handleView("sceneOf", func(v *view.View, args struct{ Class string }) (playground.Excerpt, error) {
		return playground.SceneOf(v, args.Class)
	})
}
