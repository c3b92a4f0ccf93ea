package livetest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"

	"example.com/knightbook/internal/test/testenv"
)

// A Reader has a site open in Chromium. Cells go by their numbers in the notebook.
type Reader struct {
	*testenv.Page
	t         testing.TB
	base      string // the site's address, with a final slash
	downloads string
}

// NewReader starts Chromium for the site at an address, which ends with a slash.
// It does not optimise WebAssembly, as optimising Go's compiler takes longer
// than compiling the few small cells of most tests.
func NewReader(t testing.TB, base string) *Reader {
	t.Helper()
	return newReader(t, base, chromedp.Flag("js-flags", "--no-wasm-tier-up --no-wasm-dynamic-tiering"))
}

// NewOptimisingReader is [NewReader] with WebAssembly as a reader's Chromium runs it.
func NewOptimisingReader(t testing.TB, base string) *Reader {
	t.Helper()
	return newReader(t, base)
}

func newReader(t testing.TB, base string, flags ...chromedp.ExecAllocatorOption) *Reader {
	t.Helper()
	r := &Reader{Page: testenv.NewPage(t, flags...), t: t, base: base, downloads: t.TempDir()}
	r.Timeout = 5 * time.Minute
	_, err := chromedp.Call(r.Context(), browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: r.downloads})
	testenv.Must(t, err)
	return r
}

// Visit opens one of the site's pages.
func (r *Reader) Visit(page string) { r.t.Helper(); r.Open(r.base + page) }

// Reload opens the current page again.
func (r *Reader) Reload() { r.t.Helper(); r.Open(testenv.Eval[string](r.Page, "location.href")) }

// Forget deletes all that the browser keeps for the current page's host.
func (r *Reader) Forget() {
	r.t.Helper()
	r.Run(`new Promise((onsuccess) => Object.assign(indexedDB.deleteDatabase("knightbook"), {onsuccess})).then(() => localStorage.clear())`)
}

// Cell returns a cell's element, in JavaScript.
func Cell(n int) string { return fmt.Sprintf(`document.querySelector('.cell[data-cell="%d"]')`, n) }

// Control returns the input that a label names, in JavaScript.
func Control(label string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("label")].find((l) => l.textContent === %q).control`, label)
}

// Banner is the element that holds the page's notices, in JavaScript.
const Banner = `document.querySelector(".live-banner")`

// Press clicks, with the mouse, the visible button of that name within an element.
func (r *Reader) Press(within, name string) {
	r.t.Helper()
	button := fmt.Sprintf(`[...%s.querySelectorAll("button")].find((b) => b.textContent === %q && b.checkVisibility())`, within, name)
	r.Wait(button)
	r.Run(`document.querySelector("[data-pressed]")?.removeAttribute("data-pressed");` +
		button + `.toggleAttribute("data-pressed");` + button + `.scrollIntoView({block: "center"})`)
	r.Click("[data-pressed]")
}

// Replace opens a cell's editor and pastes over its text.
func (r *Reader) Replace(n int, source string) {
	r.t.Helper()
	r.Press(Cell(n), "Edit")
	r.Wait(Cell(n) + `.querySelector("[role=textbox]:focus")`)
	r.Shortcut('a', chromedp.ModifierCtrl)
	_, err := chromedp.Call(r.Context(), input.InsertText, input.InsertTextParams{Text: source})
	testenv.Must(r.t, err)
	r.Wait(Cell(n) + `.dataset.state === "old"`)
}

// RunCell types a cell, runs it with Shift-Enter, and returns its output.
func (r *Reader) RunCell(n int, source string) string {
	r.t.Helper()
	r.Replace(n, source)
	r.Shortcut('\r', chromedp.ModifierShift)
	return r.Output(n)
}

// Output waits until no cell runs, and returns the text of one's outputs.
func (r *Reader) Output(n int) string {
	r.t.Helper()
	r.Wait(`!document.querySelector("[data-state=running]")`)
	return r.Text(Cell(n) + `.querySelector(".outputs")`)
}

// Text returns the visible text of an element.
func (r *Reader) Text(element string) string {
	r.t.Helper()
	return strings.TrimSpace(testenv.Eval[string](r.Page, element+".innerText"))
}

// WaitDone waits until the page counts so many exercises as done.
func (r *Reader) WaitDone(n int) {
	r.t.Helper()
	r.Wait(fmt.Sprintf(`document.querySelector(".byline").innerText.match(/\b%d of \d+ exercises? done/)`, n))
}

// WaitSource waits until a cell's editor holds a text.
func (r *Reader) WaitSource(n int, source string) {
	r.t.Helper()
	r.Wait(fmt.Sprintf("%s === %q", Source(Cell(n)), source))
}

// Source returns the text in a cell's editor, in JavaScript.
func Source(element string) string {
	return `[...` + element + `.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n")`
}

