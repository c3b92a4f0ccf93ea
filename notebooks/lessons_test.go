// Package notebooks_test runs the lessons as teachers and students do.
package notebooks_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/parameters"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/playground/engine"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/student/withhold"
	"example.com/knightbook/internal/test/testenv"
)

func readLessons(t *testing.T) []*notebook.Notebook {
	t.Helper()
	paths, err := filepath.Glob("*" + notebook.Ext)
	if err != nil {
		t.Fatal(err)
	}
	var lessons []*notebook.Notebook
	for _, path := range paths {
		nb, err := notebook.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		if nb.IsLesson() {
			lessons = append(lessons, nb)
		}
	}
	if len(lessons) != 9 {
		t.Fatalf("found %d lessons, want 9", len(lessons))
	}
	return lessons
}

// lessonsToRun is readLessons for a test that -short skips.
func lessonsToRun(t *testing.T) []*notebook.Notebook {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the lessons")
	}
	return readLessons(t)
}

// runEach runs the lessons side by side, and hands each to inspect.
func runEach(t *testing.T, lessons []*notebook.Notebook, inspect func(*testing.T, *notebook.Notebook)) {
	t.Helper()
	for _, nb := range lessons {
		t.Run(nb.Path, func(t *testing.T) {
			t.Parallel()
			if err := run.Run(t.Context(), nb, run.Options{Root: testenv.Root(t)}); err != nil {
				t.Fatal(err)
			}
			inspect(t, nb)
		})
	}
}

// tagged returns the code cells that have a tag.
func tagged(nb *notebook.Notebook, tag string) []notebook.Cell {
	return slices.DeleteFunc(slices.Clone(nb.Cells), func(c notebook.Cell) bool { return c.Type != notebook.Code || !c.HasTag(tag) })
}

func printed(cells ...notebook.Cell) string {
	var text strings.Builder
	for _, cell := range cells {
		for _, output := range cell.Outputs {
			text.WriteString(output.Text)
		}
	}
	return text.String()
}

var checkCall = regexp.MustCompile(`(?m)^exercise\.\w+`)

func TestLessonsHaveTheirParts(t *testing.T) {
	for i, nb := range readLessons(t) {
		t.Run(nb.Path, func(t *testing.T) {
			if !strings.HasPrefix(nb.Path, fmt.Sprintf("%02d-", i)) || nb.Lesson() != i {
				t.Errorf("it calls itself lesson %d, and comes in place %d", nb.Lesson(), i)
			}
			if !strings.Contains(nb.Cells[0].Source, "knightbook new") {
				t.Error("the first cell does not say how to get the library")
			}
			if n := len(tagged(nb, parameters.Tag)); n != min(i, 1) { // lesson 0 has nothing to set
				t.Errorf("%d cells hold parameters", n)
			}
			for _, part := range []string{"**This lesson assumes**", "**It teaches**", "verify.", "## Recap", "## Exercise", "**Guess first.**"} {
				if !slices.ContainsFunc(nb.Cells, func(c notebook.Cell) bool { return strings.Contains(c.Source, part) }) {
					t.Errorf("no cell has %q", part)
				}
			}

			starters, solutions := tagged(nb, "exercise"), tagged(nb, "solution")
			if n := len(starters); n < 3 || n > 5 || n != len(solutions) {
				t.Fatalf("%d starters and %d solutions", n, len(solutions))
			}
			for i, starter := range starters {
				if check := checkCall.FindString(starter.Source); check == "" || check != checkCall.FindString(solutions[i].Source) {
					t.Errorf("cells %s and %s do not call the same check", starter.ID, solutions[i].ID)
				}
			}
		})
	}
}

func TestEachLessonAsksForOneGuessThatCarriesNoPoints(t *testing.T) {
	for _, nb := range readLessons(t) {
		guesses := slices.DeleteFunc(slices.Clone(nb.Cells), func(c notebook.Cell) bool { return !question.Is(&c) })
		if len(guesses) != 1 {
			t.Fatalf("%s has %d questions", nb.Path, len(guesses))
		}
		if q, err := question.Of(&guesses[0]); err != nil || !q.IsNumber || q.Points != 0 {
			t.Errorf("%s: got %+v, %v", nb.Path, q, err)
		}
	}
}

