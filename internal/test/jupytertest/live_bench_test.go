//go:build unix

package jupytertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/testenv"
)

// BenchmarkLivePage times the plotting cell in a live page that is opened from
// disk, from the reader's key to the drawn figure. It reports medians, and their
// ratios to Shift-Enter on the built-in kernel in JupyterLab, timed in each round.
//
//	input  a slider moves one step
//	warm   Shift-Enter straight after an edit, on a page that has run cells before
//	first  the same in a browser that has just started, as soon as the editor is open
//	typed  the same, but after ten seconds of typing and a second's pause
//
//	go test ./internal/test/jupytertest -run '^$' -bench LivePage -benchtime 10x
func BenchmarkLivePage(b *testing.B) {
	const plotting = 2
	testenv.Chromium(b)
	u := NewUser(b)
	u.EnterCourse()
	u.Scratch("notebooks/00.ipynb", plottingCell, "")
	u.Scratch("page.ipynb", plottingCell, strings.Replace(plottingCell, `"Edit 0"`, `fmt.Sprint("Step ", show.Slider("step", 0, 1000, 0))`, 1))
	u.Exec(u.Binary, "report", "page.ipynb", "--live")
	lab := u.Lab("--kernel", "knightbook").OpenTab("/lab/tree/00.ipynb")
	lab.RunAll()

	open := func(b testing.TB) *Tab {
		page := &Tab{Page: testenv.NewPage(b), Server: lab.Server}
		page.Open(u.Path("site/page.html"))
		page.Run(`[...document.querySelectorAll("button")].find((b) => b.textContent === "Edit" && b.closest("[data-cell='3']")).click()`)
		page.Wait(`document.activeElement.role === "textbox"`)
		page.Keys(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft) // to the end of the caption
		return page
	}
	runEdit := func(page *Tab) float64 {
		edit := fmt.Sprint(time.Now().UnixNano())
		page.Keys(edit)
		return timeFigure(page.Page, "document.body", edit, page.ShiftEnter)
	}
	warm := open(b)
	for range 3 {
		runEdit(warm)
	}

	times := map[string][]float64{}
	note := func(name string, ms float64) { times[name] = append(times[name], ms) }
	for round := 1; b.Loop(); round++ {
		edit := fmt.Sprint(time.Now().UnixNano())
		lab.Edit(plotting, `(?<=Edit )\d+`)
		lab.Keys(edit)
		note("kernel", timeFigure(lab.Page, Cell(plotting)+".node", edit, lab.ShiftEnter))
		lab.Ready()

		note("warm", runEdit(warm))
		warm.Run(`document.querySelector(".live-inputs input").focus()`)
		note("input", timeFigure(warm.Page, "document.body", fmt.Sprint("Step ", round), func() { warm.Keys(kb.ArrowRight) }))
		warm.Run(`document.querySelector("[role=textbox]").focus()`)

		withCleanup(b, func(b testing.TB) { note("first", runEdit(open(b))) })
		withCleanup(b, func(b testing.TB) {
			page := open(b)
			for range 25 {
				page.Keys("x")
				time.Sleep(400 * time.Millisecond)
			}
			time.Sleep(time.Second)
			note("typed", timeFigure(page.Page, "document.body", strings.Repeat("x", 25), page.ShiftEnter))
		})
	}
	b.ReportMetric(0, "ns/op")
	for name, ms := range times {
		if b.ReportMetric(median(ms), name+"-ms"); name != "kernel" {
			b.ReportMetric(median(ms)/median(times["kernel"]), name+"-ratio")
		}
	}
}

// timeFigure returns the milliseconds from the first key that act presses until
// a figure with the given text is drawn within an element.
func timeFigure(p *testenv.Page, within, text string, act func()) float64 {
	p.Run(fmt.Sprintf(`void (window.elapsed = new Promise((resolve) => {
		let start;
		addEventListener("keydown", (event) => { start = event.timeStamp }, {capture: true, once: true});
		const node = %s, observer = new MutationObserver(() => {
			if (![...node.querySelectorAll("knight-figure")].filter(%s).some(f => f.textContent.includes(%q))) return;
			observer.disconnect();
			resolve(performance.now() - start);
		});
		observer.observe(node, {subtree: true, childList: true, attributes: true});
	}))`, within, IsDrawn, text))
	act()
	return testenv.Eval[float64](p, "elapsed")
}

// withCleanup calls work, and then at once what work has asked to be cleaned up.
func withCleanup(b testing.TB, work func(testing.TB)) {
	s := &scope{TB: b}
	defer func() {
		for _, cleanup := range slices.Backward(s.cleanups) {
			cleanup()
		}
	}()
	work(s)
}

type scope struct {
	testing.TB
	cleanups []func()
}

func (s *scope) Cleanup(f func()) { s.cleanups = append(s.cleanups, f) }
