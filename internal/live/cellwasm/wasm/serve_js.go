package main

import (
	"context"
	"encoding/json"
	"log"
	"syscall/js"

	"example.com/knightbook/internal/cell/assist"
	"example.com/knightbook/internal/live/cellwasm"
)

// serve stays alive to answer an editor. It reads the JSON in the global
// knightbookOutlines, and defines knightbookAnswer, which takes and returns JSON.
func serve() {
	var packages assist.Outlines
	if err := json.Unmarshal([]byte(js.Global().Get("knightbookOutlines").String()), &packages); err != nil {
		log.Fatal(err)
	}
	assistant := cellwasm.NewAssistant(&packages)
	js.Global().Set("knightbookAnswer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var q cellwasm.Question
		if err := json.Unmarshal([]byte(args[0].String()), &q); err != nil {
			log.Fatal(err)
		}
		reply, _ := json.Marshal(assistant.Answer(context.Background(), q)) // it is only strings
		return string(reply)
	}))
	select {}
}
