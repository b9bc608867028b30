//go:build js && wasm

// Command wasm is the page's worker: it passes messages between the page and package handlers.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"syscall/js"

	"github.com/hack-pad/go-webworkers/worker"
	"github.com/hack-pad/safejs"

	"catscan/core/text"
	"catscan/core/ui/view"
	"catscan/wasm/handlers"
)

func main() {
	self := must(worker.Self())
	events := must(self.Listen(context.Background()))
	post(self, map[string]any{"type": "ready"})
	for event := range events {
		answer(self, safejs.Unsafe(must(event.Data())))
	}
}

// answer replies to a request exactly once. A panic fails that request, and the open scans survive it.
func answer(self *worker.GlobalSelf, message js.Value) {
	name, files := message.Get("request").String(), message.Get("files")
	send := func(kind string, value any) {
		data := must(json.Marshal(value))
		bytes := js.Global().Get("Uint8Array").New(len(data))
		js.CopyBytesToJS(bytes, data)
		post(self, map[string]any{"type": kind, "id": message.Get("id"), "json": bytes}, safejs.Safe(bytes.Get("buffer")))
	}
	defer func() {
		if cause := recover(); cause != nil {
			send("failed", inEachLanguage(fmt.Errorf("%s: %v", name, cause)))
		}
	}()
	call := &handlers.Call{SendProgress: func(progress view.Progress) { send("progress", progress) }, MemorySize: memorySize}
	for i := range files.Length() {
		call.Files = append(call.Files, newBlob(files.Index(i)))
	}
	reply, err := handlers.Table[name].Answer(call, []byte(message.Get("json").String()))
	if err != nil {
		send("failed", inEachLanguage(err))
		return
	}
	send("reply", reply)
}

// inEachLanguage words an error for every reader, since it may still be on screen after the language is switched.
func inEachLanguage(err error) map[text.Language]string {
	return map[text.Language]string{text.English: view.ErrorText(err, text.English), text.Chinese: view.ErrorText(err, text.Chinese)}
}

func memorySize() float64 {
	return js.Global().Get("wasmMemory").Get("buffer").Get("byteLength").Float()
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
