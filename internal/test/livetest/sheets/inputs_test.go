package sheets

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

func TestInputs(t *testing.T) {
	const powers, walks = 3, 4
	testenv.Chromium(t)
	source := t.TempDir()
	testenv.WriteFile(t, filepath.Join(source, "inputs.md"), testenv.ReadFile(t, "testdata/inputs.md"))
	site := livetest.Publish(t, source, "inputs.md")
	if n := testenv.Size(t, filepath.Join(site, "inputs.html")); n > 4e6 {
		t.Errorf("the page has %d bytes, over 4 MB", n)
	}
	// The page is one file.
	alone := t.TempDir()
	testenv.WriteFile(t, filepath.Join(alone, "moved.html"), testenv.ReadFile(t, filepath.Join(site, "inputs.html")))
	r := livetest.NewReader(t, livetest.OnDisk(alone))
	r.Visit("moved.html")
	formula := livetest.Cell(powers) + `.querySelector(".outputs annotation").textContent`
	power := func(what, want string) {
		t.Helper()
		r.Output(powers)
		if got := testenv.Eval[string](r.Page, formula); got != "p = "+want {
			t.Errorf("%s: the formula is %q, want %s", what, got, want)
		}
	}

	below := `document.querySelector(".cells").lastElementChild.offsetTop`
	before := testenv.Eval[int](r.Page, below)
	steady := func(when string) {
		t.Helper()
		if now := testenv.Eval[int](r.Page, below); now != before {
			t.Errorf("%s, the text below moved from %d to %d", when, before, now)
		}
	}

	r.Run(livetest.Control("exponent") + ".focus()")
	r.Keys(kb.ArrowRight)
	power("by keyboard", "3.375")
	testenv.Contains(t, "Markdown", r.Output(powers), "The power is", "for $5 or $6.")
	r.Slide(livetest.Control("base"), 2)
	power("two inputs", "8")

	t.Log("The last change wins, even over a run that never ends.")
	r.Slide(livetest.Control("exponent"), 11)
	r.Want("the output looks old", livetest.Cell(powers)+`.classList.contains("live-old")`)
	r.Wait(livetest.Cell(powers) + `.innerText.includes("Stop")`)
	steady("during a run")
	for _, n := range []float64{4, 9, 5} {
		r.Slide(livetest.Control("exponent"), n)
	}
	power("after an endless run", "32")
	steady("after a run")
	r.Want("the output looks new", `!`+livetest.Cell(powers)+`.classList.contains("live-old")`)
	r.Slide(livetest.Control("exponent"), 12)
	if got := r.Output(powers); got != "panic: too high" {
		t.Errorf("a panic shows as %q", got)
	}
	r.Slide(livetest.Control("exponent"), 10)
	power("after a panic", "1024")

	t.Log("A figure keeps its slider's place and its number.")
	own := livetest.Cell(walks) + `.querySelector("knight-figure input[type=range]")`
	r.Slide(own, 3)
	r.Run(livetest.Control("trials") + ".focus()")
	r.Keys(kb.End)
	r.Run(livetest.Control("piece") + ".focus()")
	r.Keys(kb.ArrowDown)
	r.Press(livetest.Cell(walks), "Draw again")
	testenv.Contains(t, "the caption", r.Output(walks), "Figure 1. 10000 walks of the camel")
	r.Want("the figure's slider stays", own+`.value === "3"`)

	t.Log("The figure is the one that the same values give natively.")
	seed := testenv.Eval[string](r.Page, livetest.Control("seed")+".value")
	data := livetest.Cell(walks) + `.querySelector("knight-figure script").text`
	fixed := strings.NewReplacer("show.Seed(1)", seed, `show.LogSlider("trials", 10, 10_000, 100)`, "10_000",
		`show.Choice("piece", knightlib.Knight, knightlib.Camel)`, "knightlib.Camel", `show.Slider("exponent", 0, 12, 2)`, "2",
		`show.Slider("base", 0.0, 4.0, 1.5, 0.5)`, "1.5")
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "fixed.md"), fixed.Replace(testenv.ReadFile(t, "testdata/inputs.md")))
	native, _ := testenv.ReadNotebook(t, filepath.Join(livetest.Publish(t, dir, "fixed.md"), "fixed.ipynb")).Cells[walks-1].Outputs[0].Data.Text("text/html")
	if got := testenv.Eval[string](r.Page, data); seed == "1" || !strings.Contains(native, figure.Tag) || !strings.Contains(native, ">"+got+"</script>") {
		t.Errorf("with seed %s the page has other data than report: %.200s", seed, got)
	}
	r.CheckAccessible()

	t.Log("The address holds the values, and a button resets them.")
	r.Wait(fmt.Sprintf(`location.search.includes("seed=%s")`, seed))
	r.Reload()
	r.Wait(livetest.Cell(walks) + `.innerText.includes("10000 walks of the camel")`)
	power("from the address", "1024")
	r.Want("the control follows the address", livetest.Control("exponent")+`.value === "10"`)
	r.Press(livetest.Cell(powers), "Reset values")
	power("reset", "2.25")
	r.Press(livetest.Cell(walks), "Reset values")
	r.Wait(`location.search === ""`)
	testenv.Contains(t, "reset", r.Output(walks), "100 walks of the knight")

	t.Log("An address can hold nonsense.")
	r.Slide(livetest.Control("base"), 3)
	r.Wait(`location.search`)
	key, _, _ := strings.Cut(testenv.Eval[string](r.Page, "location.search"), ".")
	r.Visit("moved.html" + key + ".base=1e99&" + key[1:] + ".exponent=panic(1)&" + key[1:] + ".__proto__=1&code=x")
	power("out of range", "16")
	r.CheckClean()
}

func TestCellsThatCannotRunInABrowser(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "data.txt"), "from a file")
	testenv.WriteFile(t, filepath.Join(dir, "a.md"), strings.ReplaceAll(`# A

~~~go
func data() string { return string(show.Must(os.ReadFile("data.txt"))) }
~~~

~~~go
%%
fmt.Println(data(), show.Slider("reads", 1, 3, 2))
~~~

~~~go
!echo from a shell
%%
fmt.Println(show.Slider("shell", 1, 3, 2))
~~~

~~~go
%%
fmt.Println(syscall.SIGUSR1, show.Slider("unix", 1, 3, 2))
~~~

~~~go
%env GREETING hello
~~~

~~~go
%% -- argument
// This only speaks of os.ReadFile.
fmt.Println(os.Getenv("GREETING"), flag.Arg(0), show.Slider("fine", 1, 3, 2))
~~~
`, "~~~", "```"))
	out := livetest.Knightbook(t, dir, "report", "a.md")
	testenv.Contains(t, "the warnings", out, "a.md:8: the cell has inputs, but keeps its saved output", "it reads files (os.ReadFile)",
		"a.md:13: ", "a browser has no shell", "undefined: syscall.SIGUSR1")
	if n := strings.Count(out, "warning:"); n != 3 {
		t.Errorf("%d warnings, want 3:\n%s", n, out)
	}

	r := livetest.NewReader(t, livetest.OnDisk(filepath.Join(dir, "site")))
	r.Visit("a.html")
	r.Want("one control", `document.querySelectorAll("input[type=range]").length === 1`)
	testenv.Contains(t, "the saved output", r.Output(3), "reads = 2", "from a file 2")
	r.Slide(livetest.Control("fine"), 3)
	testenv.Contains(t, "the cell that can run", r.Output(7), "hello argument 3")
	r.CheckClean()
}
