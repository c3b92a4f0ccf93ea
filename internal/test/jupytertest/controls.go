//go:build unix

package jupytertest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/test/testenv"
)

// OnBothKernels runs a test with each value of lab's flag --kernel.
func OnBothKernels(t *testing.T, test func(t *testing.T, kernel string)) {
	testenv.Chromium(t)
	t.Run("built-in", func(t *testing.T) { test(t, "knightbook") })
	t.Run("GoNB", func(t *testing.T) {
		testenv.GoNB(t)
		test(t, "gonb")
	})
}

// Control returns the field that a label names in a cell, in JavaScript.
func Control(i int, label string) string {
	return fmt.Sprintf(`[...%s.node.querySelectorAll("label")].find(l => l.textContent === %q)?.control`, Cell(i), label)
}

// Button returns the button of that name in a cell, in JavaScript.
func Button(i int, name string) string {
	return fmt.Sprintf(`[...%s.node.querySelectorAll("button")].find(b => b.textContent === %q)`, Cell(i), name)
}

// Press gives the focus to an element of a cell, which is in JavaScript, and presses keys.
func (t *Tab) Press(i int, element, keys string) {
	t.Helper()
	t.WaitAt(i, element)
	t.Run(element + ".focus()")
	t.Keys(keys)
}

// Settle waits until no move of a control is under way.
func (t *Tab) Settle() {
	t.Helper()
	t.Wait(`!document.querySelector(".lab-moving")`)
}

// Inputs returns the inputs that a cell's outputs state.
func (t *Tab) Inputs(i int) []display.Input {
	t.Helper()
	return testenv.Eval[[]display.Input](t.Page, fmt.Sprintf(`%s.model.toJSON().outputs.flatMap(o => o.data?.[%q] ?? [])`, Cell(i), display.InputMIME))
}

// Shown returns the text that a cell shows under its controls.
func (t *Tab) Shown(i int) string {
	t.Helper()
	t.WaitAt(i, "true")
	return testenv.Eval[string](t.Page, Cell(i)+".outputArea.node.innerText")
}

// MoveEveryInput runs the notebook that the tab shows, and moves each of the inputs that were saved in it.
func (t *Tab) MoveEveryInput(saved *notebook.Notebook) {
	t.Helper()
	t.RunAll()
	for i, cell := range saved.Cells {
		for _, o := range cell.Outputs {
			in, ok := display.ReadInput(o.Data)
			if !ok {
				continue
			}
			switch {
			case in.Kind == display.Seed:
				t.Press(i, Button(i, "Draw again"), kb.Enter)
			case in.Value == in.Least:
				t.Press(i, Control(i, in.Label), map[string]string{display.Slider: kb.ArrowRight, display.Choice: kb.ArrowDown}[in.Kind])
			default:
				t.Press(i, Control(i, in.Label), map[string]string{display.Slider: kb.ArrowLeft, display.Choice: kb.ArrowUp}[in.Kind])
			}
			t.Settle()
			moved := func(now display.Input) bool { return now.Label == in.Label && now.Chosen && now.Value != in.Value }
			shown := testenv.Eval[int](t.Page, Cell(i)+`.model.toJSON().outputs.filter(o => o.data?.["text/html"]).length`)
			drawn := testenv.Eval[bool](t.Page, `[...`+Cell(i)+`.node.querySelectorAll("knight-figure")].every(`+IsDrawn+`)`)
			if !slices.ContainsFunc(t.Inputs(i), moved) || !drawn || shown == 0 && Figures(&notebook.Notebook{Cells: saved.Cells[i : i+1]}) > 0 {
				t.Errorf("%s: moving %v gave %v and\n%s", saved.Place(i+1, 0), in, t.Inputs(i), t.Shown(i))
			}
		}
	}
}
