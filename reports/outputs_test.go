package reports

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// wantJS fails the test unless the expression, as a string, is want.
func wantJS(t *testing.T, p *testenv.Page, expression, want string) {
	t.Helper()
	if got := testenv.Eval[string](p, "Promise.resolve("+expression+").then(String)"); got != want {
		t.Errorf("%s = %q, want %q", expression, got, want)
	}
}

func bars() *charts.Bar {
	b := charts.NewBar()
	b.SetXAxis([]string{"import", "export"}).AddSeries("knight", []opts.BarData{{Value: 2}, {Value: 4}})
	return b
}

func TestGoEChartsDrawsOffline(t *testing.T) {
	p := testenv.NewPage(t)
	first, second := bars().RenderSnippet(), bars().RenderSnippet()
	dir, files := publish(t, Options{}, siteOf(pageOf("a", code("",
		displayed("text/markdown", first.Element+first.Script),
		displayed("text/html", second.Element), displayed("text/html", second.Script),
		displayed("text/html", string(bars().RenderContent())), // a whole page, which links ECharts
	))))
	if len(files[0].Warnings) > 0 {
		t.Errorf("warnings: %q", files[0].Warnings)
	}
	p.Viewport(390, 800)
	p.Open(filepath.Join(dir, "a.html"))
	p.Wait(`[...document.querySelectorAll(".snippet canvas")].filter((c) => c.clientWidth > 200 && c.clientWidth < 390).length === 3`)
	wantJS(t, p, `[...document.querySelectorAll(".snippet")].map((box) => echarts.getInstanceByDom(box).getOption().series[0].data[1].value)`, "4,4,4")
	p.CheckClean()
}

func TestOneOutputSpoilsNoOther(t *testing.T) {
	p := testenv.NewPage(t)
	dir, _ := publish(t, Options{}, siteOf(pageOf("a", prose("# Title\nText"), code("",
		displayed("text/html", `<style>:root {--own: 7px} body {margin: 0 9px} @media screen {* {color: rgb(1, 2, 3)}} } h1, .bar {display: none}</style>
			<p id="styled" style="padding: var(--own)">styled</p><div id="cover" style="position: fixed; inset: 0"></div>`),
		displayed("text/html", `<script>Missing.draw()</script>`),
		displayed("text/html", `<script>"<!--<script>"`),
		displayed("text/html", `<p id="last">last</p>`),
	))))
	p.Open(filepath.Join(dir, "a.html"))
	wantJS(t, p, `[getComputedStyle(styled).color, getComputedStyle(styled).padding]`, "rgb(1, 2, 3),7px")
	wantJS(t, p, `[getComputedStyle(last).color, getComputedStyle(document.body).margin, document.querySelector("h1").checkVisibility()]`, "rgb(31, 35, 40),0px,true")
	wantJS(t, p, `cover.offsetHeight < 100`, "true")
	wantJS(t, p, `document.querySelector(".outputs > .note").textContent.includes("Missing is not defined")`, "true")
}

func TestOutputsCanBeReadInBothThemes(t *testing.T) {
	p := testenv.NewPage(t)
	dir, files := publish(t, Options{}, siteOf(pageOf("a",
		prose("![A picture](data:image/png;base64,"+noise(t, 1)+")\n\n<div style=\"background-color: #eef6ff\">A pale box, a [link](#top) and `code`.</div>"),
		prose(`Some <font color="black">black</font> and <span style="color: navy">navy</span> text.`),
		code("", displayed("text/html", `<svg id="drawing" width="99" height="30"><text y="20">black</text></svg>`),
			displayed("text/html", `<style>b {color: #222} p {background: white}</style><b>on the page</b><p><b>on white</b></p>`),
			displayed("text/html", `<style>#ruled {background-color: yellow}</style><table><tr><td style="background: hsl(60 100% 80%)">pale</td>
				<td bgcolor="ivory">old <a href="#top">link</a></td><td id="ruled">ruled</td><td style="background: rgb(0, 0, 90)">deep</td></tr></table>`)),
	)))
	for _, dark := range []bool{false, true} {
		p.Dark(dark)
		p.Open(filepath.Join(dir, "a.html"))
		for _, violation := range p.Axe() {
			t.Errorf("dark %v: %s", dark, violation)
		}
	}
	wantJS(t, p, `[document.images[0], drawing].map((e) => getComputedStyle(e).backgroundColor)`, "rgb(255, 255, 255),rgb(255, 255, 255)")
	if bytes.Contains(files[0].HTML, []byte("light-dark(")) {
		t.Error("the page relies on light-dark(), which Safari has only from 17.5")
	}
}

