package engine

import (
	"strings"
	"testing"
)

func TestTooWideASpreadShowsItsLastTurn(t *testing.T) {
	if testing.Short() {
		t.Skip("counts walks on millions of squares")
	}
	s, err := Parse("walks?leaper=5,6&turns=60&trials=1e15&method=split")
	if err != nil {
		t.Fatal(err)
	}
	a, err := s.Answer(nil)
	if err != nil || len(a.Figures) != 2 {
		t.Fatalf("got %d figures and the error %v", len(a.Figures), err)
	}
	if strings.Contains(a.Figures[0], "slider") || !strings.HasSuffix(a.Cell, ".At(walk.Turns))") {
		t.Errorf("the figure has a slider, or the cell asks for one:\n%s", a.Cell)
	}
}
