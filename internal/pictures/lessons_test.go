package pictures

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/knightbook/internal/notebook"
)

// "knightbook new" writes these notebooks as they are saved, and GitHub shows them so.
func TestTheCourseIsSavedWithItsPictures(t *testing.T) {
	const root, maxSize = "../../", 1_000_000
	paths := slices.Concat(must(filepath.Glob(root+"notebooks/*.ipynb")), must(filepath.Glob(root+"internal/course/extras/notebooks/*.ipynb")))
	figures := 0
	for _, path := range paths {
		if size := must(os.Stat(path)).Size(); size > maxSize {
			t.Errorf("%s has %d bytes, over the limit of %d", path, size, maxSize)
		}
		bare := 0
		for _, c := range must(notebook.Read(path)).Cells {
			for _, o := range c.Outputs {
				if figures += len(Figures(o.Data)); IsFigure(o.Data) && o.Data[pngMIME] == nil {
					bare++
				}
			}
		}
		if bare > 0 {
			t.Errorf("%s has %d figures without a picture: save it with check --update", path, bare)
		}
	}
	if figures == 0 {
		t.Error("no figures were found")
	}
}
