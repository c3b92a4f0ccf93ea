package reports

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/knightlib/plot"
)

const (
	hostile = `</script><b>`
	program = "%%\n// Say <hello> & go.\nfor i := range 3 {\n\tfmt.Println(\"a line that is much too long for the screen of a phone, and even for that of a desktop computer\", int(i), nil)\n}"
)

func lineChart(t *testing.T, caption string) notebook.Output {
	t.Helper()
	markup, err := plot.Line(caption, []int{1, 2, 3}, []int{1, 4, 9}).Caption(caption).HTML()
	if err != nil {
		t.Fatal(err)
	}
	return displayed("text/html", markup)
}

// everything is a site with each thing that has a style, and each that can be too wide.
func everything(t *testing.T) Site {
	var colours strings.Builder
	for i := range 256 {
		if i < 16 || i%34 == 0 { // the named colours, and some of the others
			fmt.Fprintf(&colours, "\x1b[0;38;5;%[1]dmtext \x1b[7minverse \x1b[0;48;5;%[1]dmground \x1b[0;2mfaint\n", i)
		}
	}
	wide := strings.Repeat("wide", 60)
	stderr := printed(colours.String())
	stderr.Name = "stderr"
	hidden := code("hidden := 1", printed("its output"))
	hidden.Metadata = map[string]any{"tags": []any{"hide-input"}}

	first := pageOf("first",
		prose("A [link](<second #é.ipynb#Later-On>), `code`, $x^2$, $\\oops$, ![](gone.png) and "+wide+"."),
		prose("## Wide things\n$$\\text{"+wide+"}$$\n\n$\\text{"+wide+"}$\n\n| a |\n|-|\n| "+wide+" |\n\n"+
			"> A quotation with a [link](#figure-1).\n\n- [x] a task\n\n<div class=\"alert alert-danger\">An alert</div>"),
		code(program, printed(colours.String()+wide), stderr, lineChart(t, hostile),
			displayed("image/svg+xml", `<svg width="2000" height="9"/>`), displayed("text/html", `<div style="width:2000px">wide</div>`),
			displayed("application/javascript", `element.id = "from-script"`), displayed("application/x-unknown", "")),
		prose("## Exercises"), hidden, prose("The *answer*.", "solution"),
	)
	first.Notebook.Metadata["title"], first.Notebook.Metadata["description"] = hostile, hostile+wide
	first.Download, first.Parameters = "first.ipynb", []Parameter{{"name", hostile + wide}}
	second := pageOf("second #é", prose("# "+wide+" $y$\n"+strings.Repeat("Text.\n\n", 80)+"## Later On"))
	front := pageOf("front", prose("# Front\nThe riddle."), code("", lineChart(t, "Front")))
	return Site{Front: front.Notebook, Pages: []Page{first, second}, Links: []Link{{"Playground", "play.html", "Try it."}}}
}

// publish writes a site to a new folder.
func publish(t *testing.T, options Options, site Site) (dir string, files []File) {
	t.Helper()
	testenv.Assets(t)
	options.FigureScript = plot.Script
	dir, files = t.TempDir(), render(t, options, site)
	for _, f := range files {
		writeFile(t, filepath.Join(dir, f.Name), f.HTML)
	}
	return dir, files
}

const allDrawn = `[...document.querySelectorAll("knight-figure")].every((f) => f.dataset.state === "drawn")`

func TestPagesInChromium(t *testing.T) {
	p := testenv.NewPage(t)
	dir, files := publish(t, Options{}, everything(t))
	for _, f := range files {
		for _, dark := range []bool{false, true} {
			width := map[bool]int{false: 1280, true: 390}[dark]
			p.Dark(dark)
			p.Viewport(width, 900)
			p.Open(filepath.Join(dir, f.Name))
			p.Run(`for (const d of document.querySelectorAll("details")) d.open = true`)
			// Axe passes over the contrast of text that has a picture behind it.
			p.Run(`for (const box of document.querySelectorAll(".scrolls")) box.style.backgroundImage = "none"`)
			p.Wait(allDrawn)
			p.Run(`document.fonts.ready.then(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))))`)
			if p.ScrollsSideways() {
				t.Errorf("%s scrolls sideways at %d pixels", f.Name, width)
			}
			for _, violation := range p.Axe() {
				t.Errorf("%s, dark %v: %s", f.Name, dark, violation)
			}
		}
	}
	p.CheckClean()
	if got, want := p.Requests(), 2*len(files); len(got) != want {
		t.Errorf("%d pages were opened, but the requests are %q", want, got)
	}
}

