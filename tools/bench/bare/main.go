//go:build js && wasm

// Bare is what the page's start is measured against: a module that links go-macho and does nothing.
package main

import (
	"os"
	"syscall/js"

	"github.com/blacktop/go-macho"
)

func main() {
	if len(os.Args) > 1 { // never, but the linker cannot know
		_, _ = macho.Open(os.Args[1])
	}
	js.Global().Call("postMessage", "ready")
}
