package show

import (
	"encoding/json"
	"syscall/js"

	"example.com/knightbook/internal/protocol/display"
)

// connect finds the function through which a live page receives displays.
func connect() (transport, error) {
	receive := js.Global().Get(display.BrowserFunction)
	if receive.Type() != js.TypeFunction {
		return nil, nil
	}
	return func(m display.Message) error {
		text, err := json.Marshal(m)
		if err == nil {
			receive.Invoke(string(text))
		}
		return err
	}, nil
}
