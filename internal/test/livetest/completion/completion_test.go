package completion

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

const (
	list    = `document.querySelector(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [role=listbox]")`
	options = `[...` + list + `?.querySelectorAll("[role=option] .cm-completionLabel") ?? []]`
	help    = `document.querySelector("[aria-label=Help]")`
)

// waitFor waits until the list has just these names, and takes keys: CodeMirror ignores those of its first 75 ms.
func waitFor(r *livetest.Reader, names string) {
	r.Wait(fmt.Sprintf(`%s.map((o) => o.textContent).join(" ") === %q`, options, names))
	r.Run(`new Promise((done) => setTimeout(done, 100))`)
}

func waitForHelp(r *livetest.Reader, text string) {
	r.Wait(fmt.Sprintf("%s?.innerText.includes(%q)", help, text))
}

func tap(t *testing.T, r *livetest.Reader, element string) {
	t.Helper()
	at := testenv.Eval[[2]float64](r.Page, `(({x, y, height}) => [x + 10, y + height / 2])(`+element+`.getBoundingClientRect())`)
	for _, event := range []input.DispatchTouchEventParams{
		{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: at[0], Y: at[1]}}},
		{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(r.Context(), input.DispatchTouchEvent, event)
		testenv.Must(t, err)
	}
}

func TestByKeyboardAndByTouch(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	r := livetest.NewReader(t, livetest.OnDisk(site))
	r.Timeout = time.Minute
	r.Visit("sheet.html")
	if asked := strings.Join(r.Requests(), " "); strings.Contains(asked, "knightbook-") {
		t.Errorf("before any editor opened, the page asked for %s", asked)
	}
	const cell = livetest.Unrelated

	t.Log("A cell above counts as it stands, run or not. Enter and Tab accept.")
	r.Replace(livetest.Declares, "// größe is <b>big</b>.\nvar größe knightlib.Square\n")
	r.Replace(cell, "%%\n_ = \"🐴\" + ")
	r.Keys("gr")
	waitFor(r, "größe")
	r.Shortcut('\r', 0)
	r.Keys(".st")
	waitFor(r, "String")
	r.Shortcut('\t', 0)
	r.WaitSource(cell, "%%\n_ = \"🐴\" + größe.String")

	t.Log("After a whole word, Enter starts a line.")
	r.Replace(cell, "%%\n")
	r.Keys("fmt.Print")
	waitFor(r, "Print Printf Println")
	r.CheckAccessible()
	r.Shortcut('\r', 0)
	r.WaitSource(cell, "%%\nfmt.Print\n")

	t.Log("Ctrl-Space opens the list. Escape closes it, then help, and then leaves.")
	r.Replace(cell, "%%\nknightlib.Square{")
	r.Shortcut(' ', chromedp.ModifierCtrl)
	waitFor(r, "X Y")
	r.Keys(kb.ArrowDown)
	r.Shortcut('\r', 0)
	r.WaitSource(cell, "%%\nknightlib.Square{Y")
	r.Keys(": größe" + kb.F1)
	waitForHelp(r, "größe is <b>big</b>.")
	r.Keys(".")
	waitFor(r, "Add Compare String X Y")
	r.Keys(kb.Escape)
	r.Want("the list closes first", `!`+list+` && `+help)
	r.CheckAccessible()
	r.Keys(kb.Escape)
	r.Want("help closes next", `!`+help+` && document.activeElement.matches("[role=textbox]")`)
	r.Keys(kb.Escape)
	r.Want("the editor is left", `document.activeElement.textContent === "Run"`)

	t.Log("A mouse that rests on a name brings its help.")
	r.Replace(cell, "%%\n_ = größe")
	at := testenv.Eval[[2]float64](r.Page, `(({x, y}) => [x + 55, y + 8])(`+livetest.Cell(cell)+`.querySelector(".cm-line:last-child").getBoundingClientRect())`)
	r.Run(`void (globalThis.matchMedia = ((real) => (query) => real(query.replace("(hover: hover)", "all")))(matchMedia))`) // a headless browser has no mouse
	r.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1]))
	r.Wait(`document.querySelector(".cm-tooltip-hover")?.innerText.includes("größe is <b>big</b>.")`)

	t.Log("On a phone, while another cell runs without end.")
	r.Reload() // which takes the mouse away again
	r.Do(chromedp.EmulateViewport(390, 844, chromedp.EmulateTouch, chromedp.EmulateMobile))
	r.Replace(livetest.Scaled, "%%\nfmt.Println(\"looping\")\nfor {\n}")
	r.Shortcut('\r', chromedp.ModifierShift)
	r.Wait(livetest.Cell(livetest.Scaled) + `.querySelector(".outputs").innerText.includes("looping")`)
	r.Replace(cell, "%%\n")
	r.Keys("strings.Fi")
	waitFor(r, "Fields FieldsFunc FieldsFuncSeq FieldsSeq")
	const fits = `(({left, right}) => left >= 0 && right <= 390)(%s.getBoundingClientRect())`
	r.Want("the list fits", fmt.Sprintf(fits, list))
	const info = `document.querySelector(".cm-completionInfo[style]")`
	r.Wait(info)
	r.Run(`new Promise((done) => (scrollBy({top: 5, behavior: "instant"}), setTimeout(done, 300)))`) // which places it again
	r.Want("a name's summary has no room beside the list", `!`+info+`.checkVisibility({visibilityProperty: true})`)
	tap(t, r, options+"[1]")
	r.WaitSource(cell, "%%\nstrings.FieldsFunc")
	tap(t, r, `[...`+livetest.Cell(cell)+`.querySelectorAll("button")].find((b) => b.textContent === "Help")`)
	waitForHelp(r, "FieldsFunc splits the string")
	r.Want("help fits", fmt.Sprintf(fits, help))
	r.Want("typing can go on", `document.activeElement.matches("[role=textbox]")`)

	t.Log("An error's sentences fit too, and the code that it quotes stays on one line.")
	r.Press(livetest.Cell(livetest.Scaled), "Stop")
	const line = "for w in []string{`a line of code that is far wider than a phone`} {"
	testenv.Contains(t, "the error", r.RunCell(cell, "%%\n"+line+"\n}"), "hint: ")
	output := livetest.Cell(cell) + `.querySelector(".outputs .stderr")`
	r.Want("the hint fits", fmt.Sprintf(fits, `((range) => (range.selectNode(`+output+`.lastChild), range))(new Range())`))
	r.Want("the code is unbroken", output+`.firstElementChild.getClientRects().length === 1`)
	r.CheckClean()
}

