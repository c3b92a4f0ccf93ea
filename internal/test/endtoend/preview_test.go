package endtoend

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// previewAddress runs the command's preview in dir until the test ends, and returns its address.
func previewAddress(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command(binary(t), append([]string{"preview", "--port", "0"}, args...)...)
	cmd.Dir = dir
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		must(t, cmd.Process.Signal(os.Interrupt))
		must(t, cmd.Wait())
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	return regexp.MustCompile(`http://\S+`).FindString(line)
}

// No text in the code names the files, so only their list can tell the preview of them.
func TestPreviewFollowsListedFiles(t *testing.T) {
	binary(t)
	t.Parallel()
	p, dir := testenv.NewPage(t), t.TempDir()
	p.Timeout = testenv.Patience
	testenv.WriteFile(t, filepath.Join(dir, "n.md"), "---\nfiles: [data]\n---\n[one](data/deep/1)\n\n"+
		"```go\n%%\nfor _, name := range show.Must(filepath.Glob(`*/*/*`)) {\n\tfmt.Printf(`%s `, show.Must(os.ReadFile(name)))\n}\n```\n")
	save := func(name, text, shown string) {
		t.Helper()
		testenv.WriteFile(t, filepath.Join(dir, "data", "deep", name), text)
		p.Wait(`document.readyState === "complete" && document.body.innerText.includes("` + shown + `")`)
	}
	testenv.WriteFile(t, filepath.Join(dir, "data", "deep", "1"), "first")
	p.Open(previewAddress(t, dir, "n.md") + "n.html")
	p.Wait(`document.body.innerText.includes("first")`)
	save("2", "added", "first added")
	save("1", "changed", "changed added")
	if got := testenv.Eval[string](p, `fetch(document.querySelector(".cells a").href).then((r) => r.text())`); got != "changed" {
		t.Errorf("the link gives %q", got)
	}
}

func TestPreviewInChromium(t *testing.T) {
	binary(t)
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

	p.Open(previewAddress(t, "", path) + "n.html")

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

func TestPreviewShowsWarnings(t *testing.T) {
	binary(t)
	t.Parallel()
	p, path := testenv.NewPage(t), filepath.Join(t.TempDir(), "n.md")
	p.Timeout = testenv.Patience
	// The first cell is warned of as it runs, and the second as its inputs are compiled.
	const code = "```go\n!echo -n x >> runs\n%%\nfmt.Println(template.HTMLEscapeString(`a`))\n```\n\n" +
		"```go\n%%\nfmt.Println(show.Slider(`n`, 1, 3, 2), exec.Command(`true`).Run())\n```\n\n"
	filler := strings.Repeat("Filler.\n\n", 40)
	const list, items = `document.getElementById("preview-warnings")`, `[...document.querySelectorAll("#preview-warnings li")]`
	save := func(text, shown string) string {
		t.Helper()
		testenv.WriteFile(t, path, text)
		p.Wait(`document.readyState === "complete" && document.body.innerText.includes("` + shown + `")`)
		return testenv.Eval[string](p, items+`.map((item) => item.textContent).join("\n")`)
	}
	first := "See @fig-wlak and [this](<a\\<b\\>.txt>).\n\n" + code + filler
	testenv.WriteFile(t, path, first)
	p.Open(previewAddress(t, filepath.Dir(path), "n.md") + "n.html")
	testenv.Contains(t, "the warnings", save(first, "Filler"), "n.md:1: the reference @fig-wlak leads nowhere", "a<b>.txt",
		"n.md:6: template is taken to be", "n.md:10: the cell has inputs")

	for _, width := range []int{1280, 390} {
		for _, dark := range []bool{false, true} {
			p.Viewport(width, 800)
			p.Dark(dark)
			if dir := os.Getenv("KNIGHTBOOK_SCREENSHOTS"); dir != "" {
				p.Screenshot(filepath.Join(dir, fmt.Sprintf("warnings-%d-dark-%v.png", width, dark)))
			}
			if faults := p.Axe(); len(faults) > 0 || p.ScrollsSideways() {
				t.Errorf("at %d pixels the page scrolls sideways, or has the faults %q", width, faults)
			}
		}
		const box = list + ".getBoundingClientRect()"
		if !testenv.Eval[bool](p, `scrollTo({top: 0, behavior: "instant"}), `+box+`.top > innerHeight * 0.7 && `+box+`.bottom <= innerHeight`) {
			t.Errorf("at %d pixels the warnings are not at the window's foot", width)
		}
		if !testenv.Eval[bool](p, `scrollTo({top: 1e6, behavior: "instant"}), document.querySelector("footer").getBoundingClientRect().bottom <= `+box+`.top + 1`) {
			t.Errorf("at %d pixels the warnings hide the page's end", width)
		}
		p.Run(`scrollTo({top: 0, behavior: "instant"})`)
	}

	t.Log("The reference is mended. The cells do not run again, and their warnings move with them.")
	p.Click("#preview-warnings summary")
	warnings := save("Mended.\n\n\nA new cell.\n\n"+code+filler, "Mended.")
	testenv.Contains(t, "the warnings", warnings, "n.md:9: template is taken to be", "n.md:13: the cell has inputs")
	if runs := testenv.ReadFile(t, filepath.Join(filepath.Dir(path), "runs")); runs != "x" || strings.Contains(warnings, "fig-wlak") {
		t.Errorf("the cell ran %d times, and the warnings are\n%s", len(runs), warnings)
	}
	if testenv.Eval[bool](p, list+".open") {
		t.Error("the list has unfolded with no new warning")
	}
	testenv.Contains(t, "the warnings", save("Again @fig-new.\n\n\nA new cell.\n\n"+code+filler, "Again"), "fig-new", "n.md:13: the cell has inputs")
	if !testenv.Eval[bool](p, list+".open") {
		t.Error("the list hides a new warning")
	}

	_, err := chromedp.Call(p.Context(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	must(t, err)
	if testenv.Eval[bool](p, list+".checkVisibility()") {
		t.Error("the warnings would be printed")
	}
	if save("Clean.\n", "Clean."); testenv.Eval[bool](p, "!!"+list) {
		t.Error("a page without warnings has the list")
	}
	p.CheckClean()
}
