//go:build js && wasm

// Wasm is the playground's program. It reads an address from standard input, and
// replies with the messages that browser/types.d.ts describes. Its argument, if
// any, is the board that the reader has just left.
package main

import (
	"encoding/json"
	"io"
	"os"
	"runtime/debug"
	"syscall/js"
	"time"

	"example.com/knightbook/internal/playground/engine"
	"example.com/knightbook/internal/protocol/display"
)

type message = map[string]any

func main() {
	debug.SetGCPercent(400) // collecting shares the worker's one thread with the work
	if answer, err := reply(); err != nil {
		post(message{"id": "error", "text": err.Error()})
	} else {
		post(message{"id": "answer", "answer": answer})
	}
}

func reply() (engine.Answer, error) {
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		return engine.Answer{}, err
	}
	address := string(input)
	if len(os.Args) > 1 {
		address = engine.Refit(address, os.Args[1])
	}
	settings, err := engine.Parse(address)
	if err != nil {
		return engine.Answer{}, err
	}
	post(message{"id": "settings", "tab": settings.Tab(), "fields": settings.Fields(), "address": settings.Address(), "reach": settings.Reach()})
	last := time.Now()
	return settings.Answer(func(done, total int) {
		if time.Since(last) >= 100*time.Millisecond {
			last = time.Now()
			post(message{"id": "progress", "share": float64(done) / float64(total)})
		}
	})
}

func post(m message) {
	text, err := json.Marshal(m)
	if err != nil {
		panic(err) // messages hold only strings and finite numbers
	}
	js.Global().Call(display.BrowserFunction, string(text))
}
