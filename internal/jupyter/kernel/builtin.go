package kernel

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/run"
)

// builtIn is the engine that runs cells with package run.
type builtIn struct{ *run.Session }

func startBuiltIn(opts Options) (builtIn, error) {
	session, err := run.New(run.Options{Dir: opts.Dir, Root: opts.Root, Given: openedCells()})
	return builtIn{session}, err
}

// openedCells returns the cells that the notebook's file holds now, if Jupyter has said which file that is.
func openedCells() (sources []string) {
	path := os.Getenv("JPY_SESSION_NAME")
	if !filepath.IsAbs(path) {
		return nil
	}
	nb, err := notebook.Read(path)
	if err != nil {
		return nil // a console has no file
	}
	for _, c := range nb.Cells {
		if c.Type == notebook.Code {
			sources = append(sources, c.Source)
		}
	}
	return sources
}

func (b builtIn) execute(ctx context.Context, r request, count int, code string, out *figureSink) error {
	if strings.TrimSpace(code) == "" {
		return nil
	}
	return b.Adjust(ctx, count, code, r.inputs, out)
}

func (builtIn) forward(request) bool { return false }
