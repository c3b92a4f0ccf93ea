package pictures

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/pictures/raster"
	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

// samples has a figure of each kind, and of each chart of go-echarts that is promised.
func samples() map[string]show.Drawing {
	days, values := []string{"Mon", "Tue", "Wed", "Thu"}, []int{5, 12, 7, 9}
	title := charts.WithTitleOpts(opts.Title{Title: "A week", Subtitle: "in four days"})
	line, bar, scatter := charts.NewLine(), charts.NewBar(), charts.NewScatter()
	line.SetGlobalOptions(title)
	line.SetXAxis(days).AddSeries("smooth", plot.Each(values, func(v int) opts.LineData { return opts.LineData{Value: v} }),
		charts.WithLineChartOpts(opts.LineChart{Smooth: opts.Bool(true)}), charts.WithAreaStyleOpts(opts.AreaStyle{}))
	bar.SetXAxis(days).AddSeries("bars", plot.Each(values, func(v int) opts.BarData { return opts.BarData{Value: v} }),
		charts.WithLabelOpts(opts.Label{Show: opts.Bool(true)}))
	scatter.SetXAxis(days).AddSeries("dots", plot.Each(values, func(v int) opts.ScatterData { return opts.ScatterData{Value: v} }))
	heat, box, pie := charts.NewHeatMap(), charts.NewBoxPlot(), charts.NewPie()
	heat.SetGlobalOptions(charts.WithXAxisOpts(opts.XAxis{Type: "category", Data: days}),
		charts.WithYAxisOpts(opts.YAxis{Type: "category", Data: days}), charts.WithVisualMapOpts(opts.VisualMap{Max: 15}))
	heat.AddSeries("heat", plot.Each(plot.Range(0, 15), func(i int) opts.HeatMapData { return opts.HeatMapData{Value: []int{i % 4, i / 4, i}} }))
	box.SetXAxis(days).AddSeries("boxes", plot.Each(values, func(v int) opts.BoxPlotData {
		return opts.BoxPlotData{Value: []int{v - 4, v - 1, v, v + 2, v + 5}}
	}))
	pie.AddSeries("pie", plot.Each(plot.Range(0, 3), func(i int) opts.PieData { return opts.PieData{Name: days[i], Value: values[i]} }))

	cells := map[knightlib.Square]float64{{X: 1, Y: 1}: 0.5, {X: 2, Y: 3}: 1e-7, {X: 3, Y: 2}: 0.02}
	squares := plot.Line("squares", []int{1, 2, 3}, []int{1, 4, 9}).Axes("n", "n²")
	return map[string]show.Drawing{
		"board":  marked(3).Knight(knightlib.Square{X: 4, Y: 4}).Title("A title").Note("A note"),
		"heat":   plot.Heat(knightlib.Rect(4, 4), cells).Legend("chance"),
		"panels": plot.Beside(squares.And(plot.HLine("level", 5)).Title("Left"), plot.Bars("bars", days, values).Title("Right")),

		"own line": plot.ECharts(line), "own bar": plot.ECharts(bar), "own scatter": plot.ECharts(scatter),
		"own heat map": plot.ECharts(heat), "own box plot": plot.ECharts(box), "own pie": plot.ECharts(pie),
	}
}

