package agreement

import (
	"encoding/csv"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

var (
	seed    = flag.Uint64("seed", 1, "picks the hand-ins")
	handIns = flag.Int("hand-ins", 4, "how many to make")
	pages   = flag.Int("pages", 4, "how many of them also run in the page")
	keep    = flag.String("keep", "", "a folder for the notebook, the site, the hand-ins and the marks")
)

const week = "week.ipynb"

func TestAllVerdictsAgree(t *testing.T) {
	testenv.Chromium(t)
	dir := *keep
	if dir == "" {
		dir = t.TempDir()
	}
	testenv.Must(t, os.MkdirAll(filepath.Join(dir, "in"), 0o777))
	testenv.Must(t, notebook.Write(filepath.Join(dir, week), testenv.ReadNotebook(t, filepath.Join("testdata", "week.md"))))
	site := livetest.Publish(t, dir, week, "--student", "--live")
	edition := testenv.ReadNotebook(t, filepath.Join(site, week))

	g := generator{rand.New(rand.NewPCG(*seed, 0)), map[string][]int{}}
	var class []handIn
	for i := range *handIns {
		h := g.handIn(fmt.Sprintf("seed%d-student%d", *seed, i+1), edition)
		h.Path = filepath.Join(dir, "in", h.name+notebook.Ext)
		testenv.Must(t, notebook.Write(h.Path, h.Notebook))
		class = append(class, h)
	}

	address := livetest.Serve(t, site)
	for _, h := range class[:min(*pages, len(class))] {
		t.Run("page/"+h.name, func(t *testing.T) {
			t.Parallel()
			h.compare(t, "the page", doneInPage(t, address, h))
		})
	}
	t.Run("mark", func(t *testing.T) {
		t.Parallel()
		marks := mark(t, dir)
		for _, h := range class {
			h.compare(t, "mark", marks[h.name])
		}
	})
	for _, h := range class {
		t.Run("run/"+h.name, func(t *testing.T) {
			t.Parallel()
			h.compare(t, "Run All", runAll(t, h))
		})
	}
}

// compare fails the test unless a judge passes just the exercises that the student meant to be right.
func (h handIn) compare(t *testing.T, judge string, passed []bool) {
	t.Helper()
	if len(passed) != len(h.plans) {
		t.Fatalf("%s: %s has %d verdicts for %d exercises", h.name, judge, len(passed), len(h.plans))
	}
	for i, p := range h.plans {
		if passed[i] != p.right() {
			t.Errorf("%s: %s gives %v to exercise %d, %v", h.name, judge, passed[i], i+1, p)
		}
	}
}

var verdictLine = regexp.MustCompile(`(?m)^(?:Correct\.$|Not yet: )`)

// runAll runs every cell, also after one that fails. An exercise passes if any run of its check says so.
func runAll(t *testing.T, h handIn) []bool {
	nb := h.Clone()
	for i := range nb.Cells {
		nb.Cells[i].Metadata = map[string]any{"tags": []any{"raises-exception"}}
	}
	testenv.Must(t, run.Run(t.Context(), nb, run.Options{Dir: t.TempDir(), Root: testenv.Root(t)}))
	passed := make([]bool, len(h.plans))
	for _, c := range nb.Cells {
		var verdicts []string
		for _, o := range c.Outputs {
			verdicts = append(verdicts, verdictLine.FindAllString(o.Text, -1)...)
		}
		for i, exercise := range h.checks[c.ID] {
			if i < len(verdicts) {
				passed[exercise] = passed[exercise] || verdicts[i] == "Correct."
			} else if p := h.plans[exercise]; p.fault != misspelt && p.fault != panics {
				t.Errorf("%s: no verdict on %v in\n%s\n%+v", h.name, p, c.Source, c.Outputs)
			}
		}
	}
	return passed
}

// mark returns by student which exercises have their point in marks.csv.
func mark(t *testing.T, dir string) map[string][]bool {
	livetest.Knightbook(t, dir, "mark", "in", "--against", week)
	rows, err := csv.NewReader(strings.NewReader(testenv.ReadFile(t, filepath.Join(dir, "marking", "marks.csv")))).ReadAll()
	testenv.Must(t, err)
	first := slices.Index(rows[0], "note") + 1
	marks := map[string][]bool{}
	for _, row := range rows[1:] {
		for _, points := range row[first : first+len(kinds)] {
			if points != "0" && points != "1" {
				t.Errorf("a row without marks: %q, under %q", row, rows[0])
				break
			}
			marks[row[0]] = append(marks[row[0]], points == "1")
		}
	}
	return marks
}

// doneInPage loads a hand-in into the page, runs its cells, and returns which exercises are done.
func doneInPage(t *testing.T, address string, h handIn) []bool {
	r := livetest.NewReader(t, address)
	r.Visit("week.html")
	// A file from Jupyter does not say what its cells were, and in this one most have changed.
	if strings.Contains(r.Load(h.Path), "Nothing was changed") {
		r.Press("document", "Load it anyway")
		r.Wait(`document.querySelector(".live-work .live-notice").textContent.startsWith("Loaded")`)
	}
	r.Press(livetest.Banner, "Run them")
	r.Timeout = 3 * testenv.Patience
	r.Wait(`!` + livetest.Banner + `.textContent.includes("Running cell")`)
	r.Want("every cell has run", `!document.querySelector("[data-state=old], [data-state=running]")`)
	r.CheckClean()
	return testenv.Eval[[]bool](r.Page, `[...document.querySelectorAll(".cell .live-badge:not([hidden])")].map((badge) => badge.textContent === "Done")`)
}
