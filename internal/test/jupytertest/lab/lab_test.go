//go:build unix

package lab

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

// TestLessonInJupyterLab follows a student through lesson 2.
func TestLessonInJupyterLab(t *testing.T) {
	const lesson = "notebooks/02-random-walk.ipynb"
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	lab := u.Lab("--kernel", "knightbook").OpenTab("/lab/tree/" + filepath.Base(lesson))

	t.Log("A saved board draws before any cell has run.")
	spread := lab.Find(`c.outputs.some(o => /slider \(Turn/.test(o.data?.["text/plain"]))`)
	figure := jupytertest.Cell(spread) + `.node.querySelector("knight-figure")`
	lab.WaitForFigure(spread)
	jupytertest.Screenshot(lab.Page, "saved")

	t.Log("All cells run, and the slider moves by keyboard.")
	lab.RunAll()
	count, before := lab.EveryFigureDraws(), lab.Printed()
	lab.Visit(spread)
	slider := figure + `.querySelector("input[type=range]")`
	lab.Run(slider + ".focus()")
	lab.Keys(kb.End)
	last, shown := testenv.Eval[int](lab.Page, slider+".valueAsNumber"), testenv.Eval[string](lab.Page, jupytertest.Picture(figure))
	lab.Keys(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowDown)
	if got := testenv.Eval[int](lab.Page, slider+".valueAsNumber"); got != last-3 || testenv.Eval[string](lab.Page, jupytertest.Picture(figure)) == shown {
		t.Errorf("three keys moved the slider from %d to %d, or left the picture as it was", last, got)
	}
	jupytertest.Screenshot(lab.Page, "light")

	t.Log("Figures follow the theme.")
	shown = testenv.Eval[string](lab.Page, jupytertest.Picture(figure))
	lab.Command("apputils:change-theme", map[string]any{"theme": "JupyterLab Dark"})
	lab.Wait(figure + `.querySelector(".kf-dark") && !document.querySelector("#jupyterlab-splash")`)
	if testenv.Eval[string](lab.Page, jupytertest.Picture(figure)) == shown {
		t.Error("the picture is the same in the dark theme")
	}
	jupytertest.Screenshot(lab.Page, "dark")

	t.Log("Another number of trials gives another result.")
	lab.Edit(lab.Find(`c.metadata.tags?.includes("parameters")`), `(?<=\btrials\b[^=\n]*= *)[\d_e]+`)
	lab.Keys("54321")
	lab.RunAll()
	if after := lab.Printed(); after == before || !strings.Contains(after, "54,321") {
		t.Errorf("with 54,321 trials the cells print\n%s", after)
	}
	if n := lab.EveryFigureDraws(); n != count {
		t.Errorf("%d figures after the second run, and %d after the first", n, count)
	}

	t.Log("Figures survive a reload.")
	lab.Command("docmanager:save", nil)
	lab.Open(lab.Origin + "/lab/tree/" + filepath.Base(lesson))
	lab.Ready()
	if n := lab.EveryFigureDraws(); n != count {
		t.Errorf("%d figures after a reload, and %d before", n, count)
	}
	if blocked := lab.Blocked(); len(blocked) > 0 {
		t.Errorf("the page asked for %v", blocked)
	}
	lab.CtrlC()

	t.Log("The outputs that JupyterLab saved pass check, and --update takes the chart library out.")
	if !jupytertest.HasLibrary(u.Read(lesson)) {
		t.Fatal("JupyterLab did not save the set-up output")
	}
	// JupyterLab does not compute the values in prose, so the number of trials there is old.
	out, _ := u.Try(u.Binary, "check", lesson)
	if n := strings.Count(out, "(- saved, + new)"); n == 0 || n != strings.Count(out, "`{go} trials` (- saved, + new):\n- 100,000\n+ 54,321") {
		t.Errorf("check should find the old value in the prose, and nothing else:\n%s", out)
	}
	u.Exec(u.Binary, "check", "--update", lesson)
	if nb := u.Read(lesson); jupytertest.HasLibrary(nb) || jupytertest.Figures(nb) != count {
		t.Errorf("after check --update: library %v, and %d figures of %d", jupytertest.HasLibrary(nb), jupytertest.Figures(nb), count)
	}
}

