package plot_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/png"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

// download presses a figure's button, and returns the file that the browser is offered.
func download(p *testenv.Page, figure int, format string) (name string, content []byte) {
	file := testenv.Eval[struct {
		Name    string
		Content []byte
	}](p, fmt.Sprintf(`new Promise((done) => {
		const create = URL.createObjectURL;
		let blob;
		URL.createObjectURL = (made) => create(blob = made);
		HTMLAnchorElement.prototype.click = async function () {
			done({ name: this.download, content: new Uint8Array(await blob.arrayBuffer()).toBase64() });
		};
		document.querySelectorAll("knight-figure")[%d].querySelector("[aria-label$=%s]").click();
	})`, figure, format))
	return file.Name, file.Content
}

func TestCSV(t *testing.T) {
	counts, _ := simulate(t, knightlib.Walk{Turns: 3, Trials: 1000, Seed: 1})
	p := open(t,
		plot.Spread(counts).Caption("Where they stand: ../ all of them"),
		plot.Bars("=1+1", []string{"a,\"b\"\nc", "@x", " -1+2", "é"}, []float64{-1.5, math.NaN(), 2e-7, 3}),
		plot.Board(chessboard.Block(sq(2, 2))).Route([]square{sq(1, 1), sq(2, 3)}),
		plot.ECharts(barChart()),
		plot.Frontiers(show.Must(knightlib.Search{Board: knightlib.Rect(3, 3), From: sq(1, 1)}.Field())).At(1),
	)
	spread := [][]string{{"turn", "layer", "x", "y", "value", "count"}}
	for turn := range 4 {
		for s, n := range counts.Squares(turn) {
			spread = append(spread, []string{strconv.Itoa(turn), "share of walks", strconv.Itoa(s.X), strconv.Itoa(s.Y), fmt.Sprint(float64(n) / 1000), strconv.Itoa(n)})
		}
	}
	var names []string
	for i, want := range [][][]string{
		spread,
		{{"\ufeffseries", "x", "y"}, {"'=1+1", "a,\"b\"\nc", "-1.5"}, {"'=1+1", "'@x", ""}, {"'=1+1", "' -1+2", "2e-7"}, {"'=1+1", "é", "3"}},
		{{"layer", "x", "y", "value"}, {"blocked", "2", "2", ""}, {"route", "1", "1", "0"}, {"route", "2", "3", "1"}},
		{{"series", "name", "value"}, {"moves", "a", "2"}, {"moves", "b", "6"}},
		{{"layer", "x", "y", "value"}, {"moves", "1", "1", "0"}, {"moves", "2", "3", "1"}, {"moves", "3", "2", "1"}, {"knight", "1", "1", ""}},
	} {
		name, content := download(p, i, "CSV")
		got, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("figure %d: %v (-want +got):\n%s", i, err, diff)
		}
		names = append(names, name)
	}
	if !slices.Equal(names[:2], []string{"where-they-stand-all-of-them.csv", "figure.csv"}) {
		t.Errorf("the files are named %q", names)
	}
}

func TestEveryColumnOfAnOwnChartIsNamed(t *testing.T) {
	dots := charts.NewScatter().AddSeries("s", []opts.ScatterData{{Value: []int{1, 2, 30}}})
	candles := charts.NewKLine().SetXAxis([]string{"Mon"}).AddSeries("s", []opts.KlineData{{Value: []int{2, 3, 1, 4}}})
	radar := charts.NewRadar().AddSeries("s", []opts.RadarData{{Name: "knight", Value: []int{8, 3}}})
	radar.SetGlobalOptions(charts.WithRadarComponentOpts(opts.RadarComponent{Indicator: []*opts.Indicator{{Name: "moves"}, {Name: "worth"}}}))
	parallel := charts.NewParallel().AddSeries("s", []opts.ParallelData{{Value: []int{8, 3}}})
	parallel.SetGlobalOptions(charts.WithParallelAxisList([]opts.ParallelAxis{{Dim: 1, Name: "worth"}, {Dim: 0, Name: "moves"}}))
	flows := charts.NewSankey().AddSeries("s", []opts.SankeyNode{{Name: "a"}, {Name: "b"}}, []opts.SankeyLink{{Source: "a", Target: "b", Value: 2}})
	tree := charts.NewTreeMap().AddSeries("s", []opts.TreeMapNode{{Name: "all", Children: []opts.TreeMapNode{{Name: "a", Value: 2}}}})
	table := func(source any) plot.Custom {
		bars := charts.NewBar()
		bars.AddDataset(opts.Dataset{Source: source})
		return plot.ECharts(bars.AddSeries("s", nil))
	}
	cases := []struct {
		chart plot.Custom
		want  string
	}{
		{plot.ECharts(dots), "series,x,y,value s,1,2,30"},
		{plot.ECharts(candles), "series,name,open,close,lowest,highest s,Mon,2,3,1,4"},
		{plot.ECharts(radar), "series,name,moves,worth s,knight,8,3"},
		{plot.ECharts(parallel), "series,moves,worth s,8,3"},
		{plot.ECharts(flows), "series,name,source,target,value s,a,,, s,b,,, s,,a,b,2"},
		{plot.ECharts(tree), "series,name,value s,all, s,a,2"},
		{table([][]any{{"piece", "moves", "worth"}, {"knight", 8, 3}}), "piece,moves,worth knight,8,3"},
		{table([]map[string]any{{"moves": 8, "piece": "knight"}}), "moves,piece 8,knight"},
		{table(map[string][]int{"moves": {8, 2}, "worth": {3, 1}}), "moves,worth 8,3 2,1"},
	}
	var figures []show.Drawing
	for _, c := range cases {
		figures = append(figures, c.chart)
	}
	p := open(t, figures...)
	for i, c := range cases {
		if _, content := download(p, i, "CSV"); strings.Join(strings.Fields(string(content)), " ") != c.want {
			t.Errorf("got\n%s\nwant %s", content, c.want)
		}
	}
}

func TestPictureHoldsTheDrawing(t *testing.T) {
	p := open(t, plot.Board(knightlib.Rect(2, 2)).Mark("", sq(1, 1)), plot.Bars("exact", []int{1}, []int{1}), plot.ECharts(barChart()))
	for i, colour := range []string{"f5b43c", "dd7e33", "0072b2"} { // the bar is orange at 80% over white
		name, content := download(p, i, "PNG")
		picture, err := png.Decode(bytes.NewReader(content))
		if err != nil || !strings.HasSuffix(name, ".png") {
			t.Fatalf("figure %d: %s: %v", i, name, err)
		}
		var want [3]int
		if _, err := fmt.Sscanf(colour, "%2x%2x%2x", &want[0], &want[1], &want[2]); err != nil {
			t.Fatal(err)
		}
		near := func(channel uint32, want int) bool { return math.Abs(float64(int(channel>>8)-want)) <= 2 }
		pixels := 0
		for y := range picture.Bounds().Dy() {
			for x := range picture.Bounds().Dx() {
				if r, g, b, _ := picture.At(x, y).RGBA(); near(r, want[0]) && near(g, want[1]) && near(b, want[2]) {
					pixels++
				}
			}
		}
		if pixels < 20_000 {
			t.Errorf("figure %d: only %d pixels have the colour %s", i, pixels, colour)
		}
	}
}
