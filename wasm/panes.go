//go:build js && wasm

package main

import "catscan/core/ui/view"

func init() {
	handleView("summary", func(v *view.View, _ struct{}) (view.Summary, error) { return v.Summary(), nil })
	handleView("home", func(v *view.View, _ struct{}) (view.Destination, error) { return v.Home(), nil })
	handlePane("classes", (*view.View).Classes)
	handlePane("findings", (*view.View).Findings)
	handlePane("draw", (*view.View).Draw)
	handlePane("launch", (*view.View).Launch)
	handlePane("lookup", (*view.View).Lookup)
	handlePane("record", (*view.View).Record)
	handleView("report", (*view.View).Report)
}

// handlePane registers a request that cannot fail.
func handlePane[Args, Reply any](name string, answer func(*view.View, Args) Reply) {
	handleView(name, func(v *view.View, args Args) (Reply, error) { return answer(v, args), nil })
}
