//go:build unix

package jupytertest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"example.com/knightbook/internal/test/testenv"
)

// A Tab is JupyterLab in Chromium, showing one notebook.
type Tab struct {
	*testenv.Page
	*Server
}

// Panel is the notebook that a tab shows, in JavaScript.
const Panel = "jupyterapp.shell.currentWidget"

// OpenTab loads a path of the server, and waits until the notebook that it shows has a kernel.
func (s *Server) OpenTab(path string) *Tab {
	s.Helper()
	t := &Tab{testenv.NewPage(s), s}
	t.Timeout = 2 * time.Minute
	// JupyterLab's commands act on what has the focus, which a headless window lacks.
	if _, err := chromedp.Call(t.Context(), emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}); err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() {
		if s.Failed() {
			Screenshot(t.Page, "failed-"+s.Name())
		}
	})
	t.Open(s.Origin + path + "?token=" + s.Token)
	t.Ready()
	return t
}

// Ready waits until the notebook is shown and its kernel is connected.
func (t *Tab) Ready() {
	t.Helper()
	t.Wait(`!document.querySelector("#jupyterlab-splash") && document.querySelector(".jp-Notebook")`)
	t.Wait(`(jupyterapp.shell.activateById(document.querySelector(".jp-NotebookPanel").id), ` + Panel + `?.sessionContext)`)
	// GoNB's status is unknown until it has run a cell.
	t.Wait(`document.querySelector(".jp-Dialog") || (k => k.connectionStatus === "connected" && /idle|unknown/.test(k.status))(` + Panel + `.sessionContext.session.kernel)`)
	if dialog := testenv.Eval[string](t.Page, `document.querySelector(".jp-Dialog")?.textContent ?? ""`); dialog != "" {
		t.Fatalf("JupyterLab asks: %s", dialog)
	}
	t.Run(Panel + ".sessionContext.ready")
}

// Command runs one of JupyterLab's commands, as its menus do, and waits for its end.
func (t *Tab) Command(command string, args map[string]any) {
	t.Helper()
	encoded, _ := json.Marshal(args)
	t.Run(fmt.Sprintf("jupyterapp.commands.execute(%q, %s ?? {}).then(() => {})", command, encoded))
}

// RunAll runs every cell, and ends the test if one fails.
func (t *Tab) RunAll() {
	t.Helper()
	usual := t.Timeout
	t.Timeout = testenv.Patience
	t.Command("notebook:run-all-cells", nil)
	t.Timeout = usual
	if failed := testenv.Eval[[]any](t.Page, Panel+`.model.toJSON().cells.flatMap(c => c.outputs ?? []).filter(o => o.output_type === "error")`); len(failed) > 0 {
		t.Fatalf("a cell failed: %v", failed)
	}
}

// ShiftEnter presses the keys that run the active cell.
func (t *Tab) ShiftEnter() { t.Shortcut('\r', chromedp.ModifierShift) }

// RunCell starts a cell from the keyboard.
func (t *Tab) RunCell(i int) { t.Edit(i, "$"); t.ShiftEnter() }

// Cell returns a cell's widget, in JavaScript.
func Cell(i int) string {
	return Panel + ".content.widgets[" + strconv.Itoa(i) + "]"
}

// Find returns the index of the first code cell for whose JSON, c, a JavaScript condition holds.
func (t *Tab) Find(condition string) int {
	t.Helper()
	i := testenv.Eval[int](t.Page, Panel+`.model.toJSON().cells.findIndex(c => c.cell_type === "code" && (`+condition+`))`)
	if i < 0 {
		t.Fatalf("no cell has %s", condition)
	}
	return i
}

// Visit scrolls to a cell and makes it the active one.
func (t *Tab) Visit(i int) {
	t.Helper()
	t.Run(fmt.Sprintf(`%s.content.activeCellIndex = %d`, Panel, i))
	t.WaitAt(i, Cell(i)+".editor")
}

// WaitAt waits until a JavaScript condition holds with a cell in view. It keeps
// scrolling there, as the cells above change their height when they are drawn.
func (t *Tab) WaitAt(i int, condition string) {
	t.Helper()
	t.Wait(fmt.Sprintf(`(%s.node.scrollIntoView({block: "end"}), %[1]s.inViewport && (%s))`, Cell(i), condition))
}

// Edit puts the keyboard in a cell's editor, with the first match of a regular expression selected.
func (t *Tab) Edit(i int, pattern string) {
	t.Helper()
	t.Visit(i)
	t.Run(fmt.Sprintf(`{
		const editor = %s.editor, m = new RegExp(%q).exec(editor.model.sharedModel.source);
		%s.content.mode = "edit";
		editor.focus();
		editor.setSelection({start: editor.getPositionAt(m.index), end: editor.getPositionAt(m.index + m[0].length)});
	}`, Cell(i), pattern, Panel))
}

// Printed returns all that the cells have printed.
func (t *Tab) Printed() string {
	t.Helper()
	return testenv.Eval[string](t.Page, Panel+`.model.toJSON().cells.flatMap(c => c.outputs ?? []).map(o => o.text ?? "").join("")`)
}

// Screenshot keeps a picture of the tab, if KNIGHTBOOK_SCREENSHOTS names a folder for them.
func Screenshot(p *testenv.Page, name string) {
	if dir := os.Getenv("KNIGHTBOOK_SCREENSHOTS"); dir != "" {
		p.Screenshot(filepath.Join(dir, name+".png"))
	}
}
