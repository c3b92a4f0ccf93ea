//go:build unix

package jupytertest

import (
	"fmt"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// IsDrawn is a JavaScript function of a figure.
const IsDrawn = `f => f.dataset.state === "drawn" && f.querySelector(".kf-stage :is(canvas, svg)")`

// Picture returns what a figure shows, in JavaScript.
func Picture(figure string) string {
	return `[...` + figure + `.querySelectorAll(".kf-stage :is(canvas, svg)")].map(n => n.toDataURL?.() ?? n.outerHTML).join()`
}

// EveryFigureDraws scrolls through the notebook, and returns how many figures it has.
func (t *Tab) EveryFigureDraws() (count int) {
	t.Helper()
	perCell := testenv.Eval[[]int](t.Page, Panel+`.model.toJSON().cells.map(c =>
		(c.outputs ?? []).filter(o => String(o.data?.["text/html"]).startsWith("<knight-figure")).length)`)
	for i, n := range perCell {
		if n > 0 {
			t.WaitAt(i, fmt.Sprintf(`[...%s.node.querySelectorAll("knight-figure")].filter(%s).length === %d`, Cell(i), IsDrawn, n))
			count += n
		}
	}
	return count
}

// WaitForFigure waits until a cell's figure is live, and has its picture for saving.
func (t *Tab) WaitForFigure(i int) {
	t.Helper()
	t.WaitAt(i, Cell(i)+`.model.toJSON().outputs.some(o => o.data?.["image/png"]) && [...`+Cell(i)+`.node.querySelectorAll("knight-figure")].some(`+IsDrawn+`)`)
}

// WaitForLiveOrStill waits until a cell's figure is drawn or shows its still picture, and reports whether it is drawn.
func (t *Tab) WaitForLiveOrStill(i int) bool {
	t.Helper()
	drawn := `[...` + Cell(i) + `.node.querySelectorAll("knight-figure")].some(` + IsDrawn + `)`
	t.WaitAt(i, drawn+` || `+Cell(i)+`.node.querySelector(".kf-still img")?.naturalWidth > 0`)
	return testenv.Eval[bool](t.Page, drawn)
}

// Figures counts the figures among a notebook's outputs.
func Figures(nb *notebook.Notebook) int {
	n := 0
	for _, cell := range nb.Cells {
		for _, out := range cell.Outputs {
			if html, _ := out.Data.Text("text/html"); strings.HasPrefix(html, "<knight-figure") {
				n++
			}
		}
	}
	return n
}

// HasLibrary reports whether the chart library is saved in a notebook.
func HasLibrary(nb *notebook.Notebook) bool {
	data, _ := notebook.Marshal(nb)
	return strings.Contains(string(data), "Apache Software Foundation") // ECharts' licence notice
}
