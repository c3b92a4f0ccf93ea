package pages

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

func TestCoursePagesInChromium(t *testing.T) {
	testenv.Chromium(t)
	dir := testenv.CourseSite(t)
	for _, name := range append([]string{"index"}, testenv.Lessons...) {
		t.Run(name, func(t *testing.T) {
			p := testenv.NewPage(t)
			p.Open(filepath.Join(dir, name+".html"))
			p.Run(`for (const fold of document.querySelectorAll("main details")) fold.open = true`)
			checkLinks(t, p)
			checkFigures(t, p)
			if sliders := checkSliders(t, p); sliders == 0 && (name == "index" || name == "02-random-walk") {
				t.Error("the page has no animated figure")
			}
			for _, dark := range []bool{false, true} {
				p.Dark(dark)
				nextFrames(p)
				for _, violation := range p.Axe() {
					t.Errorf("dark=%v: %s", dark, violation)
				}
			}
			p.Viewport(390, 844)
			nextFrames(p)
			if p.ScrollsSideways() {
				t.Error("the page scrolls sideways at 390 pixels")
			}
			if requests := p.Requests(); len(requests) != 1 {
				t.Errorf("the page asks for more than itself: %q", requests)
			}
			p.CheckClean()
		})
	}
}

// The fixture was saved by version 0.1.0, and must never be updated: notebooks
// that users saved then must open in every later version.
func TestSavedFiguresStillOpen(t *testing.T) {
	p, dir := testenv.NewPage(t), t.TempDir()
	testenv.Assets(t)
	testenv.Run(t, ".", testenv.Command(t), "report", filepath.Join("testdata", "saved-0.1.0.ipynb"), "--no-execute", "-o", dir)
	p.Open(filepath.Join(dir, "saved-0.1.0.html"))
	checkFigures(t, p)
	if checkSliders(t, p) != 1 {
		t.Error("the saved animation has no slider")
	}
	p.CheckClean()
}

func TestFiguresOfReleasedLessonsDraw(t *testing.T) {
	for version := range testenv.Releases {
		t.Run(version, func(t *testing.T) {
			p, dir := testenv.NewPage(t), t.TempDir()
			testenv.Assets(t)
			lessons, _ := filepath.Glob(filepath.Join(testenv.Release(t, version), "notebooks", "*"+notebook.Ext))
			all := &notebook.Notebook{Minor: 4}
			for _, lesson := range lessons {
				for _, cell := range testenv.ReadNotebook(t, lesson).Cells {
					for _, output := range cell.Outputs {
						if markup, _ := output.Data.Text("text/html"); strings.HasPrefix(markup, "<knight-figure") {
							all.Cells = append(all.Cells, notebook.Cell{Type: notebook.Code, Outputs: []notebook.Output{output}})
						}
					}
				}
			}
			testenv.Must(t, notebook.Write(filepath.Join(dir, "all.ipynb"), all))
			testenv.Run(t, dir, testenv.Command(t), "report", "all.ipynb", "--no-execute")
			p.Open(filepath.Join(dir, "site", "all.html"))
			checkFigures(t, p)
			if n := testenv.Eval[int](p, "figures.length"); n != len(all.Cells) {
				t.Errorf("the page has %d figures of %d", n, len(all.Cells))
			}
			p.CheckClean()
		})
	}
}

func nextFrames(p *testenv.Page) {
	p.Run(`(async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame) })()`)
}

func checkLinks(t *testing.T, p *testenv.Page) {
	t.Helper()
	for _, link := range testenv.Eval[[]string](p, `[...document.links].map((a) => a.href).filter((href) => href.startsWith("file:"))`) {
		u, err := url.Parse(link)
		testenv.Must(t, err)
		if _, err := os.Stat(u.Path); err != nil {
			t.Errorf("dead link: %v", err)
		}
	}
}

// pictures defines picture(figure), which stands for all that the figure has
// drawn, and is empty if that is nothing.
const pictures = `
window.figures = [...document.querySelectorAll("knight-figure")];
window.picture = (figure) => [...figure.querySelectorAll(".kf-stage :is(canvas, svg)")].map((e) => {
	if (e.getBoundingClientRect().height < 20) return "";
	if (e.localName === "svg") return e.querySelector("path, rect, circle") ? e.outerHTML : "";
	const pixels = new Uint32Array(e.getContext("2d").getImageData(0, 0, e.width, e.height).data.buffer);
	return pixels.some((pixel) => pixel !== pixels[0]) ? e.toDataURL() : "";
}).join("");`

func checkFigures(t *testing.T, p *testenv.Page) {
	t.Helper()
	p.Run(pictures)
	n := testenv.Eval[int](p, "figures.length")
	if n == 0 {
		t.Error("the page has no figure")
	}
	for i := range n {
		p.Run(fmt.Sprintf("figures[%d].scrollIntoView({behavior: 'instant'})", i))
		p.Wait(fmt.Sprintf(`figures[%d].dataset.state === "drawn" && picture(figures[%[1]d]) !== ""`, i))
	}
}

// checkSliders works every slider by keyboard, and returns how many there are.
func checkSliders(t *testing.T, p *testenv.Page) int {
	t.Helper()
	p.Run(`window.animated = figures.filter((f) => f.querySelector("input[type=range]")?.checkVisibility())`)
	n := testenv.Eval[int](p, "animated.length")
	for i := range n {
		p.Run(fmt.Sprintf(`window.figure = animated[%d]; window.range = figure.querySelector("input[type=range]"); range.focus()`, i))
		p.Keys(kb.Home)
		nextFrames(p)
		p.Run("window.first = picture(figure)")
		p.Keys(kb.End)
		p.Wait("range.value === range.max && picture(figure) !== first")

		p.Keys(kb.Home)
		nextFrames(p)
		p.Run(`window.first = picture(figure); [...figure.querySelectorAll("button")].find((b) => b.textContent === "Play").focus()`)
		p.Keys(kb.Enter)
		p.Wait("range.valueAsNumber > 0 && picture(figure) !== first")
		p.Run("range.focus()")
		p.Keys(kb.End) // which also pauses
	}
	return n
}
