// Package handlers answers the page's requests. It has no browser code, so that
// tools/protocol can import Table and generate the page's TypeScript types from it.
package handlers

import (
	"encoding/json"
	"errors"
	"reflect"

	"catscan/core/text"
	"catscan/core/ui/lesson"
	"catscan/core/ui/playground"
	"catscan/core/ui/view"
)

//go:generate go run catscan/tools/protocol ../../site/src/protocol/generated.ts

// Table holds every request by name. Run "go generate ./wasm/..." after changing it, or any type that it reaches.
var Table = map[string]Handler{
	"open":     handle(openScan),
	"readCode": handle(readCode),
	"close":    handle(closeScan),
	"memory":   handle(func(c *Call, _ none) (float64, error) { return c.MemorySize(), nil }),

	"summary":  handlePane(func(v *view.View, _ none) view.Summary { return v.Summary() }),
	"evidence": handlePane(func(v *view.View, _ none) view.EvidenceCount { return v.ProbeEvidence() }),
	"home":     handlePane(func(v *view.View, _ none) view.Destination { return v.Home() }),
	"classes":  handlePane((*view.View).Classes),
	"findings": handlePane((*view.View).Findings),
	"draw":     handlePane((*view.View).Draw),
	"launch":   handlePane((*view.View).Launch),
	"library":  handlePane((*view.View).Library),
	"lookup":   handlePane((*view.View).Lookup),
	"record":   handlePane((*view.View).Record),
	"report":   handleExport((*view.View).Report),

	"lesson": handle(func(_ *Call, request lesson.Request) (*lesson.Frame, error) { return lesson.Draw(request) }),

	"sceneEdit": handle(func(_ *Call, edit playground.Edit) (playground.Outcome, error) { return playground.Apply(edit), nil }),
	"sceneLink": handle(func(c *Call, args struct{ Scene string }) (playground.Link, error) {
		return playground.LinkTo(args.Scene, c.Language)
	}),
	"sceneOf": handleExport(playground.SceneOf),
}

// Handler answers one kind of request.
type Handler struct {
	Args, Reply reflect.Type
	// Answer takes the arguments as JSON.
	Answer func(c *Call, args []byte) (any, error)
}

// Call is what a handler gets besides its own arguments.
type Call struct {
	// The arguments of any request may hold these three.
	Scan     int
	Process  string
	Language text.Language

	// The worker supplies the rest.
	Files        []File              `json:"-"`
	SendProgress func(view.Progress) `json:"-"`
	// MemorySize gives the size of the WebAssembly memory in bytes. It never shrinks, so this is also its peak.
	MemorySize func() float64 `json:"-"`
}

type none = struct{}

// handle makes a handler whose JSON arguments decode into Args.
func handle[Args, Reply any](answer func(*Call, Args) (Reply, error)) Handler {
	return Handler{reflect.TypeFor[Args](), reflect.TypeFor[Reply](), func(c *Call, data []byte) (any, error) {
		var args Args
		if err := errors.Join(json.Unmarshal(data, c), json.Unmarshal(data, &args)); err != nil {
			return nil, err
		}
		return answer(c, args)
	}}
}

// handleView makes a handler for a request about one process of an open scan.
func handleView[Args, Reply any](answer func(*view.View, Args) (Reply, error)) Handler {
	return handle(func(c *Call, args Args) (Reply, error) {
		return answer(openScans[c.Scan].View(c.Process, c.Language), args)
	})
}

// handleExport is handleView for a reply that leaves the page. That cannot be filled in later, so the code is read first.
func handleExport[Args, Reply any](answer func(*view.View, Args) (Reply, error)) Handler {
	return handle(func(c *Call, args Args) (Reply, error) {
		openScans[c.Scan].ReadCode()
		return answer(openScans[c.Scan].View(c.Process, c.Language), args)
	})
}

// handlePane is handleView for a request that cannot fail.
func handlePane[Args, Reply any](answer func(*view.View, Args) Reply) Handler {
	return handleView(func(v *view.View, args Args) (Reply, error) { return answer(v, args), nil })
}
