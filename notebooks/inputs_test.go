package notebooks_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
)

func inputsOf(cell notebook.Cell) (inputs []display.Input) {
	for _, output := range cell.Outputs {
		if in, ok := display.ReadInput(output.Data); ok {
			inputs = append(inputs, in)
		}
	}
	return inputs
}

// savedInputs returns the inputs of each cell that has any.
func savedInputs(nb *notebook.Notebook) (cells [][]display.Input) {
	for _, cell := range nb.Cells {
		if inputs := inputsOf(cell); inputs != nil {
			cells = append(cells, inputs)
		}
	}
	return cells
}

func TestLessonsHaveThreeExperiments(t *testing.T) {
	for _, nb := range readLessons(t) {
		if n := len(savedInputs(nb)); n < 3 {
			t.Errorf("%s has inputs in %d cells", nb.Path, n)
		}
	}
}

// runOnlyInputs cuts the body of main from the cells that have no input. Cells
// share only declarations, so those would run just as they do with any other inputs.
func runOnlyInputs(nb *notebook.Notebook) {
	for i, cell := range nb.Cells {
		if cell.Type == notebook.Code && inputsOf(cell) == nil {
			nb.Cells[i].Source, _, _ = strings.Cut("\n"+cell.Source, "\n%%\n")
		}
	}
}

// A cell fails if a claim that it verifies is false, so a run is the test.
func TestClaimsHoldAtTheEndsOfInputs(t *testing.T) {
	const low, high = -1e300, 1e300 // show takes the nearest value in range
	for name, ends := range map[string][2]float64{"low": {low, low}, "high": {high, high}, "low and high": {low, high}, "high and low": {high, low}} {
		t.Run(name, func(t *testing.T) {
			lessons, values := lessonsToRun(t), map[string]float64{}
			for _, nb := range lessons {
				for _, inputs := range savedInputs(nb) {
					for i, in := range inputs {
						values[in.Label] = ends[i%2]
					}
				}
				runOnlyInputs(nb)
			}
			text, _ := json.Marshal(values)
			t.Setenv(display.InputsVariable, string(text))
			runEach(t, lessons, func(t *testing.T, nb *notebook.Notebook) {
				for _, in := range slices.Concat(savedInputs(nb)...) {
					if in.Value != in.Least && in.Value != in.Most {
						t.Errorf("%s was %v, which is at neither end", in.Label, in.Value)
					}
				}
			})
		})
	}
}
