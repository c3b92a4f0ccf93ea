package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/toolchain"
)

// A binary is an executable that runs one or more cells.
type binary struct {
	path     string
	lastCell int
}

func (s *Session) newBinary(lastCell int) binary {
	s.builds++
	return binary{filepath.Join(s.procs.Dir(), fmt.Sprint("build", s.builds), "notebook"), lastCell}
}

// release removes the executable once its last cell has run.
func (b binary) release(serial int) {
	if serial == b.lastCell {
		os.RemoveAll(filepath.Dir(b.path))
	}
}

// build returns an executable for the running cell. Only a build of the cell
// alone ever reports an error, so errors do not depend on which cells share one.
func (e *execution) build(ctx context.Context, program *cell.Build) (binary, error) {
	if b, ok := e.planned(ctx, program); ok {
		e.last = program
		return b, nil
	}
	e.last = nil
	if doubtful := program.Doubtful(); doubtful != nil {
		e.learnNames(ctx, doubtful)
		program.ChooseImports()
	}

	b := e.newBinary(e.cell.Serial)
	inCache := func(name string, symbols []string) string { return e.work.FindInCache(ctx, name, symbols) }
	var fetched []string
	for {
		err := e.native().Build(ctx, toolchain.Program{Source: program.Source(), Output: b.path, Flags: e.goflags, Test: e.cell.Dialect.Test})
		failure, ok := errors.AsType[*toolchain.Error](err)
		if !ok {
			return b, err
		}
		missing := slices.DeleteFunc(e.work.Missing(failure), func(path string) bool { return slices.Contains(fetched, path) })
		switch {
		case program.DropUnused(failure.Text):
		case len(missing) > 0:
			if err := e.fetchImports(ctx, program, missing); err != nil {
				return b, err
			}
			fetched = append(fetched, missing...)
		case !e.autoget || !program.Search(inCache):
			return b, err
		}
	}
}

// learnNames looks up what the packages call themselves, fetching them if it may.
func (e *execution) learnNames(ctx context.Context, paths []string) {
	for _, path := range paths {
		// An import that cannot be fetched is no error as long as it is unused.
		if !e.work.LearnName(ctx, e.env, path) && e.autoget && e.work.CanFetch(path) && e.fetch(ctx, []string{path}) == nil {
			e.work.LearnName(ctx, e.env, path)
		}
	}
}

// fetchImports fetches the missing packages, or says at the first one's
// import line why it cannot.
func (e *execution) fetchImports(ctx context.Context, program *cell.Build, missing []string) error {
	if !e.autoget {
		text := fmt.Sprintf("package %s is not installed, and %%noautoget is in force", missing[0])
		return program.ImportError(missing[0], text, "run %autoget, or !*go get "+missing[0])
	}
	err := e.fetch(ctx, missing)
	if failure, ok := errors.AsType[*toolchain.Error](err); ok {
		return program.ImportError(missing[0], fmt.Sprintf("cannot fetch %s\n%s", strings.Join(missing, ", "), failure.Text), "")
	}
	return err
}

// fetch downloads packages, under a note that is never recorded.
func (e *execution) fetch(ctx context.Context, paths []string) error {
	id := fmt.Sprintf("%s-fetch-%d", filepath.Base(e.procs.Dir()), e.cell.Serial)
	note := func(text string) {
		e.out.show(Display{ID: id, Data: notebook.Bundle{"text/plain": text, display.ProgressMIME: text}})
	}
	note("Fetching " + strings.Join(paths, ", ") + " …")
	defer note("")
	return e.work.Fetch(ctx, e.env, paths)
}
