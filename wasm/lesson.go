//go:build js && wasm

package main

import "catscan/core/ui/lesson"

func init() {
	handle("lesson", func(_ *call, request lesson.Request) (*lesson.Frame, error) {
		return lesson.Draw(request)
	})
}
