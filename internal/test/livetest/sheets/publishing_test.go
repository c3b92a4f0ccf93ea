package sheets

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

const plainNotebook = "# A\n\n```go\n%%\nfmt.Println(show.Slider(\"n\", 1, 3, 2))\n```\n"

func TestWhenASiteIsLive(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "a.md"), plainNotebook)
	testenv.WriteFile(t, filepath.Join(dir, "knightbook.yaml"), "live: true\n")
	// Each build follows the one before in the same folder.
	for _, c := range []struct {
		flags           []string
		editing, inputs bool
	}{
		{nil, true, true},
		{[]string{"--live=false"}, false, true},
		{[]string{"--no-code"}, false, true},
		{[]string{"--live", "--sanitize"}, false, false},
	} {
		out := livetest.Knightbook(t, dir, append([]string{"report", "a.md"}, c.flags...)...)
		page, kit := testenv.ReadFile(t, filepath.Join(dir, "site", "a.html")), testenv.Size(t, filepath.Join(dir, "site", "knightbook-*")) > 0
		if editing, inputs := strings.Contains(page, `"editing":true`), strings.Contains(page, `"built":`); editing != c.editing || kit != c.editing || inputs != c.inputs {
			t.Errorf("%q: editing %v, compiler %v, inputs %v\n%s", c.flags, editing, kit, inputs, out)
		}
		if c.editing && !regexp.MustCompile(`(?s)Published.*compiler \(`).MatchString(out) {
			t.Errorf("the address should come before the compiler:\n%s", out)
		}
	}
}

func TestPublishesWithoutACompilerThatCannotBeBuilt(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "a.md"), "# A\n\n```go\n%%\nprintln(1)\n```\n")
	cmd := livetest.Command(t, dir, "report", "a.md", "--live")
	// The editor is in neither the cache nor the mirror.
	cmd.Env = append(os.Environ(), "KNIGHTBOOK_CACHE="+t.TempDir(), "KNIGHTBOOK_ASSETS="+t.TempDir())
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	testenv.Contains(t, "the output", string(out), "Published", "warning: the site's cells cannot be edited in the page: cannot get the browser library")
	if strings.Contains(testenv.ReadFile(t, filepath.Join(dir, "site", "a.html")), "knightbook-live") {
		t.Error("the page still offers to edit")
	}
}

func TestCourseFolderWithAnOldLibrary(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "go.mod"), "module example.com/knightbook\n\ngo 1.26.0\n")
	testenv.WriteFile(t, filepath.Join(dir, "a.md"), "# A\n\n```go\n%%\nprintln(1)\n```\n")
	testenv.Contains(t, "the output", livetest.Knightbook(t, dir, "report", "a.md", "--live"), "is too old to show outputs in a browser", "Published")
	if testenv.Size(t, filepath.Join(dir, "site", "knightbook-*")) > 0 {
		t.Error("the site has a compiler")
	}
}

func TestPreviewServesTheCompiler(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "a.md"), plainNotebook)
	cmd := livetest.Command(t, dir, "preview", "a.md", "--live", "--port", "0")
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	stdout, err := cmd.StdoutPipe()
	testenv.Must(t, err)
	testenv.Must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	testenv.Must(t, err)
	base := regexp.MustCompile(`http://\S+`).FindString(line)
	for deadline := time.Now().Add(10 * time.Minute); ; time.Sleep(200 * time.Millisecond) {
		response, err := http.Get(base + "knightbook-live.js")
		testenv.Must(t, err)
		_, _ = io.Copy(io.Discard, response.Body)
		response.Body.Close()
		if response.StatusCode == http.StatusOK {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("the compiler never came")
		}
	}
	r := livetest.NewReader(t, base)
	r.Visit("a.html")
	testenv.Contains(t, "an edited cell", r.RunCell(2, "%%\nfmt.Println(6 * 7)"), "42")
}

// A page can import the packages of the author's module that its published cells do, and no others.
func TestAuthorsOwnPackages(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "go.mod"), "module example.org/puzzles\n\ngo 1.26.0\n")
	testenv.WriteFile(t, filepath.Join(dir, "dice", "dice.go"), "package dice\n\nfunc Sides() int { return 6 }\n")
	testenv.WriteFile(t, filepath.Join(dir, "answers", "answers.go"), "package answers\n\nfunc Mean() float64 { return 3.5 }\n")
	testenv.WriteFile(t, filepath.Join(dir, "a.md"), "# A\n\n```go\nimport \"encoding/xml\"\n\n%%\nfmt.Println(dice.Sides())\n```\n\n"+
		"```go tags=[\"solution\"]\n%%\nfmt.Println(answers.Mean())\n```\n")
	site := livetest.Publish(t, dir, "a.md", "--live", "--student")
	if strings.Contains(testenv.ReadFile(t, filepath.Join(site, "knightbook-packages.js")), "puzzles/answers") {
		t.Error("the student edition has a package that only a solution uses")
	}
	r := livetest.NewReader(t, livetest.OnDisk(site))
	r.Visit("a.html")
	testenv.Contains(t, "an edited cell", r.RunCell(2, "%%\nshow.Markdown(fmt.Sprint(dice.Sides()*7, xml.Name{Local: \"a\"}))"), "42 { a}")
}
