package reports

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/testenv"
)

func TestPageCarriesOnlyWhatItUses(t *testing.T) {
	testenv.Assets(t)
	options := Options{FigureScript: func(echarts []byte) string { return fmt.Sprintf("define(%t)", len(echarts) > 1e6) }}
	files := render(t, options, siteOf(
		pageOf("plain", prose("About `<knight-figure>` and $5.")),
		pageOf("formula", prose("$x$")),
		pageOf("charts", code("", displayed("text/html", chart), displayed("text/html", chart))),
	))
	for text, want := range map[string][3]int{
		"@font-face":                 {0, 2, 0}, // upright and italic
		"Khan Academy":               {0, 1, 0},
		"define(true)":               {0, 0, 1},
		"Apache ECharts\nCopyright":  {0, 0, 1},
		"Mike Bostock\nAll rights r": {0, 0, 1},
	} {
		for i, n := range want {
			if got := bytes.Count(files[i].HTML, []byte(text)); got != n {
				t.Errorf("%s has %q %d times, want %d", files[i].Name, text, got, n)
			}
		}
	}
}

func TestFigureScriptIsMadeOnce(t *testing.T) {
	testenv.Assets(t)
	made := 0
	page := pageOf("a", code("", displayed("text/html", chart)))
	files := render(t, Options{FigureScript: func([]byte) string { made++; return "define()" }}, siteOf(page, page))
	if made != 1 || !bytes.Contains(files[1].HTML, []byte("define()")) {
		t.Errorf("the script was made %d times, or the second page lacks it", made)
	}
}

func TestLibrariesAreNeededOnlyWhenUsed(t *testing.T) {
	t.Setenv("KNIGHTBOOK_CACHE", t.TempDir())
	t.Setenv("KNIGHTBOOK_ASSETS", t.TempDir())
	renderWith(t, New(Options{}), siteOf(pageOf("plain", prose("Text"))))
	_, err := New(Options{}).Render(t.Context(), siteOf(pageOf("formula", prose("$x$"))))
	if err == nil || !strings.Contains(err.Error(), "formula.ipynb: cannot get the browser library katex") {
		t.Errorf("without KaTeX: %v", err)
	}
}
