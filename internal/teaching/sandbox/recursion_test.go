package sandbox

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"example.com/knightbook/internal/cell"
)

func TestRecursion(t *testing.T) {
	const deep = "../../cell/wasm/testdata/deep"
	p, _ := compile(t, deep)
	run := func(args ...string) Result {
		r, err := p.Run(t.Context(), Limits{Steps: 2e10, Memory: 2 << 30, Output: 100_000}, Files{}, args...)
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
	for name, limit := range map[string]string{"endless": "0", "bare": "1000000"} {
		r := run(limit, name)
		asked := cell.AskAboutRecursion(r.Stderr, func(place string) bool { return strings.Contains(place, "deep/main.go") })
		if !errors.Is(r.Stopped, ErrStack) || asked != "does "+name+" call itself without end?" {
			t.Errorf("%s: stopped by %v, with the question %q", name, r.Stopped, asked)
		}
	}
}
