package panics

import "testing"

func TestPlace(t *testing.T) {
	for want, got := range map[string]string{
		" in everHome, on line 3 of its cell":  place("everHome-range1", "/notebook/cell-7.go", 3),
		" in queue.pop, on line 3 of its cell": place("(*queue).pop.func2", "/notebook/cell-7.go", 3),
		" on line 3 of this cell":              place("main_cell7.func1", "/notebook/cell-7.go", 3),
		" in everHome":                         place("everHome", "/tmp/gonb_1/main.go", 88),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
