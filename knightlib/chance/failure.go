package chance

import (
	"errors"
	"fmt"

	"example.com/knightbook/internal/text/panics"
)

var errNoExperiment = errors.New("the experiment is nil: give a function that takes *chance.Dice")

// unrepeatable returns the error for an experiment that depends on more than its draws.
func unrepeatable(what string) error {
	return fmt.Errorf("%s differently when it was replayed with the same draws. Take all chance from the dice, "+
		"change no variable outside the function (shorten or shuffle a slices.Clone), and return a value rather than a new pointer", what)
}

// failure words what was recovered from an experiment. Only the deferred function that recovered it may call this.
func failure(recovered any) error {
	if r, ok := recovered.(refusal); ok {
		return r.error
	}
	return fmt.Errorf("panic%s: %v", panics.Place(), recovered)
}
