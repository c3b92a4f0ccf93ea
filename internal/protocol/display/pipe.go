//go:build !wasm

package display

import (
	"encoding/gob"
	"errors"
)

// Names in GoNB's handshake. After a display, the program sends a message whose
// CommMIME form is a [CommValue] for SyncAddress, and waits on the back pipe
// for one with AckAddress and the same number.
const (
	CommMIME    = "gonb/comm_value"
	SyncAddress = "#gonbui/sync"
	AckAddress  = "#gonbui/sync_ack"

	// GoNBTypes starts the gob name of each type in GoNB's protocol.
	GoNBTypes = "github.com/janpfeifer/gonb/gonbui/protocol."
)

// A CommValue asks for an acknowledgement, or gives one.
type CommValue struct {
	Address string
	Value   any
}

// Register tells gob the types that a message may hold. It fails in a program
// that also links GoNB's own package, which takes the same names.
func Register() (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("a cell cannot display through both show and gonbui: pass the figure's HTML to gonbui.DisplayHTML")
		}
	}()
	gob.RegisterName(GoNBTypes+"CommValue", CommValue{})
	gob.Register(map[string]any{})
	gob.Register([]any{})
	return nil
}
