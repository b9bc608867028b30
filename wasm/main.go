//go:build js && wasm

// Command wasm is the page's worker: messages in, core calls, JSON out.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"syscall/js"

	"github.com/hack-pad/go-webworkers/worker"
	"github.com/hack-pad/safejs"

	"catscan/core/text"
	"catscan/core/ui/view"
)

// call is one request from the page.
type call struct {
	// Any request's arguments may hold these.
	Scan     int
	Process  string
	Language text.Language

	self  *worker.GlobalSelf
	id    int
	args  []byte
	files js.Value
}

// handlers holds every request by name. Each file registers its own.
var handlers = map[string]func(*call) (any, error){}

// handle registers a request whose JSON arguments decode into Args.
func handle[Args, Reply any](name string, answer func(*call, Args) (Reply, error)) {
	handlers[name] = func(c *call) (any, error) {
		var args Args
		if err := errors.Join(json.Unmarshal(c.args, c), json.Unmarshal(c.args, &args)); err != nil {
			return nil, err
		}
		return answer(c, args)
	}
}

func main() {
	self := must(worker.Self())
	events := must(self.Listen(context.Background()))
	post(self, map[string]any{"type": "ready"})
	for event := range events {
		message := safejs.Unsafe(must(event.Data()))
		c := &call{self: self, id: message.Get("id").Int(), args: []byte(message.Get("json").String()), files: message.Get("files")}
		c.answer(message.Get("request").String())
	}
}

// answer replies exactly once. A panic costs one request, not the open scans.
func (c *call) answer(request string) {
	defer func() {
		if cause := recover(); cause != nil {
			c.send("failed", fmt.Sprint(request, ": ", cause))
		}
	}()
	reply, err := handlers[request](c)
	if err != nil {
		c.send("failed", view.ErrorText(err, c.Language))
		return
	}
	c.send("reply", reply)
}

func (c *call) send(kind string, value any) {
	data := must(json.Marshal(value))
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	post(c.self, map[string]any{"type": kind, "id": c.id, "json": bytes}, safejs.Safe(bytes.Get("buffer")))
}

func post(self *worker.GlobalSelf, message map[string]any, transfers ...safejs.Value) {
	if err := self.PostMessage(safejs.Safe(js.ValueOf(message)), transfers); err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
