package sheets

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

func TestEditing(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	r := livetest.NewReader(t, livetest.OnDisk(site))
	r.Visit("sheet.html")
	r.Slide(livetest.Control("n"), 2)
	testenv.Contains(t, "an input", r.Output(livetest.Slid), "slid: 4")
	if requests := r.Requests(); len(requests) != 1 {
		t.Errorf("before any edit, the page asked for %q", requests)
	}

	t.Log("An edit marks the outputs that depend on it, and they run together.")
	r.Replace(livetest.Declares, "const rate = 3\n\nfunc scale(n int) int { return rate * n }")
	r.Wait(livetest.Cell(livetest.Scaled) + `.dataset.state === "old" && ` + livetest.Cell(livetest.Slid) + `.dataset.state === "old"`)
	r.Want("other cells stand", livetest.Cell(livetest.Unrelated)+`.dataset.state === "published"`)
	r.CheckAccessible()
	r.Press(livetest.Banner, "Run them")
	r.Wait(livetest.Banner + ".hidden")
	testenv.Contains(t, "after the edit", r.Output(livetest.Scaled)+r.Output(livetest.Slid), "scaled: 30", "slid: 6")
	r.Slide(livetest.Control("n"), 5)
	testenv.Contains(t, "an input after the edit", r.Output(livetest.Slid), "slid: 15")

	t.Log("A cell that does not compile leaves its last declarations.")
	testenv.Contains(t, "the error", r.RunCell(livetest.Declares, "const rate = 4\n\nfunc scale(n int) int { /* é */ return rte * n }"), "line 3: undefined: rte")
	r.Want("the error is marked", livetest.Cell(livetest.Declares)+`.querySelector(".live-error-line:nth-child(3) .live-error").textContent === "rte"`)
	testenv.Contains(t, "a later cell", r.RunCell(livetest.Scaled, "%%\nfmt.Println(scale(100))"), "300")
	r.Press(livetest.Cell(livetest.Declares), "Reset")
	r.Wait(livetest.Cell(livetest.Scaled) + `.dataset.state === "old"`)
	r.Press(livetest.Cell(livetest.Scaled), "Reset")
	testenv.Contains(t, "after Reset", r.Output(livetest.Scaled), "scaled: 20")

	t.Log("The editor indents, undoes, and lets the keyboard go.")
	r.Replace(livetest.Unrelated, "%%\nfor range 2 ")
	r.Keys("{")
	r.Shortcut('\r', 0)
	r.Keys("println(7)")
	text := `[...` + livetest.Cell(livetest.Unrelated) + `.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n")`
	if got := testenv.Eval[string](r.Page, text); got != "%%\nfor range 2 {\n\tprintln(7)\n}" {
		t.Errorf("typing gave %q", got)
	}
	r.Want("colours", livetest.Cell(livetest.Unrelated)+`.querySelector(".cm-line .hl-keyword").textContent === "for"`)
	for range 12 {
		r.Shortcut('z', chromedp.ModifierCtrl)
	}
	testenv.Contains(t, "after undoing", testenv.Eval[string](r.Page, text), `"unrelated"`)
	r.Keys(kb.Escape)
	r.Want("Escape leaves", `document.activeElement.textContent === "Run"`)

	t.Log("Code can be typed as it is printed, with all its closing brackets.")
	r.Replace(livetest.Unrelated, "%%\n")
	for _, line := range []string{"defer print(func() {", "_ = (1)", "}) // once"} {
		r.Keys(line)
		r.Shortcut('\r', 0)
	}
	r.WaitSource(livetest.Unrelated, "%%\ndefer print(func() {\n\t_ = (1)\n}) // once\n")
	r.Replace(livetest.Unrelated, "%%\n_ = `\n\n}`")
	r.Keys(kb.ArrowUp + "}")
	r.Want("a string gets every brace", text+`.split("}").length === 3`)

	t.Log("Whatever a cell does, the page goes on.")
	for _, c := range []struct{ source, want string }{
		{"fmt.Println(1)", "hint: statements go below a line that holds %%"},
		{"import \"net/http\"\n%%\nfmt.Println(http.StatusOK)", "line 1: package net/http is not available in this page"},
		{"!ls", "line 1: a browser has no shell"},
		{"func f(n int) int { return f(n+1) + 1 }\n%%\nf(0)", "does f call itself without end?"},
		{"%%\nvar all [][]byte\nfor {\n\tall = append(all, make([]byte, 1e8))\n}", "out of memory"},
		{"%%\nfor {\n\tfmt.Println(strings.Repeat(\"x\", 999))\n}", "the cell was stopped at the limit of 2 MB of text"},
		{"%%\nfmt.Println(\"first\")\nvar s []int\nfmt.Println(s[scale(1)])", "first\nline 4: panic: runtime error: index out of range [2]"},
		{"%%\nfmt.Println(\"<b>\" + regexp.QuoteMeta(\".\"))\nshow.Markdown(`| a |\n|-|\n| $x_1$ |`)", "<b>\\."},
	} {
		testenv.Contains(t, c.source, r.RunCell(livetest.Unrelated, c.source), c.want)
	}
	r.Want("Markdown", livetest.Cell(livetest.Unrelated)+`.querySelector(".outputs td .katex")`)

	r.Replace(livetest.Unrelated, "%%\nshow.Figure(plot.Line(\"a\", []int{1, 2}, []int{3, 4}))\nshow.Progress(\"walking\")(1, 2)\nfor {\n}")
	r.Press(livetest.Cell(livetest.Unrelated), "Run")
	r.Wait(livetest.Cell(livetest.Unrelated) + `.querySelector("progress[value='50']") && ` + livetest.Cell(livetest.Unrelated) + `.querySelector("knight-figure[data-state=drawn]")`)
	r.Slide(livetest.Control("n"), 7)
	r.Wait(livetest.Cell(livetest.Slid) + `.innerText.includes("slid: 14")`) // beside the endless loop
	r.Press(livetest.Cell(livetest.Unrelated), "Stop")
	testenv.Contains(t, "Stop", r.Output(livetest.Unrelated), "stopped")
	r.Want("the bar goes, the figure stays", `!document.querySelector("progress") && document.querySelector("knight-figure")`)
	r.CheckAccessible()
	r.CheckClean()
}