// Slide moves a slider as dragging does.
func (r *Reader) Slide(element string, value float64) {
	r.t.Helper()
	r.Run(fmt.Sprintf(`%s.value = %v; %[1]s.dispatchEvent(new Event("input", {bubbles: true}))`, element, value))
}

// Download presses the button for it, and returns the path of the reader's notebook.
func (r *Reader) Download(name string) string {
	r.t.Helper()
	r.Press("document", "Download your notebook")
	kept := filepath.Join(r.t.TempDir(), name)
	for deadline := time.Now().Add(r.Timeout); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if info, err := os.Stat(filepath.Join(r.downloads, name)); err == nil && info.Size() > 0 {
			testenv.Must(r.t, os.Rename(filepath.Join(r.downloads, name), kept))
			return kept
		}
	}
	r.t.Fatalf("%s was not downloaded: %s", name, r.Text(`document.querySelector(".live-work")`))
	return ""
}

// Load picks a file to load, and returns what the page says of it.
func (r *Reader) Load(path string) string {
	r.t.Helper()
	const notice = `document.querySelector(".live-work .live-notice")`
	r.Do(chromedp.SetUploadFiles(chromedp.CSS(".live-work input"), []string{path}))
	r.Wait(fmt.Sprintf("%s.textContent.includes(%q)", notice, filepath.Base(path)))
	return r.Text(notice)
}

// Want fails the test unless a JavaScript expression holds now.
func (r *Reader) Want(what, expression string) {
	r.t.Helper()
	if !testenv.Eval[bool](r.Page, "Boolean("+expression+")") {
		r.t.Errorf("%s: false: %s", what, expression)
	}
}

// CheckAccessible runs axe-core in both themes, and makes sure that the page fits a phone.
func (r *Reader) CheckAccessible() {
	r.t.Helper()
	for _, width := range []int{390, 1280} {
		r.Viewport(width, 900)
		r.Dark(width == 390)
		r.Run(`new Promise(requestAnimationFrame).then(() => Promise.allSettled(document.getAnimations().map((a) => a.finished)))`)
		for _, violation := range r.Axe() {
			r.t.Errorf("at %d pixels: %s", width, violation)
		}
		if r.ScrollsSideways() {
			r.t.Errorf("at %d pixels the page scrolls sideways", width)
		}
	}
}

// CheckClean also fails the test if anything outside the site was asked for.
func (r *Reader) CheckClean() {
	r.t.Helper()
	r.Page.CheckClean()
	for _, address := range r.Requests() {
		if !strings.HasPrefix(address, r.base) {
			r.t.Errorf("the page asked for %s", address)
		}
	}
}

// Memory returns the resident bytes of the browser's largest renderer, which is the page's.
func (r *Reader) Memory() (most int) {
	r.t.Helper()
	info, err := chromedp.CallBrowser(r.Context(), systeminfo.GetProcessInfo, cdp.Empty{})
	testenv.Must(r.t, err)
	for _, process := range info.ProcessInfo {
		out, err := exec.Command("ps", "-o", "rss=", "-p", fmt.Sprint(process.ID)).Output()
		if kB, _ := strconv.Atoi(strings.TrimSpace(string(out))); err == nil && process.Type == "renderer" {
			most = max(most, 1024*kB)
		}
	}
	if most == 0 {
		r.t.Fatal("ps tells of no renderer")
	}
	return most
}
