package plot_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/knightbook/internal/pictures"
	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/test/testenv"
)

// The views must keep to what still-surface.js offers in place of a page.
func TestEveryKindHasAStillPicture(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: skipped with -short")
	}
	testenv.Assets(t)
	var painter pictures.Painter
	for i, d := range slices.Concat(statistics(), boards(t), ownCharts(), extremes()) {
		picture, err := painter.PNG(t.Context(), figure.Find(htmlOf(t, d))[0].JSON)
		if err != nil {
			t.Errorf("%v: %v", d, err)
		} else if dir := os.Getenv("KNIGHTBOOK_SCREENSHOTS"); dir != "" {
			_ = os.WriteFile(filepath.Join(dir, fmt.Sprintf("gallery-still-%02d.png", i)), picture, 0o666)
		}
	}
}