func TestWithoutTheCompilerOrStorage(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	if n := testenv.Size(t, filepath.Join(site, "knightbook-*")); n > 35e6 {
		t.Errorf("the compiler has %d bytes, over 35 MB", n)
	}
	page := filepath.Join(site, "sheet.html")
	const full = `<script>Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }</script>`
	testenv.WriteFile(t, page, strings.Replace(testenv.ReadFile(t, page), "<head>", "<head>"+full, 1))
	contents := filepath.Join(site, "knightbook-live.js")
	testenv.Must(t, os.Rename(contents, contents+".away"))

	r := livetest.NewReader(t, livetest.OnDisk(site))
	r.Visit("sheet.html")
	r.Press(livetest.Cell(livetest.Scaled), "Run")
	testenv.Contains(t, "the saved output", r.Output(livetest.Scaled), "scaled: 20")
	testenv.Contains(t, "without the compiler", r.Text(livetest.Cell(livetest.Scaled)), "the Go compiler is not beside the page")
	r.Slide(livetest.Control("n"), 3)
	testenv.Contains(t, "an input", r.Output(livetest.Slid), "slid: 6")

	testenv.Must(t, os.Rename(contents+".away", contents))
	testenv.Contains(t, "once it is there", r.RunCell(livetest.Scaled, "%%\nfmt.Println(scale(4))"), "8")
	testenv.Contains(t, "without storage", r.Text(livetest.Banner), "This browser cannot store your edits")
	if got := testenv.ReadNotebook(t, r.Download("sheet.ipynb")).Cells[livetest.Scaled-1].Source; !strings.Contains(got, "scale(4)") {
		t.Errorf("the download has %q", got)
	}
	r.Press(livetest.Cell(livetest.Scaled), "Reset") // or the page would ask before it closes
}
