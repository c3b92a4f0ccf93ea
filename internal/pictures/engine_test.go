package pictures

import (
	"errors"
	"testing"

	"github.com/dop251/goja"

	"example.com/knightbook/internal/test/testenv"
)

// A moved control cancels the last figure's picture, at any moment.
func TestAnInterruptBetweenCallsIsAnError(t *testing.T) {
	var e engine
	testenv.Must(t, e.load(t.Context(), false))
	e.vm.Interrupt(nil)
	_, err := e.run("{}", 0)
	if _, ok := errors.AsType[*goja.InterruptedError](err); !ok {
		t.Errorf("got %v", err)
	}
}
