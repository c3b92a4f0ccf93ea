package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"example.com/knightbook/internal/notebook"
)

// publishers returns the two ways to turn a lesson into a page. Each is timed
// by the wall clock on a freshly edited copy of the lesson.
func publishers(dir string) map[string]program {
	root, rootErr := os.Getwd()
	env := []string{"KNIGHTBOOK_ROOT=" + root, "JUPYTER_DATA_DIR=" + filepath.Join(dir, "jupyter")}
	edited, site := filepath.Join(dir, "lesson.ipynb"), filepath.Join(dir, "site")
	publisher := func(prepare func() error, command ...string) program {
		return program{sync.OnceValue(func() error { return cmp.Or(rootErr, prepare()) }), func(args []string) (result, error) {
			if err := editLesson(filepath.Join("notebooks", args[0]+".ipynb"), edited); err != nil {
				return result{}, err
			}
			began := time.Now()
			_, err := output(env, command...)
			return result{Seconds: time.Since(began).Seconds()}, err
		}}
	}

	binary := filepath.Join(dir, "knightbook")
	installKernel := func() error {
		return cmp.Or(succeeds(env, "jupyter", "nbconvert", "--version")(), succeeds(env, "gonb", "--install", "--force_deps")())
	}
	return map[string]program{
		"knightbook report": publisher(succeeds(nil, "go", "build", "-o", binary, "."), binary, "report", edited, "-o", site, "--live=false"),
		"nbconvert on GoNB": publisher(installKernel, "jupyter", "nbconvert", "--execute", "--to", "html", "--output-dir", dir, edited),
	}
}

// editLesson copies a lesson with one new statement in its last cell that has a
// main part, as an author's edit would make: the Go cache has not seen it.
func editLesson(from, to string) error {
	nb, err := notebook.Read(from)
	if err != nil {
		return err
	}
	for i := len(nb.Cells) - 1; i >= 0; i-- {
		if cell := &nb.Cells[i]; cell.Type == notebook.Code && mainPart.MatchString(cell.Source) {
			cell.Source += fmt.Sprintf("\nfmt.Println(%d)", time.Now().UnixNano())
			return notebook.Write(to, nb)
		}
	}
	return fmt.Errorf("%s has no cell with %%%%", from)
}

var mainPart = regexp.MustCompile(`(?m)^%%$`)
