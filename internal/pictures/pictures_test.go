package pictures

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/assets/bundle"
	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/pictures/raster"
	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

func TestBundleIsCurrent(t *testing.T) {
	if err := bundle.CheckCurrent("../../knightlib/plot/browser/still.js", "drawing.min.js"); err != nil {
		t.Error(err)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// emptyCache gives the test a cache with nothing in it, and nowhere to fetch from.
func emptyCache(t testing.TB) {
	t.Setenv("KNIGHTBOOK_CACHE", t.TempDir())
	t.Setenv("KNIGHTBOOK_ASSETS", t.TempDir())
}

// withECharts gives the test a cache that holds no pictures.
func withECharts(t testing.TB) {
	if testing.Short() {
		t.Skip("slow: skipped with -short")
	}
	testenv.Assets(t)
	mirror := filepath.Dir(must(pin.ECharts.Dir()))
	emptyCache(t)
	t.Setenv("KNIGHTBOOK_ASSETS", mirror)
}

func dataOf(d show.Drawing) map[string]any {
	return map[string]any{"text/html": must(d.HTML()), "text/plain": d.String()}
}

func jsonOf(d show.Drawing) string { return Figures(dataOf(d))[0].JSON }

func notebookOf(outputs ...map[string]any) *notebook.Notebook {
	nb := &notebook.Notebook{Path: "a.ipynb"}
	for _, data := range outputs {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Count: 1, Outputs: []notebook.Output{{Type: notebook.Display, Data: data}}})
	}
	return nb
}

// marked is a chessboard whose first n squares of the bottom row are marked.
func marked(n int) plot.Diagram {
	squares := plot.Each(plot.Range(1, n), func(x int) knightlib.Square { return knightlib.Square{X: x, Y: 1} })
	return plot.Board(knightlib.Rect(8, 8)).Mark("", squares...)
}

// squaresMarked measures the area that has the first mark's colour, in squares of 56 pixels.
func squaresMarked(picture image.Image, zoom float64) int {
	area := 0.0
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.RGBAModel.Convert(picture.At(x, y)) == (color.RGBA{0xf5, 0xb4, 0x3c, 255}) {
				area += 1 / (56 * 56 * zoom * zoom)
			}
		}
	}
	return int(area + 0.5)
}

var threeSteps = plot.Animate("Turn", marked(1), marked(2), marked(3))

func TestThePictureShowsTheStartingStep(t *testing.T) {
	emptyCache(t) // a board needs no ECharts
	for step := range 3 {
		data, metadata, err := new(Painter).Illustrate(t.Context(), dataOf(threeSteps.StartAt(step)))
		if err != nil {
			t.Fatal(err)
		}
		encoded := data["image/png"].(string)
		picture := must(png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded))))
		if got := squaresMarked(picture, zoom); got != step+1 {
			t.Errorf("at turn %d, %d squares are marked", step, got)
		}
		properties := metadata["image/png"].(map[string]any)
		alt := properties["alt"].(string)
		if !strings.HasSuffix(alt, "Shown at Turn "+"012"[step:step+1]+".") || properties["width"] != picture.Bounds().Dx()/zoom {
			t.Errorf("the metadata are %v", properties)
		}
		if markup := data["text/html"].(string); !strings.Contains(markup, encoded) || !strings.Contains(markup, `alt="`+alt+`"`) {
			t.Error("the HTML lacks the picture or its description")
		}
	}
}

func TestAddingTwiceChangesNothing(t *testing.T) {
	emptyCache(t)
	original := dataOf(marked(1).Caption("a </p> b"))
	two := map[string]any{"text/html": must(marked(2).HTML()) + "<p>between</p>" + must(marked(3).HTML())}
	nb := notebookOf(original, two, map[string]any{"text/html": "<p>no figure</p>"})
	must(new(Painter).Add(t.Context(), nb))
	once := nb.Clone()
	must(new(Painter).Add(t.Context(), nb))
	if diff := cmp.Diff(once, nb); diff != "" {
		t.Errorf("the notebook changed:\n%.500s", diff)
	}
	ForPages(nb)
	for i, want := range []int{1, 2, 0} {
		markup, _ := nb.Cells[i].Outputs[0].Data.Text("text/html")
		if strings.Count(markup, "<img") != want || strings.Count(markup, pageHint) != want || strings.Contains(markup, "Setup") {
			t.Errorf("output %d should have %d pictures, and no advice about cells", i, want)
		}
	}
	before, after := Figures(original)[0], Figures(nb.Cells[0].Outputs[0].Data)[0]
	if len(original) != 2 || before.JSON != after.JSON || before.Caption != after.Caption {
		t.Error("the figure itself was changed")
	}
}

