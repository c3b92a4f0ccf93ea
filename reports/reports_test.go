package reports

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/test/testenv"
)

func TestSameBytes(t *testing.T) {
	testenv.Assets(t)
	var site Site
	paths, _ := filepath.Glob("testdata/*.txtar")
	for i, path := range paths {
		_, page, _ := loadCase(t, path)
		page.Name = fmt.Sprint(i)
		site.Pages = append(site.Pages, page)
	}
	before := site.Pages[0].Notebook.Clone()
	want := renderWith(t, New(Options{}), site)

	// Neither what a renderer remembers nor a concurrent call may show.
	used, done := New(Options{}), make(chan bool)
	go func() {
		for i := range site.Pages {
			used.Prepare(t.Context(), site.Pages[len(site.Pages)-1-i].Notebook)
		}
		close(done)
	}()
	for range 2 {
		got, err := used.Render(t.Context(), site)
		if err != nil || !cmp.Equal(got, want, cmp.Comparer(bytes.Equal)) {
			t.Errorf("another rendering differs (error: %v)", err)
		}
	}
	<-done
	if diff := cmp.Diff(before, site.Pages[0].Notebook); diff != "" {
		t.Errorf("the notebook was changed:\n%s", diff)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(Options{}).Render(ctx, siteOf(pageOf("a", prose("Text")))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}