func TestReadingAPage(t *testing.T) {
	p := testenv.NewPage(t)
	dir, _ := publish(t, Options{}, everything(t))
	server := httptest.NewServer(http.StripPrefix("/some/sub-path", http.FileServer(http.Dir(dir))))
	defer server.Close()
	p.Open(server.URL + "/some/sub-path/")
	p.Click(".listing a")
	p.Wait(`document.getElementById("from-script") && document.readyState === "complete"`)

	// Text stays text.
	wantJS(t, p, `document.title`, hostile)
	wantJS(t, p, `document.querySelector("h1").textContent`, hostile)
	wantJS(t, p, `document.querySelector("figcaption").textContent`, "Figure 1. "+hostile)
	wantJS(t, p, `document.querySelectorAll("b").length`, "0")

	// Folds open by mouse and by keyboard.
	const inSight = `[".fold .code", ".fold + .outputs", ".solution em"].map((s) => document.querySelector(s).checkVisibility())`
	wantJS(t, p, inSight, "false,true,false")
	p.Click(".cell > .fold > summary")
	p.Run(`document.querySelector(".solution > summary").focus()`)
	p.Keys(kb.Enter)
	wantJS(t, p, inSight, "true,true,true")

	// A long line wraps, and all of it is in sight.
	wantJS(t, p, `[document.querySelector(".long-line")].map((l) => [l.offsetHeight > 30, l.closest("pre").scrollWidth <= l.closest("pre").clientWidth])`, "true,true")

	// The button copies the source as it is.
	if _, err := chromedp.CallBrowser(p.Context(), browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted,
	}); err != nil {
		t.Fatal(err)
	}
	p.Click(".copy")
	p.Wait(`document.querySelector(".copy").textContent === "Copied"`)
	wantJS(t, p, `navigator.clipboard.readText()`, program)

	// The chosen theme holds on the next page, but not on paper.
	const ground = `getComputedStyle(document.body).backgroundColor`
	p.Click(".bar-theme")
	p.Click(".prose a")
	p.Wait(`document.querySelector(":target")?.parentElement.textContent === "Later On" && scrollY > 0`)
	wantJS(t, p, ground, "rgb(22, 24, 28)")
	if _, err := chromedp.Call(p.Context(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}); err != nil {
		t.Fatal(err)
	}
	wantJS(t, p, ground, "rgb(255, 255, 255)")
	wantJS(t, p, `[".bar", ".pager", "h1"].map((s) => document.querySelector(s).checkVisibility())`, "false,false,true")
	p.CheckClean()
}

func TestClosedFoldsAreNotPrinted(t *testing.T) {
	p := testenv.NewPage(t)
	dir, _ := publish(t, Options{}, siteOf(pageOf("a", prose("Opened", "solution"), prose("Text", "hide-cell"), prose("Closed", "solution"))))
	p.Open(filepath.Join(dir, "a.html"))
	p.Click(".solution > summary")
	if _, err := chromedp.Call(p.Context(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}); err != nil {
		t.Fatal(err)
	}
	if got := oneLine(testenv.Eval[string](p, `document.querySelector(".cells").innerText`)); got != "Solution Opened" {
		t.Errorf("on paper the cells read %q", got)
	}
}

func TestCopyButtonCoversNoCode(t *testing.T) {
	p := testenv.NewPage(t)
	var cells []notebook.Cell
	for length := 20; length < 120; length++ {
		cells = append(cells, code(strings.Repeat("x", length)))
	}
	dir, _ := publish(t, Options{}, siteOf(pageOf("a", cells...)))
	p.Open(filepath.Join(dir, "a.html"))
	for _, width := range []int{320, 390, 600, 710, 1280} {
		p.Viewport(width, 900)
		covered := testenv.Eval[[]int](p, `[...document.querySelectorAll(".code")].filter((block) => {
			const text = document.createRange(), button = block.querySelector(".copy").getBoundingClientRect();
			text.selectNode(document.createTreeWalker(block, NodeFilter.SHOW_TEXT).nextNode());
			const line = text.getClientRects()[0];
			return line.right > button.left && line.top < button.bottom;
		}).map((block) => block.textContent.length)`)
		if len(covered) > 0 {
			t.Errorf("at %d pixels the button covers lines of length %v", width, covered)
		}
	}
}

func TestSanitizedPageInChromium(t *testing.T) {
	p := testenv.NewPage(t)
	_, handIn, _ := loadCase(t, "testdata/sanitize.txtar")
	page := pageOf("page", code("", lineChart(t, "Drawn"),
		displayed("text/html", `<img src="data:," onerror="window.ran = true"><script>window.ran = true</script>`),
		displayed("application/javascript", "window.ran = true")))

	dir, _ := publish(t, Options{}, siteOf(page))
	p.Open(filepath.Join(dir, "page.html"))
	p.Wait("window.ran")

	dir, _ = publish(t, Options{Sanitize: true}, siteOf(page, handIn))
	p.Open(filepath.Join(dir, "page.html"))
	p.Wait(`document.querySelector("knight-figure canvas, knight-figure svg")`)
	if testenv.Eval[bool](p, `"ran" in window`) {
		t.Error("the notebook's script ran")
	}
	p.Open(filepath.Join(dir, "case.html")) // whose scripts would throw
	if !testenv.Eval[bool](p, `document.images.length > 3 && [...document.images].every((img) => img.naturalWidth > 0)`) {
		t.Error("a sanitised picture does not show")
	}
	p.CheckClean()
}
