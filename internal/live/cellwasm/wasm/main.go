// Wasm is package cellwasm as a program: it reads one request as JSON, and writes the reply.
// With the argument "assist" it serves an editor instead. One program does both, as a second
// would add most of the same code to the download again.
// With the arguments -o TO FROM, it runs [cellwasm.Deepen] instead.
package main

import (
	"encoding/json"
	"log"
	"os"

	"example.com/knightbook/internal/live/cellwasm"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 && os.Args[1] == "assist" {
		serve()
		return
	}
	if len(os.Args) == 4 {
		if err := cellwasm.Deepen(os.Args[3], os.Args[2]); err != nil {
			log.Fatal(err)
		}
		return
	}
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
