// Wasm is package cellwasm as a program: it reads one request as JSON, and writes the reply.
package main

import (
	"encoding/json"
	"log"
	"os"

	"example.com/knightbook/internal/live/cellwasm"
)

func main() {
	log.SetFlags(0)
	var request cellwasm.Request
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		log.Fatal(err)
	}
	reply, err := cellwasm.Answer(request)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(reply)
	}
	if err != nil {
		log.Fatal(err)
	}
}