func TestARememberedPictureIsNotDrawn(t *testing.T) {
	emptyCache(t)
	data, json := dataOf(marked(2)), jsonOf(marked(2))
	var first, second Painter
	if _, _, ok := first.Remembered(data); ok {
		t.Fatal("an empty cache remembers the picture")
	}
	drawn, _, _ := first.Illustrate(t.Context(), data)
	recalled, _, _ := second.Remembered(data)
	file := must(second.PNG(t.Context(), json))
	if !cmp.Equal(drawn, recalled) || second.boards.vm != nil {
		t.Error("the picture was not taken from the cache as it was drawn")
	}

	flipped := bytes.Clone(file)
	flipped[len(file)/2]++
	for _, damaged := range [][]byte{nil, file[:len(file)/2], file[:len(file)-chunkOverhead], flipped} {
		if err := os.WriteFile(filepath.Join(must(drawnPictures.Dir()), string(cacheKey(json))), damaged, 0o666); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(must(second.PNG(t.Context(), json)), file) {
			t.Errorf("a damaged file of %d bytes was believed", len(damaged))
		}
	}
}

func TestEChartsIsLoadedAheadOnlyForNewFigures(t *testing.T) {
	emptyCache(t)
	saved := notebookOf(dataOf(marked(1)))
	saved.Cells[0].Source = "show.Figure(a)"
	unrun := func(source string) *notebook.Notebook {
		return &notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Code, Source: source}}}
	}
	if !likelyToDraw(saved) || likelyToDraw(unrun("show.Figure(plot.Setup())")) {
		t.Error("with an empty cache, only a notebook with a figure has something to draw")
	}
	must(new(Painter).Add(t.Context(), saved))
	saved.Cells[0].Source += " // edited"
	if likelyToDraw(saved) || likelyToDraw(unrun("show.Figure(a)")) || !likelyToDraw(unrun("show.Figure(b)")) {
		t.Error("after a build, only a figure that is neither saved nor seen has something to draw")
	}
}

func FuzzDecodePicture(f *testing.F) {
	f.Add(must(encodePicture(image.NewGray(image.Rect(0, 0, 2, 2)), "words")).png)
	f.Fuzz(func(t *testing.T, file []byte) {
		if pic, ok := decodePicture(file); ok && !bytes.Contains(file, []byte(pic.description)) {
			t.Errorf("the description %q is not in the file", pic.description)
		}
	})
}

func TestWhatCannotBeDrawnIsKept(t *testing.T) {
	emptyCache(t)
	line := plot.Line("a", []int{1, 2}, []int{3, 4})
	later := map[string]any{"text/html": `<knight-figure><figure><p></p></figure><script type="application/json">{"version":99}</script></knight-figure>`}
	nb := notebookOf(dataOf(line), dataOf(line.Title("again")), later, dataOf(marked(1)))
	before := nb.Clone()
	warnings := must(new(Painter).Add(t.Context(), nb))
	if len(warnings) != 2 || !strings.Contains(warnings[0], "a.ipynb: cell 1: a figure gets no still picture: cannot get the browser library") ||
		!strings.Contains(warnings[1], "cell 3") || !strings.Contains(warnings[1], "format 99") {
		t.Errorf("the warnings are %q", warnings)
	}
	if !cmp.Equal(before.Cells[:3], nb.Cells[:3]) || nb.Cells[3].Outputs[0].Data["image/png"] == nil {
		t.Error("only the board should have changed")
	}
}

func TestCancelling(t *testing.T) {
	emptyCache(t)
	var p Painter
	must(p.SVG(t.Context(), jsonOf(marked(1))))
	ctx, cancel := context.WithCancel(t.Context())
	if err := p.boards.vm.Set("cancel", cancel); err != nil {
		t.Fatal(err)
	}
	must(p.boards.vm.RunString(`exported = { parseFigure() { cancel(); for (;;); } }`))
	if _, err := p.Add(ctx, notebookOf(dataOf(marked(2)))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := p.PNG(t.Context(), jsonOf(marked(2))); err != nil {
		t.Errorf("afterwards: %v", err)
	}
}

func TestAGIFPlaysEveryStep(t *testing.T) {
	emptyCache(t)
	var p Painter
	shrinking := plot.Animate("Turn", marked(3), marked(1), marked(2))
	film := must(gif.DecodeAll(bytes.NewReader(must(p.GIF(t.Context(), jsonOf(shrinking))))))
	if len(film.Image) != 3 || film.LoopCount != 0 || film.Delay[2] <= film.Delay[1] {
		t.Fatalf("%d frames, loop count %d, delays %v", len(film.Image), film.LoopCount, film.Delay)
	}
	screen := image.NewRGBA(film.Image[0].Rect)
	for step, squares := range []int{3, 1, 2} {
		draw.Draw(screen, screen.Rect, film.Image[step], image.Point{}, draw.Over)
		svg := string(must(p.SVG(t.Context(), jsonOf(shrinking.StartAt(step)))))
		if got := squaresMarked(screen, gifZoom); got != squares || !strings.Contains(svg, ">Turn "+"012"[step:step+1]+"<") {
			t.Errorf("frame %d has %d squares marked, or does not say its turn", step, got)
		}
		if !bytes.Equal(screen.Pix, must(raster.Paint(t.Context(), svg, gifZoom)).Pix) {
			t.Errorf("frame %d is not the picture of its step", step)
		}
	}
}
