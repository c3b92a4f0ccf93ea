// Generate writes a bundle of browser code, for go generate:
//
//	generate ENTRY.js BUNDLE.min.js
package main

import (
	"log"
	"os"

	"example.com/knightbook/internal/assets/bundle"
	"example.com/knightbook/internal/disk"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: generate ENTRY.js BUNDLE.min.js")
	}
	script, err := bundle.Generated(os.Args[1])
	if err == nil {
		err = disk.WriteBytes(os.Args[2], 0o644, script)
	}
	if err != nil {
		log.Fatal(err)
	}
}
