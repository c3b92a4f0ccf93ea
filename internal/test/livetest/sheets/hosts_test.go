package sheets

import (
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

func TestStrictHosts(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	docs := testenv.ReadFile(t, filepath.Join(testenv.Root(t), "docs", "publishing.md"))
	documented := regexp.MustCompile(`(?m)^default-src .*`).FindString(docs)
	host := livetest.NewHost(t)
	r := livetest.NewReader(t, host.URL)
	visit := func(name, policy string) {
		host.HandleFunc("/"+name+"/", func(w http.ResponseWriter, request *http.Request) {
			w.Header().Set("Content-Security-Policy", policy)
			http.StripPrefix("/"+name, http.FileServer(http.Dir(site))).ServeHTTP(w, request)
		})
		r.Visit(name + "/sheet.html")
	}

	t.Log("The policy in the docs is enough.")
	visit("documented", documented)
	r.Slide(livetest.Control("n"), 2)
	testenv.Contains(t, "an input", r.Output(livetest.Slid), "slid: 4")
	testenv.Contains(t, "an exercise", r.RunCell(livetest.Exercise, livetest.Answer), "Correct.")
	r.Download("sheet.ipynb")
	r.CheckClean()

	for blocked, needed := range map[string]string{"workers": "worker-src blob:", "WebAssembly": "'wasm-unsafe-eval'"} {
		visit(blocked, strings.Replace(documented, needed, "", 1))
		r.Wait(fmt.Sprintf(`document.querySelector(".cells > .live-notice")?.innerText.includes(%q)`, "blocks "+blocked))
		r.Slide(livetest.Control("n"), 3)
		r.Press(livetest.Cell(livetest.Scaled), "Run")
		for _, n := range []int{livetest.Slid, livetest.Scaled} {
			r.Output(n)
			testenv.Contains(t, "without "+blocked, r.Text(livetest.Cell(n)), "this host blocks "+blocked, needed)
		}
	}

	t.Log("A frame that may not download says so, and gives the notebook as text.")
	r.Visit("documented/index.html")
	r.Run(`new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"),
		{sandbox: "allow-scripts allow-same-origin", src: "sheet.html", onload})))`)
	const panel = `frames[0].document.querySelector(".live-work")`
	r.Run(panel + `.querySelector("button").click()`)
	r.Wait(panel + `.innerText.includes("This host blocks downloads")`)
	nb, err := notebook.Parse("sheet.ipynb", []byte(testenv.Eval[string](r.Page, panel+`.querySelector("textarea").value`)))
	testenv.Must(t, err)
	if got := nb.Cells[livetest.Exercise-1].Source; got != livetest.Answer {
		t.Errorf("the text has %q", got)
	}
	r.Run("[...frames[0]." + livetest.Cell(livetest.Exercise) + `.querySelectorAll("button")].find((b) => b.textContent === "Reset").click()`)
	r.Want("a text that is out of date goes", "!"+panel+`.querySelector("textarea")`)
}

// A page cannot see the sandbox of a frame from another origin, which drops its download.
func TestDownloadInAnotherOriginsFrame(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	// The frame does as a reader would, and tells what the page then says.
	const reader = `<script>onmessage = async ({data, source}) => {
		const panel = document.querySelector(".live-work");
		const find = (name) => [...document.querySelectorAll("button")].find((b) => b.textContent === name);
		find(data).click();
		while (data.startsWith("Download") && !find("Show it as text")) await new Promise(setTimeout);
		source.postMessage(panel.innerText, "*");
	}</script>`
	path := filepath.Join(site, "sheet.html")
	testenv.WriteFile(t, path, strings.Replace(testenv.ReadFile(t, path), "<head>", "<head>"+reader, 1))
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("index.html")
	r.Run(fmt.Sprintf(`new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"),
		{sandbox: "allow-scripts allow-same-origin", src: %q, onload})))`, livetest.Serve(t, site)+"sheet.html"))
	press := func(name string) string {
		return testenv.Eval[string](r.Page, fmt.Sprintf(`new Promise((resolve) => { onmessage = (e) => resolve(e.data); frames[0].postMessage(%q, "*") })`, name))
	}
	press("Add a cell")
	testenv.Contains(t, "after a dropped download", press("Download your notebook"), "1 edited cell is not downloaded")
	if text := press("I have the file"); strings.Contains(text, "not downloaded") {
		t.Errorf("after the reader has confirmed it: %s", text)
	}
}
