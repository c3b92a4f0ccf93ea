//go:build unix

package inputs

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

// The cells of the notebook.
const (
	helper = iota
	sweep
	other
	risky
)

func open(t *testing.T, kernel string) *jupytertest.Tab {
	u := jupytertest.NewUser(t)
	u.Save("a.ipynb", jupytertest.CodeCells(
		"func square(n int) int { return n * n }",
		`//| fig-cap: A *board* of $n^2$ squares.
%%
n, seed := show.Slider("n", 1, 20, 3), show.Seed(1)
show.Markdown(fmt.Sprintf("%d squares, seed %d.", square(n), seed))
show.Figure(plot.Sweep("Step", plot.Range(0, 5), func(i int) plot.Diagram {
	return plot.Board(knightlib.Rect(n+5, 3)).Knight(knightlib.Square{X: i + 1, Y: 1})
}).Caption("Its own caption."))`,
		"%%\nfmt.Println(\"other:\", show.Slider(\"n\", 1, 20, 2))",
		`%%
switch show.Choice("way", "well", "badly", "for ever") {
case "badly":
	panic("as chosen")
case "for ever":
	fmt.Println("begun")
	time.Sleep(time.Hour)
}
fmt.Println("ended with", show.Slider("later", 0, 9, 0))`,
		"// The end."))
	return u.Lab("--kernel", kernel, "a.ipynb").OpenTab("/")
}

// shows waits until a cell has settled, and checks its text and the place of its slider n.
func shows(lab *jupytertest.Tab, i, n int, text string) {
	lab.Helper()
	lab.Settle()
	lab.WaitAt(i, fmt.Sprintf("%s.outputArea.node.innerText.includes(%q)", jupytertest.Cell(i), text))
	if got := testenv.Eval[int](lab.Page, jupytertest.Control(i, "n")+".valueAsNumber"); got != n || int(lab.Inputs(i)[0].Value) != n {
		lab.Errorf("the control has %d and the outputs %v, want %d", got, lab.Inputs(i), n)
	}
}

func TestControls(t *testing.T) {
	jupytertest.OnBothKernels(t, func(t *testing.T, kernel string) {
		lab := open(t, kernel)
		lab.RunAll()
		shows(lab, sweep, 3, "9 squares, seed 1.")
		if got := lab.Shown(sweep); strings.Contains(got, "edit the") {
			t.Errorf("the advice stands beside the control: %s", got)
		}

		t.Log("The last of several changes wins. The focus and the figure's slider stay.")
		step := jupytertest.Cell(sweep) + `.node.querySelector(".kf-slider input")`
		lab.Press(sweep, step, kb.Home+kb.ArrowRight)
		lab.Press(sweep, jupytertest.Control(sweep, "n"), strings.Repeat(kb.ArrowRight, 5)+kb.ArrowLeft)
		shows(lab, sweep, 7, "49 squares, seed 1.")
		lab.WaitForFigure(sweep)
		if !testenv.Eval[bool](lab.Page, "document.activeElement === "+jupytertest.Control(sweep, "n")+" && "+step+".value === '1'") {
			t.Error("the focus or the figure's slider has moved")
		}
		caption := jupytertest.Cell(sweep) + `.node.querySelector("figure > .kf-body ~ figcaption")`
		lab.Wait(caption + `.querySelector("em")?.textContent === "board" && ` + caption + `.querySelector("mjx-container") && !` + caption + `.textContent.includes("own")`)
		jupytertest.Screenshot(lab.Page, "controls-"+kernel)

		t.Log("Digits go to the seed, and not to JupyterLab's commands.")
		lab.Press(sweep, step, kb.ArrowRight)
		lab.Press(sweep, jupytertest.Control(sweep, "seed"), kb.End+"23")
		shows(lab, sweep, 7, "49 squares, seed 123.")
		if got := testenv.Eval[string](lab.Page, step+".value"); got != "2" {
			t.Errorf("the figure's slider was moved again, to 2, and is now at %s", got)
		}
		lab.RunCell(other)
		lab.Ready()
		shows(lab, other, 2, "other: 2")

		t.Log("An error and an interrupt leave the controls working.")
		lab.Press(risky, jupytertest.Control(risky, "later"), kb.ArrowRight)
		lab.Press(risky, jupytertest.Control(risky, "way"), kb.ArrowDown)
		lab.Settle()
		testenv.Contains(t, "the failed run", lab.Shown(risky), "as chosen")
		lab.Keys(kb.ArrowDown)
		lab.WaitAt(risky, jupytertest.Cell(risky)+`.outputArea.node.innerText.includes("begun")`)
		lab.Command("notebook:interrupt-kernel", nil)
		lab.Settle()
		lab.Press(risky, jupytertest.Control(risky, "way"), kb.Home)
		lab.Settle()
		testenv.Contains(t, "the next run", lab.Shown(risky), "ended with 1")

		t.Log("Saved and opened again, the controls agree with the outputs, and work.")
		lab.Command("docmanager:save", nil)
		lab.Open(lab.Origin + "/lab/tree/a.ipynb")
		lab.Ready()
		shows(lab, sweep, 7, "49 squares, seed 123.")
		lab.Press(sweep, jupytertest.Control(sweep, "n"), kb.ArrowLeft)
		shows(lab, sweep, 6, "36 squares, seed 123.")
		lab.Command("docmanager:save", nil)
		out, _ := lab.Try(lab.Binary, "check", "a.ipynb")
		testenv.Contains(t, "check", out, "a control was moved", "- n = 6", "+ n = 3")

		t.Log("A new kernel runs nothing for a control until the reader agrees.")
		lab.Run(jupytertest.Panel + ".sessionContext.restartKernel()")
		lab.Ready()
		lab.Press(sweep, jupytertest.Control(sweep, "n"), kb.ArrowLeft)
		shows(lab, sweep, 6, "36 squares, seed 123.")
		lab.Press(sweep, jupytertest.Button(sweep, "Run the cells up to here"), kb.Enter)
		lab.WaitAt(sweep, jupytertest.Cell(sweep)+`.outputArea.node.innerText.includes("25 squares")`)
		shows(lab, sweep, 5, "25 squares, seed 123.")

		t.Log("Reset and Shift-Enter go back to the values in the code.")
		lab.Press(sweep, jupytertest.Button(sweep, "Reset values"), kb.Enter)
		shows(lab, sweep, 3, "9 squares, seed 1.")
		lab.Press(sweep, jupytertest.Control(sweep, "n"), kb.End)
		shows(lab, sweep, 20, "400 squares")
		lab.RunCell(sweep)
		lab.WaitAt(sweep, jupytertest.Cell(sweep)+`.outputArea.node.innerText.includes("9 squares")`)
		shows(lab, sweep, 3, "9 squares, seed 1.")
	})
}
