package cellwasm

import (
	"os"

	"example.com/knightbook/internal/cell/wasm"
)

// OwnCode starts the name of each function that a cell declares.
const OwnCode = "main."

// Deepen is the step after the linker: it writes a file's program as [wasm.Deepen] changes it.
func Deepen(from, to string) error {
	linked, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	deep, err := wasm.Deepen(linked, OwnCode)
	if err != nil {
		return err
	}
	return os.WriteFile(to, deep, 0o600)
}
