//go:build unix

package coursefolder

import (
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

// A release's own command writes a course folder and a site, and today's takes them over.
func TestReleasedCourseFolders(t *testing.T) {
	knightbook := testenv.Command(t)
	testenv.Assets(t)
	for version := range testenv.Releases {
		t.Run(version, func(t *testing.T) {
			released, dir := testenv.ReleaseCommand(t, version), testenv.SourceDir(t, "course-"+version)
			testenv.Run(t, t.TempDir(), released, "new", dir)
			testenv.Run(t, dir, released, "report", "--no-execute", filepath.Join("notebooks", "01-shortest-path.ipynb"))

			testenv.Run(t, dir, knightbook, "check")
			testenv.Run(t, dir, knightbook, "report")
			for name, want := range map[string]string{"index.html": "<knight-figure", "playground.html": `id="playground"`, "02-random-walk.html": "Correct."} {
				testenv.Contains(t, name, testenv.ReadFile(t, filepath.Join(dir, "site", name)), want)
			}
			t.Run("mark", func(t *testing.T) { checkMarking(t, dir) })
			t.Run("lab", func(t *testing.T) { checkPlaygroundInLab(t, dir) })
			if course.Format(dir) >= course.FormatLive {
				t.Run("live", func(t *testing.T) { checkLivePage(t, dir) })
			}
		})
	}
}

// checkMarking has a release's hand-in marked by today's lesson, and by the course folder's with its own library.
func checkMarking(t *testing.T, dir string) {
	lessons, work := filepath.Join(dir, "notebooks"), t.TempDir()
	testenv.Solve(t, filepath.Join(lessons, "02-random-walk.ipynb"), filepath.Join(work, "in"))
	for _, args := range [][]string{{"mark", "in"}, {"mark", "in", "--against", lessons}} {
		if out, _ := testenv.Run(t, work, testenv.Command(t), args...); !strings.Contains(out, "1 with new code") {
			t.Errorf("%q took a verdict from another library: %s", args, out)
		}
		testenv.WantFullMarks(t, work, 1)
	}
}

func checkPlaygroundInLab(t *testing.T, dir string) {
	u := jupytertest.NewUser(t)
	u.Dir = dir
	s := u.Lab("--kernel", "knightbook")
	var page string
	testenv.Eventually(t, "the playground is built", func() bool {
		resp, err := http.Get(s.Origin + "/lab/extensions/knightbook/playground.html?token=" + s.Token)
		testenv.Must(t, err)
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		testenv.Must(t, err)
		page = string(body)
		return !strings.Contains(page, "is being compiled")
	})
	testenv.Contains(t, "the playground", page, `id="playground"`)
}

// checkLivePage runs a cell in the page, on the course folder's own library.
func checkLivePage(t *testing.T, dir string) {
	r := livetest.NewReader(t, livetest.OnDisk(filepath.Join(dir, "site")))
	r.Visit("01-shortest-path.html")
	const edit = `[...document.querySelectorAll(".cell button")].findLast((b) => b.textContent === "Edit" && b.checkVisibility())`
	r.Wait(edit)
	cell := testenv.Eval[int](r.Page, `Number(`+edit+`.closest(".cell").dataset.cell)`)
	const source = "%%\nshow.Markdown(fmt.Sprint(show.Must(knightlib.Search{}.Distance(knightlib.Square{X: 2, Y: 2})), ` moves`))"
	testenv.Contains(t, "an edited cell", r.RunCell(cell, source), "4 moves")
	r.CheckClean()
}
