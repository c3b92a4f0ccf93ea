package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/knightbook/internal/cell/wasm"
)

// compile builds a package for the sandbox, and also returns the path of its WebAssembly.
func compile(t testing.TB, pkg string) (*Program, string) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	path := filepath.Join(t.TempDir(), "program.wasm")
	build := exec.Command("go", "build", "-o", path, pkg)
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	linked, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := Compile(t.Context(), linked, "main.")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p, path
}

func TestSandbox(t *testing.T) {
	p, path := compile(t, "./testdata/program")
	limits := Limits{Steps: 1e8, Memory: 512 << 20, Output: 100_000}
	run := func(args ...string) Result {
		r, err := p.Run(t.Context(), limits, Files{}, args...)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}

	native, err := exec.Command("go", "run", "./testdata/program", "work").CombinedOutput()
	if r := run("work"); err != nil || r.Stderr != string(native) || r.Stopped != nil {
		t.Errorf("in the sandbox: %+v\noutside it: %s%v", r, native, err)
	}
	if first, second := run("chance"), run("chance"); first.Stderr == "" || first.Stderr != second.Stderr || first.Steps != second.Steps {
		t.Errorf("two runs differ:\n%+v\n%+v", first, second)
	}
	if r := run("outside", path); r.Stderr != "true true []" {
		t.Errorf("the program saw something of the machine: %+v", r)
	}
	if r := run("exit"); r.Status != 7 || r.Stopped != nil {
		t.Errorf("got %+v", r)
	}
	for what, want := range map[string]error{
		"loop": ErrSteps, "calls": ErrSteps, "copies": ErrSteps, "sleep": ErrSteps, "memory": ErrMemory, "output": ErrOutput,
	} {
		if r := run(what); !errors.Is(r.Stopped, want) {
			t.Errorf("%s: stopped by %v, want %v", what, r.Stopped, want)
		}
	}
	if r, err := p.Run(t.Context(), Limits{Steps: 1e8, Memory: 1 << 16}, Files{}, "exit"); err != nil || !errors.Is(r.Stopped, ErrMemory) {
		t.Errorf("with less memory than the program starts with: %+v, %v", r, err)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := p.Run(ctx, Limits{Steps: 1 << 62, Memory: limits.Memory}, Files{}, "loop"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an interrupted loop gave %v", err)
	}
}

func FuzzMeter(f *testing.F) {
	f.Add([]byte("\x02\x11\x01\x01w\x0bsched_yield\x00\x00\x06\x01\x00\x07\x01\x00" +
		"\x0a\x17\x01\x15\x00\x03\x40\x02\x40\x20\x00\x0e\x01\x00\x00\x0b\x41\x00\x21\x00\x0c\x00\x0b\x00\x0b"))
	f.Fuzz(func(t *testing.T, sections []byte) {
		module := append([]byte("\x00asm\x01\x00\x00\x00"), sections...)
		if _, err := meter(module); err != nil && !errors.Is(err, wasm.ErrNotGo) {
			t.Error(err)
		}
	})
}