// TestKernelInJupyterLab uses the built-in kernel through JupyterLab's own controls.
func TestKernelInJupyterLab(t *testing.T) {
	const (
		progress = iota + 2
		endless
		typing
		failing
		after
		flood
	)
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	u.Scratch("notebooks/00.ipynb",
		"%%\nbar := show.Progress(\"Walks\")\nfor i := range 1001 {\n\ttime.Sleep(2 * time.Millisecond)\n\tbar(i, 1000)\n}",
		"%%\nfmt.Println(\"spinning\")\nfor {}",
		"const remembered = 1\n%%\n",
		"%%\nfmt.Println(missing)",
		"%%\nfmt.Println(\"value\", remembered)",
		"%%\nfor i := 0; ; i++ { fmt.Println(i) }",
	)
	lab := u.Lab("--kernel", "knightbook", "notebooks/00.ipynb").OpenTab("/")
	output := func(i int) string { return jupytertest.Cell(i) + ".outputArea.node.textContent" }
	run := func(i int) { lab.Edit(i, "$"); lab.ShiftEnter() }
	run(0)
	run(1)
	lab.Wait(`customElements.get("knight-figure")`)

	t.Log("One progress bar updates in place, and ends the same each time.")
	var saved []string
	for range 2 {
		// The page records what it shows, as polling from here could miss it.
		lab.Run(`{
			const node = ` + jupytertest.Cell(progress) + `.outputArea.node;
			window.watcher?.disconnect();
			window.seen = new Set();
			window.watcher = new MutationObserver(() => seen.add([...node.querySelectorAll("progress")].map(p => p.value).join()));
			watcher.observe(node, {subtree: true, childList: true});
		}`)
		run(progress)
		lab.Wait(`seen.size > 2 && ` + output(progress) + `.includes("100%")`)
		if seen := testenv.Eval[[]string](lab.Page, "[...seen]"); len(seen) < 4 || strings.Contains(fmt.Sprint(seen), ",") {
			t.Errorf("want one bar with several values; saw %q", seen)
		}
		jupytertest.Screenshot(lab.Page, "progress")
		saved = append(saved, testenv.Eval[string](lab.Page, "JSON.stringify("+jupytertest.Cell(progress)+".model.toJSON().outputs)"))
	}
	if saved[0] != saved[1] {
		t.Errorf("the saved outputs differ:\n%s\n%s", saved[0], saved[1])
	}

	t.Log("An endless loop is interrupted.")
	run(endless)
	lab.Wait(output(endless) + `.includes("spinning")`)
	lab.Command("notebook:interrupt-kernel", nil)
	lab.Wait(`/interrupted/i.test(` + output(endless) + `)`)

	t.Log("Tab completes, and Shift-Tab helps.")
	lab.Wait(jupytertest.Panel + `.sessionContext.session.kernel.status === "idle"`)
	lab.Edit(typing, "$")
	lab.Keys("knightlib.Parse")
	lab.Shortcut('\t', 0)
	lab.Wait(`document.querySelector(".jp-Completer-item[data-value=ParseBoard]")`)
	jupytertest.Screenshot(lab.Page, "tab")
	lab.Keys(kb.Escape)
	lab.Edit(typing, `knightlib[\s\S]*`)
	lab.Keys("knightlib.Rect(8, 8)" + kb.ArrowLeft)
	lab.Shortcut('\t', chromedp.ModifierShift)
	lab.Wait(`document.querySelector(".jp-Tooltip")?.innerText.includes("func knightlib.Rect(width")`)
	jupytertest.Screenshot(lab.Page, "help")
	lab.Keys(kb.Escape)
	run(typing)

	t.Log("An error stops the cells behind it.")
	lab.Wait(jupytertest.Cell(typing) + ".model.executionCount")
	lab.Visit(failing)
	lab.Run(`jupyterapp.commands.execute("notebook:run-all-below").catch(() => {}).then(() => {})`)
	lab.Wait(output(failing) + `.includes("line 2") && ` + jupytertest.Panel + `.sessionContext.session.kernel.status === "idle"`)
	jupytertest.Screenshot(lab.Page, "error")
	if strings.Contains(lab.Printed(), "value") {
		t.Error("the cell behind the error ran")
	}
	run(after)
	lab.Wait(output(after) + `.includes("value 1")`)

	t.Log("Endless printing is stopped, and folded under a note.")
	run(flood)
	lab.Wait(output(flood) + `.includes("too much output")`)
	lab.Visit(flood)
	jupytertest.Screenshot(lab.Page, "flood")
	if shown := testenv.Eval[string](lab.Page, output(flood)); !strings.HasPrefix(shown, "This cell printed too much") || len(shown) > 1000 {
		t.Errorf("the cell shows %d bytes: %.1000s", len(shown), shown)
	}

	t.Log("A restart forgets.")
	lab.Run(jupytertest.Panel + ".sessionContext.restartKernel()")
	lab.Ready()
	run(after)
	lab.Wait(output(after) + `.includes("undefined: remembered") && ` + output(after) + `.includes("run the cells above")`)
}
