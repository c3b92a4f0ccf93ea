package endtoend

import (
	"bufio"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

func TestPreviewInChromium(t *testing.T) {
	knightbook := binary(t)
	t.Parallel()
	p, dir := testenv.NewPage(t), t.TempDir()
	path := filepath.Join(dir, "docs", "n.ipynb")
	library := func(text string) {
		writeTree(t, dir, map[string][]byte{
			"go.mod":     []byte("module example.test/mine\n\ngo 1.26\n"),
			"lib/lib.go": []byte("package lib\n\nconst Text = `" + text + "`\n"),
		})
	}
	library("old library")
	must(t, os.Mkdir(filepath.Dir(path), 0o755))
	save := func(prose, value string) { // by rename
		must(t, notebook.Write(path, fromCells(prose+"=== markdown\n"+strings.Repeat("Filler.\n\n", 60)+"## Here\n"+
			"=== code\n!echo -n x >> runs\n%%\nfmt.Println(\"value\", "+value+")\n=== markdown\n"+strings.Repeat("More.\n\n", 60))))
	}
	save("", "6*7")

	cmd := exec.Command(knightbook, "preview", path, "--port", "0")
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	defer func() {
		must(t, cmd.Process.Signal(os.Interrupt))
		must(t, cmd.Wait())
	}()
	line, err := bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	p.Open(regexp.MustCompile(`http://\S+`).FindString(line) + "n.html")

	shows := func(text string) string { return `document.body.innerText.includes("` + text + `")` }
	const heading = `[...document.querySelectorAll("main h2")].find((h) => h.textContent.includes("Here"))`
	want := func(runs string) {
		t.Helper()
		p.Wait(`document.readyState === "complete" && history.scrollRestoration === "auto"`)
		if top := testenv.Eval[float64](p, heading+".getBoundingClientRect().top"); math.Abs(top-200) > 2 {
			t.Errorf("the heading has moved from 200 to %v", top)
		}
		if got, _ := os.ReadFile(filepath.Join(dir, "docs", "runs")); runs != "" && string(got) != runs {
			t.Errorf("the cell ran %d times, want %d", len(got), len(runs))
		}
	}
	p.Wait(shows("value 42"))
	p.Run(`scrollBy({top: ` + heading + `.getBoundingClientRect().top - 200, behavior: "instant"})`)
	want("x")

	const prose = "=== markdown\nNew prose, with $x^2$.\n"
	save(prose, "6*7")
	p.Wait(shows("New prose") + " && " + shows("value 42"))
	want("x")

	save(prose, "6*8")
	p.Wait(shows("value 48"))
	want("xx")

	save(prose, "missing")
	p.Wait(shows("cell 3, line 3") + " && " + shows("undefined: missing"))
	must(t, os.WriteFile(path, []byte("{"), 0o644))
	p.Wait(shows("the JSON is cut off"))
	save(prose, "6*9")
	p.Wait(shows("value 54") + " && !" + shows("The build failed"))
	want("")

	save(prose, "lib.Text")
	p.Wait(shows("value old library"))
	library("new library")
	p.Wait(shows("value new library"))
	p.CheckClean()
}
