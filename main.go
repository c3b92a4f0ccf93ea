// Knightbook teaches search and probability through one chess knight, and
// publishes Go notebooks as offline pages. Run it with --help for its commands.
package main

import (
	"embed"
	"os"

	"example.com/knightbook/internal/cli"
)

// source is what cells need to build when the checkout is not at hand.
//
//go:embed go.mod go.sum LICENSE knightlib notebooks
//go:embed internal/course-format internal/text internal/assets/pin internal/protocol internal/cell internal/live/cellwasm
//go:embed internal/playground/walkspec internal/playground/engine internal/playground/wasm
var source embed.FS

func main() {
	os.Exit(cli.Main(source, os.Args[1:]))
}