func TestLinksToThePlaygroundGetAnAnswer(t *testing.T) {
	link := regexp.MustCompile(`\(playground\.html#([^)]*)\)`)
	for _, nb := range readLessons(t) {
		var addresses [][]string
		for _, cell := range nb.Cells {
			addresses = append(addresses, link.FindAllStringSubmatch(cell.Source, -1)...)
		}
		if len(addresses) == 0 {
			t.Errorf("%s has no link to the playground", nb.Path)
		}
		for _, address := range addresses {
			settings, err := engine.Parse(address[1])
			if err == nil {
				_, err = settings.Answer(nil)
			}
			if err != nil {
				t.Errorf("%s: %s: %v", nb.Path, address[1], err)
			}
		}
	}
}

// startersFail wants each starter to be wrong in the ordinary way, with no panic or endless loop.
func startersFail(t *testing.T, nb *notebook.Notebook) {
	t.Helper()
	for _, cell := range tagged(nb, "exercise") {
		if text := printed(cell); !strings.HasPrefix(text, "Not yet: ") || strings.Contains(text, "your code") {
			t.Errorf("starter %s printed %q", cell.ID, text)
		}
	}
}

func solutionsPassAndStartersFail(t *testing.T, nb *notebook.Notebook) {
	t.Helper()
	startersFail(t, nb)
	for _, cell := range tagged(nb, "solution") {
		if text := printed(cell); !strings.HasPrefix(text, "Correct.\n") {
			t.Errorf("solution %s printed %q", cell.ID, text)
		}
	}
}

// TestLessonsAreCurrent, in internal/test/endtoend/course, shows that a run gives these saved outputs.
func TestSolutionsPassAndStartersFail(t *testing.T) {
	for _, nb := range readLessons(t) {
		t.Run(nb.Path, func(t *testing.T) { solutionsPassAndStartersFail(t, nb) })
	}
}

func TestAGuessCostsTheStudentEditionNoSavedOutput(t *testing.T) {
	nb := readLessons(t)[2]
	before := printed(nb.Cells[:len(nb.Cells)/2]...)
	if _, err := withhold.Strip(nb); err != nil {
		t.Fatal(err)
	}
	if got := printed(nb.Cells[:len(nb.Cells)/2]...); !strings.Contains(got, "✓") || !strings.HasSuffix(before, got) {
		t.Errorf("got %q, want the end of %q", got, before)
	}
}

func TestStudentEditionRuns(t *testing.T) {
	lessons := lessonsToRun(t)
	if _, err := withhold.Strip(lessons...); err != nil {
		t.Fatal(err)
	}
	runEach(t, lessons, func(t *testing.T, nb *notebook.Notebook) {
		startersFail(t, nb)
		data, err := notebook.Marshal(nb)
		if err != nil {
			t.Fatal(err)
		}
		for _, leak := range []string{"Solved", "Correct."} {
			if strings.Contains(string(data), leak) {
				t.Errorf("the student edition holds %q", leak)
			}
		}
	})
}

// A cell fails if a claim that it verifies is false, so a run is the test.
func TestClaimsHoldForOtherParameters(t *testing.T) {
	for name, values := range map[string][3]string{"large": {"1e7", "7", "200"}, "small": {"1", "-3", "1"}} {
		t.Run(name, func(t *testing.T) {
			lessons := lessonsToRun(t)
			settings := []parameters.Setting{{Name: "trials", Value: values[0]}, {Name: "seed", Value: values[1]}, {Name: "size", Value: values[2]}}
			if _, err := parameters.Set(lessons, settings); err != nil {
				t.Fatal(err)
			}
			runEach(t, lessons, solutionsPassAndStartersFail)
		})
	}
}
