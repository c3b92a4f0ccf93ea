package publish

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/toolchain"
)

// mayRun reports why the notebooks cannot be run, before any of them is. Advice
// is added to the refusal of another language.
func mayRun(notebooks []*notebook.Notebook, advice string) error {
	for _, nb := range notebooks {
		if !nb.IsGo() {
			return refuse("%s: the notebook is in %s, and only Go can be run; %s", nb.Path, nb.Language(), advice)
		}
	}
	for _, nb := range notebooks {
		if len(runCells(nb)) > 0 && !hasGo() {
			return toolchain.ErrNoGo
		}
	}
	return nil
}

func hasGo() bool {
	_, err := toolchain.Find()
	return err == nil
}

// runKeys returns for each notebook a text that covers all that decides what running
// it gives. That includes the code of those that run before it, whose files it may read.
func (p *plan) runKeys() []string {
	keys, files := make([]string, len(p.notebooks)), ""
	if p.student != nil {
		files = p.student.Key()
	}
	earlier := sha256.New()
	for i, nb := range p.notebooks {
		h := earlier
		if independent(nb) {
			h = sha256.New()
		}
		for _, c := range runCells(nb) {
			if c.Type == notebook.Code {
				fmt.Fprintf(h, "%q %q %t\n", nb.Path, c.Source, c.HasTag("raises-exception"))
				continue
			}
			for _, span := range expressions(c) {
				fmt.Fprintf(h, "%q ", span.Expr)
			}
			fmt.Fprintln(h)
		}
		keys[i] = fmt.Sprintf("%s %s %x", nb.Path, files, h.Sum(nil))
	}
	return keys
}

// independent reports whether a notebook shares no files with others, which is
// what a lesson number promises.
func independent(nb *notebook.Notebook) bool { return nb.IsLesson() }

// runCells returns the cells that a run gives new outputs or new values.
func runCells(nb *notebook.Notebook) []*notebook.Cell {
	var cells []*notebook.Cell
	for i := range nb.Cells {
		if c := &nb.Cells[i]; c.Type == notebook.Code && !c.HasTag("skip-execution") || len(expressions(c)) > 0 {
			cells = append(cells, c)
		}
	}
	return cells
}

// takeResults gives nb the outputs and values of a notebook with the same code.
func takeResults(nb, ran *notebook.Notebook) {
	_ = keepValues(nb, nil) // with no values it cannot fail
	results := runCells(ran)
	for n, c := range runCells(nb) {
		c.Outputs, c.Count = results[n].Outputs, results[n].Count
		c.SetValues(results[n].Values())
	}
}

// An outcome is what a builder keeps of a notebook's run.
type outcome struct {
	ran      *notebook.Notebook
	warnings []cell.Place // by the cells of ran
}

// warningsIn returns the warnings by the cells of nb, which has the same code, but may have other prose.
func (o outcome) warningsIn(nb *notebook.Notebook) []cell.Place {
	warnings := slices.Clone(o.warnings)
	for i, w := range warnings {
		warnings[i].Cell = 0
		for n, c := range runCells(o.ran) {
			if numberOf(o.ran, c) == w.Cell {
				warnings[i].Cell = numberOf(nb, runCells(nb)[n])
			}
		}
	}
	return warnings
}

// numberOf returns the number of one of a notebook's cells, counted from 1.
func numberOf(nb *notebook.Notebook, c *notebook.Cell) int {
	for i := range nb.Cells {
		if &nb.Cells[i] == c {
			return i + 1
		}
	}
	return 0
}

// Folder returns the folder that a notebook runs in, with links resolved, so that
// its Go module is found. A link to a notebook runs where the link lies, unless
// only its target lies in a module.
func Folder(path string) string {
	here, there := disk.Canonical(filepath.Dir(path)), filepath.Dir(disk.Canonical(path))
	if here != there && disk.FindUp(here, "go.mod") == "" && disk.FindUp(there, "go.mod") != "" {
		return there
	}
	return here
}

// A placedError is a cell's failure, with its places named as lines of a Markdown file.
type placedError struct {
	error
	text string
}

func (e placedError) Error() string { return e.text }
func (e placedError) Unwrap() error { return e.error }

// run fills in the notebook's outputs and computed values, by running it in dir.
// It returns the warnings even with an error.
func (o Options) run(ctx context.Context, nb *notebook.Notebook, dir, tempDir string) (warnings []cell.Place, err error) {
	start, inline := time.Now(), inlineOf(nb)
	root, err := course.Root(o.Embedded, dir)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	warn := func(w cell.Place) {
		mu.Lock()
		defer mu.Unlock()
		warnings = append(warnings, w)
	}
	if err := run.Run(ctx, nb, run.Options{Dir: dir, Root: root, TempDir: tempDir, Timeout: o.Timeout, Inline: inline, Warn: warn}); err != nil {
		if failure, ok := errors.AsType[*run.CellError](err); ok && notebook.IsMarkdown(nb.Path) {
			err = placedError{err, failure.Describe(func(number, line int) string {
				if number == failure.Cell && line == 0 { // prose can begin far above its expression
					line = failure.Line
				}
				return nb.Place(number, line)
			})}
		}
		if errors.Is(err, run.ErrTooMuchOutput) {
			return warnings, InputError{err}
		}
		return warnings, err
	}
	nb.DropTransient()
	if err := keepValues(nb, inline); err != nil {
		return warnings, err
	}
	name := nb.Path
	if course.IsUnpacked(Folder(nb.Path)) { // its path lies deep in the cache
		name = filepath.Base(name)
	}
	o.Log.Done(name, time.Since(start))
	return warnings, nil
}

// each calls do for every notebook, and stops at the first error. Independent
// ones go in parallel. Any other may read a file that
// an earlier one wrote, so those go one after another, in their order.
func each(ctx context.Context, notebooks []*notebook.Notebook, do func(ctx context.Context, i int) error) error {
	var queues [][]int
	var others []int
	for i, nb := range notebooks {
		if independent(nb) {
			queues = append(queues, []int{i})
		} else {
			others = append(others, i)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, queue := range append(queues, others) {
		group.Go(func() error {
			for _, i := range queue {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := do(ctx, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