func TestDownloadFromDisk(t *testing.T) {
	p := testenv.NewPage(t)
	removed := code("", displayed("image/png", noise(t, 2)))
	removed.Metadata = map[string]any{"tags": []any{"remove-cell"}}
	page := pageOf("é 100%", prose("# </template> ♞"), code("", displayed("image/png", noise(t, 1))), removed)
	page.Download = page.Name + notebook.Ext
	_, without := publish(t, Options{}, siteOf(page))
	var err error
	if page.Copy, err = notebook.Marshal(page.Notebook); err != nil {
		t.Fatal(err)
	}
	dir, files := publish(t, Options{}, siteOf(page))
	if added := len(files[0].HTML) - len(without[0].HTML); added > len(noise(t, 1))*3/2 {
		t.Errorf("the copy adds %d bytes, so it repeats the picture that the page shows", added)
	}

	saved := t.TempDir()
	if _, err := chromedp.CallBrowser(p.Context(), browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: saved}); err != nil {
		t.Fatal(err)
	}
	p.Open(filepath.Join(dir, files[0].Name))
	p.Click(".download")
	var got []byte
	for tries := 0; len(got) == 0 && tries < 600; tries++ {
		p.Run(`new Promise((done) => setTimeout(done, 100))`)
		got, _ = os.ReadFile(filepath.Join(saved, page.Download))
	}
	if !bytes.Equal(got, page.Copy) {
		t.Errorf("the saved file has %d bytes, and is not the notebook of %d", len(got), len(page.Copy))
	}
	wantJS(t, p, `location.pathname.endsWith(".html")`, "true")
	p.CheckClean()
}

func TestWideTableKeepsItsFirstColumn(t *testing.T) {
	p := testenv.NewPage(t)
	row := func(first string) string { return "| " + first + strings.Repeat(" | 123456", 20) + " |\n" }
	table := func(first string) string { return row("name") + strings.Repeat("|-", 21) + "|\n" + row(first) + "\n" }
	dir, _ := publish(t, Options{}, siteOf(pageOf("a", prose(table("knight")+table(strings.Repeat("wide", 20))))))
	p.Viewport(390, 800)
	p.Open(filepath.Join(dir, "a.html"))
	p.Wait(`document.querySelector(".pinned")`)
	// A column as wide as the screen would hide the others, so that one scrolls.
	wantJS(t, p, `[...document.querySelectorAll(".table")].map((box) => {
		box.scrollLeft = 500;
		return Math.round(box.querySelector("td").getBoundingClientRect().left - box.getBoundingClientRect().left);
	})`, "0,-500")
}

func TestLessonsHeadLeavesRoom(t *testing.T) {
	p := testenv.NewPage(t)
	page := pageOf("a", prose("# The hidden knight\nWhere is it?"))
	page.Download = "a.ipynb"
	page.Notebook.Metadata["knightbook"] = map[string]any{"lesson": 7}
	page.Notebook.Metadata["description"] = strings.Repeat("A knight walks unseen. ", 8)
	dir, _ := publish(t, Options{}, siteOf(page))
	p.Viewport(1280, 800)
	p.Open(filepath.Join(dir, "a.html"))
	if top := testenv.Eval[float64](p, `document.querySelector(".cells p").getBoundingClientRect().top`); top > 130 {
		t.Errorf("the question starts %v pixels down", top)
	}
}

func TestNewOutputsKeepNumbersAndCaptions(t *testing.T) {
	p := testenv.NewPage(t)
	const outputs = `<figure><figcaption>old</figcaption></figure><table><caption>(old)</caption><tr><td>1</td></tr></table>`
	dir, _ := publish(t, Options{}, siteOf(pageOf("a", code("//| label: fig-a\n//| label: tbl-b\n//| tbl-cap: Odds", displayed("text/html", outputs)))))
	p.Open(filepath.Join(dir, "a.html"))
	wantJS(t, p, `(() => {
		const fresh = document.createElement("div");
		fresh.innerHTML = "`+strings.ReplaceAll(outputs, "old", "new")+`";
		for (const _ of [1, 2]) knightbookPage.adopt(document.querySelector(".outputs"), fresh);
		return [...fresh.children].map((e) => e.id + " " + e.textContent);
	})()`, "fig-a Figure 1. new,tbl-b Table 1. Odds (new)1")
}

func TestAnErrorsSentencesWrap(t *testing.T) {
	failure := notebook.Output{Type: notebook.Error, Traceback: []string{"line 1: undefined: y", "    x < y", "        ^", "hint: use :="}}
	const want = `stderr wraps scrolls">` + "\nline 1: undefined: y\n" +
		`<span class="quoted">    x &lt; y</span>` + "\n" + `<span class="quoted">        ^</span>` + "\nhint: use :=</pre>"
	testenv.Contains(t, "the page", string(render(t, Options{}, siteOf(pageOf("a", code("x < y", failure))))[0].HTML), want)
}
