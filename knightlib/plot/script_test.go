package plot_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/knightlib/plot"
)

var aLine = plot.Line("a", []int{1, 2}, []int{3, 4})

func TestTextStaysText(t *testing.T) {
	hostile := func(field string) string { return "</script><b>" + field }
	heat := plot.Heat(chessboard, map[square]int{sq(1, 1): 1}).Legend(hostile("legend")).Mark(hostile("mark"), sq(1, 1)).
		Labels(map[square]string{sq(1, 1): hostile("label")}).Title(hostile("title")).Note(hostile("note")).Caption(hostile("caption"))
	bars := plot.Bars(hostile("series"), []string{hostile("category")}, []int{1}).And(plot.HLine(hostile("level"), 1)).
		Axes(hostile("x"), hostile("y")).Title(hostile("heading")).Note(hostile("remark")).Caption(hostile("chart"))
	own := barChart(charts.WithTitleOpts(opts.Title{Title: hostile("own")}),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(true), Trigger: "axis", Formatter: "</script><b>tip"}))
	p := open(t, plot.Animate(hostile("word"), heat, heat), bars, plot.ECharts(own).Caption(hostile("custom")))
	p.Viewport(1280, 2000)

	p.Do(chromedp.MouseClickXY(pointIn(p, ".kf-picture rect", 0.05, 0.95)))
	shown := textOf(p, "main")
	for _, field := range strings.Fields("legend mark label title note caption word series category level x y heading remark chart custom") {
		if !strings.Contains(shown, hostile(field)) {
			t.Errorf("the %s is not shown as typed", field)
		}
	}
	x, y := pointIn(p, "knight-figure:last-of-type .kf-echarts svg", 0.7, 0.5)
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	p.Wait(`document.querySelector("knight-figure:last-of-type .kf-echarts svg").textContent.includes("</script><b>tip")`)
	if testenv.Eval[bool](p, `!!document.querySelector("b")`) {
		t.Error("text became an element")
	}
}

// With --sanitize a page keeps the JSON of figures that anyone may have written.
func TestForeignJSONOnlyDraws(t *testing.T) {
	p := testenv.NewPage(t)
	page := document(t, scriptElement(t))
	for _, data := range []string{
		`{"version":1,"panels":[{"kind":"echarts","layers":[],"frames":[[]],"option":{
			"backgroundColor":{"image":"missing.png"},"graphic":[{"type":"image","style":{"image":"missing.png"}}],
			"tooltip":[{"renderMode":"html","formatter":"<b>"}],"baseOption":{"tooltip":{"formatter":"<b>"}},
			"xAxis":{},"yAxis":{},"series":[{"type":"scatter","symbol":"image://missing.png","data":[[1,1]]}]}}]}`,
		`{"version":99}`,
		`{"version":1,"panels":[{"kind":"diagram","window":{"left":0,"right":1,"bottom":0,"top":1},"layers":[{"squares":[0,0,0,1e15]}]}]}`,
		`{"version":1,"panels":[{"kind":"<b>"}]}`,
		`{"cut`,
	} {
		page += `<knight-figure><figure></figure><script type="application/json">` + data + `</script></knight-figure>`
	}
	p.OpenHTML([]byte(page))
	p.Wait(`[...document.querySelectorAll("knight-figure")].map((f) => f.dataset.state).join() === "drawn,failed,failed,failed,failed"`)
	for _, want := range []string{"saved by another version", "it is too large"} {
		if !strings.Contains(textOf(p, "body"), want) {
			t.Errorf("no figure says %q", want)
		}
	}
	if requests := p.Requests(); len(requests) != 1 || testenv.Eval[bool](p, `!!document.querySelector("b, .kf-echarts > div ~ div")`) {
		t.Errorf("the JSON made markup, or the requests %q", requests)
	}
	p.CheckClean()
}

func TestSetupInANotebook(t *testing.T) {
	p := testenv.NewPage(t)
	testenv.Assets(t)
	requireJS := "<script>" + string(testenv.NodeModule(t, "requirejs/require.js")) + "</script>"
	p.OpenHTML([]byte(document(t, requireJS, aLine)))
	if got := textOf(p, "main"); got != "A line chart. To see it in Jupyter, run show.Figure(plot.Setup()) and then this cell." {
		t.Errorf("before the set-up cell has run, the figure says %q", got)
	}
	// Running the cells twice adds each output twice; scrolling takes outputs out and puts them back.
	outputs, _ := json.Marshal(htmlOf(t, plot.Setup()) + htmlOf(t, aLine))
	for range 2 {
		p.Run(fmt.Sprintf(`document.body.append(document.createRange().createContextualFragment(%s))`, outputs))
	}
	p.Run(`document.body.append(document.querySelector("knight-figure"))`)
	p.Wait(allDrawn + ` && document.querySelectorAll(".kf-echarts svg").length === 3 && typeof define === "function" && !window.echarts`)
	p.CheckClean()
}

func TestSetupWithAnEmptyCache(t *testing.T) {
	p := testenv.NewPage(t)
	testenv.Assets(t)
	echarts, err := pin.ECharts.Cached()
	if err != nil {
		t.Fatal(err)
	}
	cdn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		fmt.Fprintf(w, "%s", echarts)
		if strings.HasPrefix(r.URL.Path, "/tampered/") {
			fmt.Fprint(w, ";")
		}
	}))
	defer cdn.Close()
	t.Setenv("KNIGHTBOOK_CACHE", t.TempDir())
	page := document(t, "", plot.Setup(), plot.Board(chessboard), aLine)

	p.OpenHTML([]byte(strings.ReplaceAll(page, pin.CDN, cdn.URL)))
	p.Wait(allDrawn)
	if got := textOf(p, "main"); !strings.Contains(got, "ECharts is not in Knightbook's cache, so charts load it from "+cdn.URL) {
		t.Errorf("the set-up output says %.200q", got)
	}
	p.CheckClean()

	p.OpenHTML([]byte(strings.ReplaceAll(page, pin.CDN, cdn.URL+"/tampered")))
	p.Wait(`document.body.innerText.includes("ECharts could not be loaded") && document.querySelectorAll(".kf-picture > svg").length === 1`)
}