func TestPicturesDoNotDependOnWhatCameBefore(t *testing.T) {
	withECharts(t)
	var p Painter
	figures, first := samples(), map[string]string{}
	names := slices.Sorted(maps.Keys(figures))
	for _, name := range names {
		first[name] = string(must(p.SVG(t.Context(), jsonOf(figures[name]))))
	}
	for _, name := range slices.Backward(names) {
		if string(must(p.SVG(t.Context(), jsonOf(figures[name])))) != first[name] {
			t.Errorf("%s is drawn differently the second time", name)
		}
	}
	for name, texts := range map[string]string{
		"board": "A title,A note,8", "heat": "chance,0.5", "panels": "Left,Right,n²,squares,level,Thu", "own line": "A week,smooth,Thu", "own pie": "Wed",
	} {
		for text := range strings.SplitSeq(texts, ",") {
			if !strings.Contains(first[name], ">"+text+"</text>") {
				t.Errorf("%s lacks the text %q", name, text)
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	withECharts(t)
	const text = `</text><script>"&'` + "\x01" + ` class="x" <style>😀</style>`
	chart := plot.Bars(text, []string{text}, []int{1}).Axes(text, text).Title(text).Note(text)
	var p Painter
	data, _, err := p.Illustrate(t.Context(), dataOf(plot.Animate(text, chart, chart)))
	if err != nil {
		t.Fatal(err)
	}
	svg := string(must(p.SVG(t.Context(), jsonOf(chart))))
	if strings.Contains(svg, "<script") || strings.Count(data["text/html"].(string), "<script") != 1 {
		t.Error("text became an element")
	}
}

// Chromium paints the same SVG. Text is left out, as its fonts are others.
func TestPaintedAsABrowserWould(t *testing.T) {
	page := testenv.NewPage(t)
	withECharts(t)
	var p Painter
	text := regexp.MustCompile(`<text.*?</text>`)
	for name, d := range samples() {
		svg := text.ReplaceAllString(string(must(p.SVG(t.Context(), jsonOf(d)))), "")
		ours := must(raster.Paint(t.Context(), svg, zoom))
		encoded := testenv.Eval[string](page, fmt.Sprintf(`(async () => {
			const image = Object.assign(new Image(), {src: "data:image/svg+xml;base64,%s"});
			await image.decode();
			const canvas = Object.assign(document.createElement("canvas"), {width: %d, height: %d});
			canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
			return canvas.toDataURL().split(",")[1];
		})()`, base64.StdEncoding.EncodeToString([]byte(svg)), ours.Rect.Dx(), ours.Rect.Dy()))
		theirs := must(png.Decode(bytes.NewReader(must(base64.StdEncoding.DecodeString(encoded)))))
		if inked, wrong := disagreement(ours, theirs); inked < 1000 || wrong*200 > inked {
			t.Errorf("%s: %d of %d inked pixels differ", name, wrong, inked)
		}
		if dir := os.Getenv("KNIGHTBOOK_SCREENSHOTS"); dir != "" {
			_ = os.WriteFile(filepath.Join(dir, name+".png"), must(p.PNG(t.Context(), jsonOf(d))), 0o666)
		}
	}
}

// disagreement counts the pixels that are not white, and those that differ by more than smoothing explains.
func disagreement(a, b image.Image) (inked, wrong int) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			r2, g2, b2, _ := b.At(x, y).RGBA()
			if min(r2, g2, b2) < 0xffff {
				inked++
			}
			if max(r1, r2)-min(r1, r2)+max(g1, g2)-min(g1, g2)+max(b1, b2)-min(b1, b2) > 3*0xffff/5 {
				wrong++
			}
		}
	}
	return inked, wrong
}

func TestASnippetGetsAPicture(t *testing.T) {
	withECharts(t)
	snippet := func(options ...charts.GlobalOpts) map[string]any {
		bar := charts.NewBar()
		bar.SetGlobalOptions(options...)
		s := bar.SetXAxis([]string{"corner", "edge"}).AddSeries("moves", []opts.BarData{{Value: 2}, {Value: 4}}).RenderSnippet()
		return map[string]any{"text/markdown": s.Element + s.Script}
	}
	plain := snippet(charts.WithTitleOpts(opts.Title{Title: "Moves by square"}))
	scripted := snippet(charts.WithTooltipOpts(opts.Tooltip{Formatter: opts.FuncOpts("function () { return 1 }")}))
	nb := notebookOf(plain, scripted)
	for range 2 {
		if warnings := must(new(Painter).Add(t.Context(), nb)); len(warnings) > 0 {
			t.Fatal(warnings)
		}
	}
	data := nb.Cells[0].Outputs[0].Data
	if markup, _ := data.Text("text/markdown"); strings.Count(markup, `<img alt="A chart. Moves by square. Key: moves."`) != 1 || data["image/png"] == nil {
		t.Errorf("the snippet is now %.300s", markup)
	}
	if !maps.Equal(Without(data), plain) || !maps.Equal(nb.Cells[1].Outputs[0].Data, notebook.Bundle(scripted)) {
		t.Error("more has changed than the first snippet's picture")
	}
}

func TestAReleasedNotebookGetsItsPictures(t *testing.T) {
	withECharts(t)
	nb := must(notebook.Read("../test/endtoend/pages/testdata/saved-0.1.0.ipynb"))
	if warnings := must(new(Painter).Add(t.Context(), nb)); len(warnings) > 0 {
		t.Error(warnings)
	}
	saved := string(must(notebook.Marshal(nb)))
	if n := strings.Count(saved, "<knight-figure"); n == 0 || strings.Count(saved, "<img alt=") != n || strings.Contains(saved, "from the top") {
		t.Errorf("of %d figures, %d have a picture, or the old advice is left", n, strings.Count(saved, "<img alt="))
	}
}

// BenchmarkLesson2 gives the lesson's saved figures their pictures.
func BenchmarkLesson2(b *testing.B) {
	withECharts(b)
	nb := must(notebook.Read("../../notebooks/02-random-walk.ipynb"))
	pictures := must(drawnPictures.Dir())
	b.Run("drawn", func(b *testing.B) {
		for b.Loop() {
			_ = os.RemoveAll(pictures)
			must(new(Painter).Add(b.Context(), nb.Clone()))
		}
	})
	b.Run("remembered", func(b *testing.B) {
		for b.Loop() {
			must(new(Painter).Add(b.Context(), nb.Clone()))
		}
	})
}
