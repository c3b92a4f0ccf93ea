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
		"//| label: fig-own\n"+aChart[:len(aChart)-1]+`.Caption("Its own."))`,
		"%%\n//| fig-cap: 'A **board**"+script+"'\n"+aBoard[len("%%\n"):],
		"//| label: tbl-a\n//| tbl-cap: \"Two \\\"rows\\\".\"\n%%\nshow.Table([]int{1, 2})",
		"// An input that no program wrote."))
	u.Exec(u.Binary, "check", "--update", "a.ipynb")
	nb := u.Read("a.ipynb")
	nb.Metadata["knightbook"] = map[string]any{"numbers": map[string]any{"fig-own": 3, "tbl-a": 2}}
	figure := nb.Cells[0].Outputs[0].Data
	markup, _ := figure.Text(display.HTMLMIME)
	figure[display.HTMLMIME] = strings.Replace(markup, "</figcaption>", script+"<script>window.ran = true</script></figcaption>", 1)
	nb.Cells[3].Outputs = []notebook.Output{{Type: notebook.Display, Data: notebook.Bundle{
		display.InputMIME: map[string]any{"kind": "slider", "label": "n", "log": true, "value": 1, "least": 0, "most": 9, "step": 0},
		display.TextMIME:  "as it was saved",
	}}}
	u.Save("a.ipynb", nb)

	lab := u.Lab("--kernel", "knightbook", "a.ipynb").OpenTab("/")
	if n := lab.EveryFigureDraws(); n != 2 {
		t.Errorf("%d figures draw, want 2", n)
	}
	for i, want := range []string{"Figure 3. Its own.", "A board", `Table 2. Two "rows".`} {
		lab.WaitAt(i, fmt.Sprintf(`%s.node.querySelector("figcaption, caption")?.innerText.trim() === %q`, jupytertest.Cell(i), want))
	}
	jupytertest.Screenshot(lab.Page, "untrusted")
	testenv.Contains(t, "the damaged input", lab.Shown(3), "as it was saved")
	if testenv.Eval[bool](lab.Page, "!!window.ran") {
		t.Error("a script of the notebook's ran")
	}
}
