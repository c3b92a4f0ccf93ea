//go:build unix

package markdown

import (
	"os"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

func TestMarkdownNotebookAndPlaygroundLink(t *testing.T) {
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	const article = "---\ntitle: Sums\n---\n\nTry the [playground](playground.html#walks?seed=7).\n\n```go\n%%\nfmt.Println(\"sum\", 1+2)\n```\n"
	testenv.WriteFile(t, u.Path("a (1).md"), article)
	testenv.WriteFile(t, u.Path("README.md"), "# Not a notebook\n")
	lab := u.Lab("--kernel", "knightbook", "a (1).md").OpenTab("/")
	lab.RunAll()
	if got := lab.Printed(); got != "sum 3\n" {
		t.Errorf("the cell printed %q", got)
	}
	lab.Edit(lab.Find("true"), `1\+2`)
	lab.Keys("4")
	lab.Command("docmanager:save", nil)
	jupytertest.Screenshot(lab.Page, "markdown")
	saved, _ := os.ReadFile(u.Path("a (1).md"))
	if !strings.Contains(string(saved), "title: Sums") || !strings.HasSuffix(string(saved), "```go\n%%\nfmt.Println(\"sum\", 4)\n```\n") {
		t.Errorf("JupyterLab saved\n%s", saved)
	}
	u.Exec(u.Binary, "report", "--live=false", "a (1).md")

	t.Log("The link leads to the playground.")
	address := testenv.Eval[string](lab.Page, `{
		const link = document.querySelector(".jp-RenderedMarkdown a[href*=playground]");
		document.addEventListener("click", (event) => event.preventDefault(), true); // no second tab
		link.click();
		link.target === "_blank" ? link.href : ""
	}`)
	lab.Command("docmanager:open", map[string]any{"path": "README.md"})
	lab.Wait(`document.querySelector(".jp-FileEditor") && !document.querySelector(".jp-Dialog")`)
	if !strings.HasSuffix(address, "/knightbook/playground.html#walks?seed=7") {
		t.Fatalf("the link leads to %q", address)
	}
	testenv.Eventually(t, "the playground is built", func() bool {
		return testenv.Eval[bool](lab.Page, `fetch("`+address+`").then(r => r.text()).then(text => !text.includes("is being compiled"))`)
	})
	lab.Run(`addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true)`)
	lab.Open(address)
	lab.Wait(`document.body.innerText.includes("--seed 7")`)
}
