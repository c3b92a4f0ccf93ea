//go:build unix

package figures

import (
	"fmt"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

func TestUntrustedFiguresDrawWithTheirCaptionsAndRunNoScript(t *testing.T) {
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	const script = `<img src="data:," onerror="window.ran = true">`
	u.Save("a.ipynb", jupytertest.CodeCells(
		"//| label: fig-own\n"+aBoard[:len(aBoard)-1]+`.Caption("Its own."))`,
		"%%\n//| fig-cap: 'A **board**"+script+"'\n"+aBoard[len("%%\n"):],
		"//| label: tbl-a\n//| tbl-cap: \"Two \\\"rows\\\".\"\n%%\nshow.Table([]int{1, 2})",
		"// An input that no program wrote.",
		"%%\nbar := charts.NewBar().SetXAxis([]int{1})\nbar.AddSeries(\"a\", []opts.BarData{{Value: 1}}, charts.WithItemStyleOpts(opts.ItemStyle{Color: \"red\"}))\nshow.Figure(plot.ECharts(bar))"))
	u.Exec(u.Binary, "check", "--update", "a.ipynb")
	nb := u.Read("a.ipynb")
	nb.Metadata["knightbook"] = map[string]any{"numbers": map[string]any{"fig-own": 3, "tbl-a": 2}, "captions": map[string]any{`Two "rows".`: `Two "rows", resolved.`}}
	figure := nb.Cells[0].Outputs[0].Data
	markup, _ := figure.Text(display.HTMLMIME)
	figure[display.HTMLMIME] = strings.Replace(markup, "</figcaption>", script+"<script>window.ran = true</script></figcaption>", 1)
	nb.Cells[3].Outputs = []notebook.Output{{Type: notebook.Display, Data: notebook.Bundle{
		display.InputMIME: map[string]any{"kind": "slider", "label": "n", "log": true, "value": 1, "least": 0, "most": 9, "step": 0},
		display.TextMIME:  "as it was saved",
	}}}
	const active = `{"svgElement":{"tag":"image","key":"k","attrs":{"href":"data:,","onerror":"window.ran=true"}},"svgWidth":1,"svgHeight":1}`
	chart := nb.Cells[4].Outputs[0].Data
	markup, _ = chart.Text(display.HTMLMIME)
	testenv.Contains(t, "the chart", markup, `"red"`)
	chart[display.HTMLMIME] = strings.Replace(markup, `"red"`, active, 1)
	u.Save("a.ipynb", nb)

	lab := u.Lab("--kernel", "knightbook", "a.ipynb").OpenTab("/")
	for i, live := range map[int]bool{0: true, 1: true, 4: false} {
		if lab.WaitForLiveOrStill(i) != live {
			t.Errorf("the figure of cell %d: want live = %v", i, live)
		}
	}
	for i, want := range []string{"Figure 3. Its own.", "A board", `Table 2. Two "rows", resolved.`} {
		lab.WaitAt(i, fmt.Sprintf(`%s.node.querySelector("figcaption, caption")?.innerText.trim() === %q`, jupytertest.Cell(i), want))
	}
	jupytertest.Screenshot(lab.Page, "untrusted")
	lab.WaitAt(3, jupytertest.Cell(3)+`.node.innerText.includes("as it was saved")`) // the damaged input
	if testenv.Eval[bool](lab.Page, "!!window.ran") {
		t.Error("a script of the notebook's ran")
	}

	t.Log("Even where it is drawn, the chart's data makes no element.")
	lab.Run(jupytertest.Cell(4) + ".model.trusted = true")
	lab.WaitForFigure(4)
	if testenv.Eval[bool](lab.Page, `!!document.querySelector("knight-figure [onerror]")`) {
		t.Error("the chart has an element with a handler")
	}
}
