package testenv

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A Page is one tab in a Chromium of its own, which ends with the test. It can
// reach only files and the loopback interface. Its methods fail the test on any
// error.
type Page struct {
	// Timeout limits each action. It starts at a minute.
	Timeout time.Duration

	t            testing.TB
	ctx          context.Context
	dark, reduce bool

	mu                        sync.Mutex
	requests, blocked, errors []string
}

// NewPage starts Chromium on a blank page of 1280 by 900 pixels, in the light
// colour scheme. Flags are added to its command line.
func NewPage(t testing.TB, flags ...chromedp.ExecAllocatorOption) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(Chromium(t)),
		chromedp.DisableGPU,
		chromedp.NoFirstRun,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-quic", true),
		// No test sees these parts of the browser, and they take more than half of the time to start it.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,OptimizationHints,MediaRouter"),
		// This also stops what the tab's own interception cannot see.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1"),
		chromedp.Flag("no-proxy-server", true),
	)
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), append(options, flags...)...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)

	p := &Page{Timeout: time.Minute, t: t, ctx: ctx}
	if err := p.watch(); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	p.Viewport(1280, 900)
	p.emulateMedia()
	return p
}

// Context returns the tab's chromedp context, for what Page does not offer.
func (p *Page) Context() context.Context { return p.ctx }

// Do runs chromedp actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, "browser action", chromedp.Steps(actions...))
}

func run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, p.Timeout)
	defer cancel()
	v, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%.300s: %v\nconsole errors: %q", what, err, p.Errors())
	}
	return v
}

// Open loads a URL, or the file at a path, and waits for the load event.
func (p *Page) Open(address string) {
	p.t.Helper()
	if !strings.Contains(address, "://") && address != "about:blank" {
		address = FileURL(address)
	}
	run(p, "open "+address, chromedp.Navigate(address))
}

// OpenHTML writes a document to a temporary file, and opens that.
func (p *Page) OpenHTML(document []byte) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), "page.html")
	p.save(path, document)
	p.Open(path)
}

// FileURL returns the file: address of a path.
func FileURL(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// Viewport sets the size of the window, in CSS pixels.
func (p *Page) Viewport(width, height int) {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(int64(width), int64(height)))
}

// Dark sets whether the system prefers the dark colour scheme.
func (p *Page) Dark(on bool) {
	p.t.Helper()
	p.dark = on
	p.emulateMedia()
}

// ReducedMotion sets whether the system prefers reduced motion.
func (p *Page) ReducedMotion(on bool) {
	p.t.Helper()
	p.reduce = on
	p.emulateMedia()
}

func (p *Page) emulateMedia() {
	p.t.Helper()
	scheme, motion := "light", "no-preference"
	if p.dark {
		scheme = "dark"
	}
	if p.reduce {
		motion = "reduce"
	}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: scheme},
			{Name: "prefers-reduced-motion", Value: motion},
		},
	})
	if err != nil {
		p.t.Fatalf("emulating media: %v", err)
	}
}

// Eval returns the value of a JavaScript expression, decoded as JSON would be.
// It waits for a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Run runs JavaScript for its effect. It waits for a promise.
func (p *Page) Run(script string) {
	p.t.Helper()
	Eval[chromedp.Void](p, script)
}

// Wait waits until a JavaScript expression is truthy. It goes on waiting if the
// expression throws or the page reloads.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, p.Timeout)
	defer cancel()
	var last error
	for ctx.Err() == nil {
		ok, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if ok {
			return
		}
		if ctx.Err() == nil {
			last = err
		}
		time.Sleep(25 * time.Millisecond)
	}
	p.t.Fatalf("still false after %v: %s\nlast error: %v\nconsole errors: %q", p.Timeout, expression, last, p.Errors())
}

// Click clicks, with the mouse, the first element that matches a CSS selector.
func (p *Page) Click(selector string) {
	p.t.Helper()
	run(p, "click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Keys types into the element that has the focus. Package chromedp/kb names the
// special keys.
func (p *Page) Keys(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	run(p, fmt.Sprintf("type %q", keys), chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// Shortcut presses a key without typing its character, which a page could take
// for a sign that no shortcut was meant.
func (p *Page) Shortcut(key rune, modifiers chromedp.Modifier) {
	p.t.Helper()
	for _, event := range kb.Encode(key) {
		if event.Modifiers = int64(modifiers); event.Type != kb.KeyChar {
			_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, *event)
			Must(p.t, err)
		}
	}
}

// Screenshot saves the whole page as a PNG file.
func (p *Page) Screenshot(path string) {
	p.t.Helper()
	p.save(path, run(p, "screenshot", chromedp.FullScreenshot(100)))
}

// PDF prints the page to a file.
func (p *Page) PDF(path string) {
	p.t.Helper()
	p.save(path, run(p, "print", chromedp.PrintToPDF(chromedp.PDFPreferCSSPageSize())))
}

func (p *Page) save(path string, data []byte) {
	p.t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		p.t.Fatal(err)
	}
}

// ScrollsSideways reports whether the page is wider than the window.
func (p *Page) ScrollsSideways() bool {
	p.t.Helper()
	return Eval[bool](p, "document.documentElement.scrollWidth > document.documentElement.clientWidth")
}

// Axe runs axe-core and describes each serious or critical violation.
func (p *Page) Axe() []string {
	p.t.Helper()
	p.Run(string(NodeModule(p.t, "axe-core/axe.min.js")))
	type node struct {
		Target  json.RawMessage
		Summary string `json:"failureSummary"`
	}
	var violations []struct {
		ID, Impact string
		Nodes      []node
	}
	result := Eval[string](p, `axe.run({resultTypes: ["violations"]}).then((r) => JSON.stringify(r.violations))`)
	if err := json.Unmarshal([]byte(result), &violations); err != nil {
		p.t.Fatal(err)
	}
	var found []string
	for _, v := range violations {
		if v.Impact == "serious" || v.Impact == "critical" {
			first := v.Nodes[0]
			found = append(found, fmt.Sprintf("%s (%s) in %d places, first %s: %s", v.ID, v.Impact, len(v.Nodes), first.Target, first.Summary))
		}
	}
	return found
}
