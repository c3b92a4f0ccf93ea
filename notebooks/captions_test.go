package notebooks_test

import (
	"regexp"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/figure"
)

var (
	namesASide  = regexp.MustCompile(`(?i)\b(on|at) the (left|right)\b|\b(left|right)(-hand|most)? (panel|picture|chart|board|figure|map)|side by side`)
	asksToBegin = regexp.MustCompile(`(?i)step through|from left to right|from the (start|beginning)`)
)

// Panels stack on a phone, and a slider may open at any step. Play needs no rule: it begins at the first.
func TestWordsAboutAFigureHoldAsItOpens(t *testing.T) {
	front, err := notebook.Read("front/index.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	for _, nb := range append(readLessons(t), front) {
		figures := 0
		for i, cell := range nb.Cells {
			words := cell.Source // with the caption
			for _, near := range nb.Cells[max(i-1, 0):min(i+2, len(nb.Cells))] {
				if near.Type == notebook.Markdown {
					words += "\n" + near.Source
				}
			}
			for _, output := range cell.Outputs {
				markup, _ := output.Data.Text("text/html")
				for _, element := range figure.Find(markup) {
					doc, err := figure.Decode([]byte(element.JSON))
					if err != nil {
						t.Fatal(err)
					}
					figures++
					if found := namesASide.FindString(words); found != "" && len(doc.Panels) > 1 {
						t.Errorf("%s, figure %d: %q is said of panels that stack", nb.Path, figures, found)
					}
					if found := asksToBegin.FindString(words); found != "" && doc.Slider != nil && doc.Slider.Start > 0 {
						t.Errorf("%s, figure %d: %q is said of a slider that opens later", nb.Path, figures, found)
					}
				}
			}
		}
		if figures == 0 {
			t.Errorf("%s has no saved figure", nb.Path)
		}
	}
}
