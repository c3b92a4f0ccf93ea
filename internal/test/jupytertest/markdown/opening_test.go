//go:build unix

package markdown

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

const (
	sum     = "```go\n%%\nfmt.Println(\"sum\", 1+2)\n```\n"
	article = "---\ntitle: Sums\n---\n\n" + sum
)

// withAndWithoutJupytext runs a test for a user who has Jupytext, and for one who does not.
func withAndWithoutJupytext(t *testing.T, test func(*testing.T, *jupytertest.User)) {
	testenv.Chromium(t)
	t.Run("Jupytext", func(t *testing.T) {
		testenv.Jupytext(t)
		test(t, jupytertest.NewUser(t))
	})
	t.Run("plain", func(t *testing.T) {
		u, modules := jupytertest.NewUser(t), t.TempDir()
		testenv.WriteFile(t, filepath.Join(modules, "jupytext.py"), "raise ImportError('not installed')\n")
		testenv.WriteFile(t, filepath.Join(u.JupyterDir, "config", "labconfig", "page_config.json"), `{"disabledExtensions": {"jupyterlab-jupytext": true}}`)
		u.Env = append(u.Env, "PYTHONPATH="+modules)
		test(t, u)
	})
}

// wantOpened waits for the tab of a file, checks whether it is a notebook on a kernel or text, and closes it.
func wantOpened(lab *jupytertest.Tab, path string, asNotebook bool) {
	lab.Helper()
	lab.Wait(fmt.Sprintf(`%s.context.path === %q && %[1]s.context.isReady`, jupytertest.Panel, path))
	if got := testenv.Eval[bool](lab.Page, jupytertest.Panel+`.hasClass("jp-NotebookPanel")`); got != asNotebook {
		lab.Fatalf("%s has opened as a notebook: %v", path, got)
	}
	if asNotebook {
		lab.Wait(`document.querySelector(".jp-Dialog") || ` + jupytertest.Panel + `.sessionContext.session.kernel.name === "gonb"`)
		if testenv.Eval[bool](lab.Page, `!!document.querySelector(".jp-Dialog")`) {
			lab.Fatalf("%s has opened with a dialog", path)
		}
		lab.Run(jupytertest.Panel + ".sessionContext.shutdown()")
	}
	lab.Run(jupytertest.Panel + ".dispose()")
}

func TestNotebooksThatAreMadeLater(t *testing.T) {
	withAndWithoutJupytext(t, func(t *testing.T, u *jupytertest.User) {
		testenv.WriteFile(t, u.Path("named.md"), "See [the next one](part/linked.md).\n\n"+sum)
		server := u.Lab("--kernel", "knightbook", "named.md")
		lab := server.OpenTab("/")
		open := func(path string, asNotebook bool) {
			t.Helper()
			lab.Command("docmanager:open", map[string]any{"path": path})
			wantOpened(lab, path, asNotebook)
		}
		for _, name := range []string{"part/linked.md", "part/README.md", "part/addressed.md", "clicked.md"} {
			testenv.WriteFile(t, u.Path(name), article)
		}

		t.Log("By a link.")
		lab.Wait(`document.querySelector(".jp-RenderedMarkdown a[href*='/files/']")`)
		lab.Click(".jp-RenderedMarkdown a")
		wantOpened(lab, "part/linked.md", true)

		t.Log("By a double click.")
		lab.Command("filebrowser:refresh", nil)
		const item = `[...document.querySelectorAll(".jp-DirListing-item")].find((item) => item.textContent.includes("clicked.md"))`
		lab.Wait(item)
		lab.Run(`(item => {
			const {x, y} = item.getBoundingClientRect();
			item.dispatchEvent(new MouseEvent("dblclick", {bubbles: true, clientX: x + 40, clientY: y + 8}));
		})(` + item + `)`)
		wantOpened(lab, "clicked.md", true)

		t.Log("The content decides, not the name.")
		testenv.WriteFile(t, u.Path("README.md"), "# Sums\n\n"+sum)
		testenv.WriteFile(t, u.Path("part/named.md"), sum)
		open("part/README.md", true)
		open("README.md", false)
		open("part/named.md", false)
		testenv.WriteFile(t, u.Path("README.md"), article)
		open("README.md", true)
		testenv.Must(t, os.Rename(u.Path("README.md"), u.Path("renamed.md")))
		open("renamed.md", true)
		if !testenv.Eval[bool](lab.Page, `jupyterapp.docRegistry.preferredWidgetFactories("part/named.md").some((f) => f.name === "Notebook")`) {
			t.Error("Open With does not offer the notebook for other Markdown")
		}

		t.Log("By its address.")
		open("named.md", true) // which closes it, so that leaving the page raises no question
		lab.Open(server.Origin + "/lab/tree/part/addressed.md")
		wantOpened(lab, "part/addressed.md", true)
	})
}
