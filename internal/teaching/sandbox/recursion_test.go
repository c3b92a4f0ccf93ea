package sandbox

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"example.com/knightbook/internal/cell"
)

const deep = "../../cell/wasm/testdata/deep"

func TestRecursion(t *testing.T) {
	p, _ := compile(t, deep)
	limits := Limits{Steps: 2e10, Memory: 1 << 30, Output: 100_000}
	run := func(args ...string) Result {
		r, err := p.Run(t.Context(), limits, Files{}, args...)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}

	native, err := exec.Command("go", "run", deep, "50000").CombinedOutput()
	first, second := run("50000"), run("50000")
	if err != nil || first.Stderr != string(native) || first.Steps != second.Steps {
		t.Errorf("in the sandbox: %+v\nand again: %+v\noutside it: %s%v", first, second, native, err)
	}
	if r := run("500000", "crowd"); r.Stopped != nil || r.Status != 0 {
		t.Errorf("ten deep goroutines: %+v", r)
	}

	limits.Steps, limits.Memory = 3e8, 576<<20 // neither is enough for a stack that doubles all the way
	for _, name := range []string{"endless", "bare"} {
		r := run("0", name)
		asked, _ := cell.AskAboutRecursion(r.Stderr, func(place string) bool { return strings.Contains(place, "deep/main.go") })
		if !errors.Is(r.Stopped, ErrStack) || asked != "does "+name+" call itself without end?" {
			t.Errorf("%s: stopped by %v, with the question %q", name, r.Stopped, asked)
		}
	}
}

func BenchmarkEndlessRecursion(b *testing.B) {
	p, _ := compile(b, deep)
	for b.Loop() {
		r, err := p.Run(b.Context(), Limits{Steps: 2e10, Memory: 2 << 30, Output: 100_000}, Files{}, "0", "endless")
		if err != nil || !errors.Is(r.Stopped, ErrStack) {
			b.Fatal(r.Stopped, err)
		}
	}
}
