//go:build unix

package prose

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

// openLab returns a tab of plain JupyterLab, which renders every cell of a notebook at once.
func openLab(u *jupytertest.User) *testenv.Page {
	u.Helper()
	u.Setting("notebook-extension/tracker", `{"windowingMode": "none"}`)
	s := u.PlainLab()
	p := testenv.NewPage(u)
	p.Timeout = 2 * time.Minute
	p.Open(s.Origin + "/lab?token=" + s.Token)
	p.Wait(`window.jupyterapp && !document.querySelector("#jupyterlab-splash") && document.querySelector(".jp-Launcher")`)
	if ours := testenv.Eval[[]string](p, `jupyterapp.listPlugins().filter(id => /knightbook/i.test(id))`); len(ours) > 0 {
		u.Fatalf("this JupyterLab has %q", ours)
	}
	return p
}

const (
	proseCells = `panel.content.widgets.filter(c => c.model.type === "markdown")`

	// MathJax keeps each formula as MathML too, whose text stands for it here.
	readProse = proseCells + `.map(c => {
		const shown = c.node.querySelector(".jp-RenderedMarkdown").cloneNode(true);
		for (const e of shown.querySelectorAll("mjx-container")) {
			const error = e.querySelector("merror, [mathcolor=red]");
			e.replaceWith(error ? "MathJax error: " + error.textContent : "⟦" + e.querySelector("math").textContent + "⟧");
		}
		for (const e of shown.querySelectorAll("code, .jp-InternalAnchorLink")) if (!e.textContent.includes("{go}")) e.remove();
		return shown.textContent;
	}).join(" ").replace(/\s+/g, " ")`
)

// read opens a notebook without a kernel, and returns its prose once MathJax has run. It renders
// each cell twice, as Run All or an edit does, since MathJax remembers the labels that it has met.
func read(p *testenv.Page, path string) string {
	p.Run(fmt.Sprintf(`jupyterapp.commands.execute("docmanager:open", {path: %q, kernelPreference: {shouldStart: false, canStart: false}})
		.then(async opened => { await opened.context.ready; window.panel = opened })`, path))
	for _, mark := range []string{"once", "twice"} {
		// A formula at the end of each cell shows when MathJax has been through it.
		p.Run(fmt.Sprintf(`for (const c of %s) c.model.sharedModel.source += "\n\n$\\text{%s}$"`, proseCells, mark))
		p.Wait(fmt.Sprintf(`%s.every(c => [...c.node.querySelectorAll("mjx-container math")].at(-1)?.textContent === %q)`, proseCells, mark))
	}
	return strings.NewReplacer(" ⟦once⟧", "", " ⟦twice⟧", "").Replace(testenv.Eval[string](p, readProse))
}

var litter = regexp.MustCompile(`.{0,30}(?:@(?i:fig|tbl|eq|sec)-|\{go\}|\?\?|\{#|\\(?:eqref|ref|label|tag)|\$\$|</?span|MathJax error).{0,30}`)

func TestLessonsReadProperly(t *testing.T) {
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	p := openLab(u)
	all := ""
	for _, name := range append(u.Notebooks(), "notebooks/front/index.ipynb") {
		prose := read(p, name)
		if all += prose; litter.MatchString(prose) {
			t.Errorf("%s shows %q", name, litter.FindAllString(prose, -1))
		}
	}
	testenv.Contains(t, "the lessons", all, "such as the walk in the figure above,", "here with 100,000 trials", "see formula (1) at work", "⟦(1)wt+1(s)=")
}

func TestCopiesReadProperly(t *testing.T) {
	testenv.Chromium(t)
	testenv.Assets(t)
	u := jupytertest.NewUser(t)
	testenv.WriteFile(t, u.Path("article.md"), testenv.ReadFile(t, filepath.Join("testdata", "article.md")))
	quietly := func(args ...string) {
		t.Helper()
		if out := u.Exec(u.Binary, args...); strings.Contains(out, "warning") {
			t.Errorf("%q: %s", args, out)
		}
	}
	quietly("report", "article.md", "-o", "site")
	quietly("handout", "class", "--from", "article.md")
	testenv.Must(t, os.Remove(u.Path("article.md")))
	p := openLab(u)
	for i, name := range []string{"site/article.ipynb", "class/notebooks/article.ipynb"} {
		prose := read(p, name)
		if litter.MatchString(prose) {
			t.Errorf("%s shows %q", name, litter.FindAllString(prose, -1))
		}
		testenv.Contains(t, name, prose,
			"See Figure 1, Fig. 2, Table 1, 1 and Recap.",
			"By (1), 3, Equation 5 and ⟦x=(4)⟧, as in the figure below.",
			"Of 100,000 trials, or 200,000, ⟦n=100,000⟧.",
			`It is *a* <b> $1 or 2$ \(c\) 5%_{^~}, or ⟦s=*a* <b> $1 or 2$ ∖(c∖) 5%_{^∼}⟧.`,
			"⟦(1)E=nHn⟧", "⟦(2)a=b(3)c=d⟧", "⟦(4)e=fg=h⟧", "⟦(5)s=1+2⟧",
			"Figure 2. A board, unlike Figure 1", "Knight 8 Table 1. The moves Recap Back to")
		ours, _ := u.Read(name).Metadata["knightbook"].(map[string]any)
		if got, _ := json.Marshal(ours["numbers"]); string(got) != `{"fig-board":2,"fig-line":1,"tbl-moves":1}` {
			t.Errorf("%s records the numbers %s", name, got)
		}
		quietly("check", name)
		quietly("report", name, "-o", fmt.Sprint("again", i))
	}
	jupytertest.Screenshot(p, "resolved-copy")
}
