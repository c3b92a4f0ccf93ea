package browsers

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

func TestFirefox(t *testing.T) { solveAndHandIn(t, testenv.NewFirefox(t)) }
func TestWebKit(t *testing.T)  { solveAndHandIn(t, testenv.NewWebKit(t)) }

func solveAndHandIn(t *testing.T, b *testenv.Browser) {
	site := livetest.Republish(t, t.TempDir(), search...)
	answer := strings.NewReplacer(search...).Replace(livetest.Answer)
	exercise := livetest.Cell(livetest.Exercise)
	press := func(within, name string) {
		b.Click(fmt.Sprintf(`[...%s.querySelectorAll("button")].find((b) => b.textContent === %q)`, within, name))
	}
	checkSolved := func(when string) {
		t.Helper()
		b.Wait(fmt.Sprintf("%s === %q", livetest.Source(exercise), answer))
		b.Wait(exercise + `.dataset.state !== "running"`)
		testenv.Contains(t, when, b.String(exercise+".innerText"), "Correct.", "Done")
	}

	base := livetest.Serve(t, site)
	page := base + "sheet.html"
	b.Open(page)
	slideDeep(func(script string) { b.String(script) }, b.Wait)
	b.Open(page)
	press(exercise, "Edit")
	b.Wait(`document.activeElement.matches("[role=textbox]")`)
	b.Keys(" * n")
	press(exercise, "Run")
	checkSolved("after a run")
	b.Open(page)
	checkSolved("after a reload")

	t.Log("Another page of the host empties localStorage.")
	b.Open(base + "missing.html")
	b.String("localStorage.clear()")
	b.Open(page)
	b.Wait(`document.querySelector("dialog[open]") !== null`)
	press("document", "It is mine")
	checkSolved("after localStorage was emptied")

	t.Log("The Back button leads to a page that was left before the latest edit.")
	b.Open(page + "?later")
	press(livetest.Cell(livetest.Unrelated), "Edit")
	b.Wait(`document.activeElement.matches("[role=textbox]")`)
	b.Keys("; scal")
	b.Wait(`document.querySelector("[role=option]")?.textContent.startsWith("scale") === true`)
	b.Keys("e(1) // later")
	b.String("history.back()")
	b.Wait(`location.search === "" && ` + livetest.Cell(livetest.Unrelated) + `.innerText.includes("// later")`)

	file := download(t, b, func() { press("document", "Download your notebook") })
	if got := testenv.ReadNotebook(t, file).Cells[livetest.Exercise-1].Source; got != answer {
		t.Fatalf("the download has %q", got)
	}

	b.Open(livetest.Serve(t, site) + "sheet.html") // another port, and so other storage
	testenv.Contains(t, "on another host", b.String(exercise+".innerText"), "To do")
	b.Pick(`document.querySelector(".live-work input")`, file)
	b.Wait(`document.querySelector(".live-work").innerText.includes("Loaded sheet.ipynb")`)
	checkSolved("after loading")
}

// download returns the path of the file that an action downloads. Where the
// browser has no folder for it, that holds what the page hands the browser to save.
func download(t *testing.T, b *testenv.Browser, act func()) (path string) {
	if b.Downloads != "" {
		act()
		path = filepath.Join(b.Downloads, "sheet.ipynb")
		testenv.Eventually(t, "the file is saved", func() bool {
			info, err := os.Stat(path)
			return err == nil && info.Size() > 0
		})
		return path
	}
	b.String(`HTMLAnchorElement.prototype.click = async function () {
		window.saved = {name: this.download, text: await (await fetch(this.href)).text()};
	}`)
	act()
	b.Wait("window.saved")
	path = filepath.Join(t.TempDir(), b.String("window.saved.name"))
	testenv.WriteFile(t, path, b.String("window.saved.text"))
	return path
}
