package preview

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/knightbook/internal/test/testenv"
)

func TestKindsOfChange(t *testing.T) {
	dir := t.TempDir()
	w := newWatcher([]string{dir})
	// Each file holds its name, so a second save changes nothing in it.
	for _, c := range []struct {
		saves []string
		want  change
	}{
		{[]string{"a.go"}, dependency},
		{[]string{"a.go", "notes.md"}, notebooks},
		{[]string{"a.go", "notes.md", "notes.txt", ".~n.ipynb", "p.PNG"}, picture},
	} {
		for _, name := range c.saves {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(name), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got := w.wait(t.Context(), mentions{}.poll); got != c.want {
			t.Errorf("%v: change %d, want %d", c.saves, got, c.want)
		}
	}
}

func TestSavingANotebook(t *testing.T) {
	dir := t.TempDir()
	w := newWatcher([]string{dir})
	if err := os.WriteFile(filepath.Join(dir, "n.ipynb"), []byte("{}"), 0o644); err != nil {
		t.Fatal(err)
	}
	if got := w.wait(t.Context(), mentions{}.poll); got != notebooks {
		t.Errorf("change %d, want %d", got, notebooks)
	}
}

// The times are set by hand, so that the test does not depend on the clock's steps.
func TestWhoWroteAFile(t *testing.T) {
	dir := t.TempDir()
	data, result := filepath.Join(dir, "data.csv"), filepath.Join(dir, "result.csv")
	clock := time.Now()
	tick := func() time.Time { clock = clock.Add(time.Minute); return clock }
	write := func(path string) {
		if os.WriteFile(path, nil, 0o644) != nil || os.Chtimes(path, clock, tick()) != nil {
			t.Fatal("cannot write", path)
		}
	}
	p := mentions{}
	build := func(written ...string) {
		start := tick()
		for _, path := range written {
			write(path)
		}
		p.follow([]string{data, result}, nil, nil, start)
	}
	want := func(what string, c change) {
		t.Helper()
		if got := p.poll(); got != c {
			t.Errorf("%s: change %d, want %d", what, got, c)
		}
	}
	write(data)
	build(result)
	want("a cell wrote a file", nothing)
	build(result)
	want("it did so again", nothing)
	build(result, data)
	want("the author saved during a build", dependency)
	build(result, data)
	want("it was a cell after all", nothing)
	write(data)
	want("the author saved", dependency)
	want("nothing happened since", nothing)
}

func TestLinksAndModules(t *testing.T) {
	t.Setenv("GOWORK", "")
	root := t.TempDir()
	write := func(name, text string) { testenv.WriteTree(t, root, map[string][]byte{name: []byte(text)}) }
	write("module/go.mod", "module m\n")
	write("module/docs/n.ipynb", "{}")
	write("elsewhere/linked.ipynb", "{}")
	write("other/other.go", "package other")
	w := newWatcher([]string{filepath.Join(root, "module", "docs")})
	want := func(what string, c change) {
		t.Helper()
		ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
		defer cancel()
		if got := w.wait(ctx, mentions{}.poll); got != c {
			t.Fatalf("%s: change %d, want %d", what, got, c)
		}
	}
	testenv.Must(t, os.Symlink(filepath.Join(root, "elsewhere"), filepath.Join(root, "module", "docs", "link")))
	want("a new link to a folder", notebooks)
	write("elsewhere/linked.ipynb", "{ }")
	want("a notebook behind the link", notebooks)
	write("module/new/deep/lib.go", "package deep")
	want("a new package of the module", dependency)
	write("module/go.mod", "module m\nreplace o => ../other\n")
	want("go.mod", dependency)
	write("other/other.go", "package other // edited")
	want("a folder that go.mod names", dependency)
	testenv.Must(t, os.Remove(filepath.Join(root, "module", "docs", "n.ipynb")))
	want("a notebook that is gone", notebooks)
}