func TestEditingOutlivesAMissingEngine(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	outlines := filepath.Join(site, "knightbook-outlines.js")
	testenv.Must(t, os.Rename(outlines, outlines+".away"))
	r := livetest.NewReader(t, livetest.OnDisk(site))
	r.Timeout = time.Minute
	r.Visit("sheet.html")
	r.Replace(livetest.Scaled, "%%\n")
	r.Keys("fmt.Println(scale(4))" + kb.F1)
	waitForHelp(r, "Help could not be loaded")
	r.Shortcut('\r', chromedp.ModifierShift)
	if got := r.Output(livetest.Scaled); got != "8" {
		t.Errorf("the cell printed %q", got)
	}

	testenv.Must(t, os.Rename(outlines+".away", outlines))
	r.Replace(livetest.Unrelated, "%%\n")
	r.Keys("scal")
	waitFor(r, "scale")
}

// BenchmarkSuggest times a typed dot up to the drawn list, in a cell at the end of the first lesson.
func BenchmarkSuggest(b *testing.B) {
	lessons, err := filepath.Glob(filepath.Join(testenv.Root(b), "notebooks", "01-*.ipynb"))
	testenv.Must(b, err)
	dir := b.TempDir()
	testenv.WriteFile(b, filepath.Join(dir, "lesson.ipynb"), testenv.ReadFile(b, lessons[0]))
	livetest.Knightbook(b, dir, "report", "lesson.ipynb", "--live", "--no-execute")
	r := livetest.NewOptimisingReader(b, livetest.OnDisk(filepath.Join(dir, "site")))
	r.Timeout = time.Minute
	r.Visit("lesson.html")
	r.Press(`[...document.querySelectorAll(".live-run")].findLast((b) => b.checkVisibility()).closest(".cell")`, "Add a cell")
	r.Wait(`document.activeElement.matches("[role=textbox]")`)
	n := testenv.Eval[int](r.Page, `Number(document.activeElement.closest(".cell").dataset.cell)`)
	r.RunCell(n, "%%\nfmt.Println(1)") // the compiler has loaded

	for name, before := range map[string]string{"package": "knightlib", "value": "var square1 knightlib.Square\nsquare1"} {
		b.Run(name, func(b *testing.B) {
			r.Replace(n, "%%\n"+before)
			suggest := func() float64 {
				r.Run(`void (globalThis.took = new Promise((done) => addEventListener("keydown", ({timeStamp}) => {
					const look = () => requestAnimationFrame(() => ` + list + ` ? done(performance.now() - timeStamp) : look());
					look();
				}, {once: true, capture: true})))`)
				r.Keys(".")
				took := testenv.Eval[float64](r.Page, "took")
				r.Keys(kb.Escape + kb.Backspace)
				return took
			}
			suggest()
			var total, worst float64
			for b.Loop() {
				took := suggest()
				total, worst = total+took, max(worst, took)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total/float64(b.N), "ms/list")
			b.ReportMetric(worst, "worst-ms")
		})
	}
}
