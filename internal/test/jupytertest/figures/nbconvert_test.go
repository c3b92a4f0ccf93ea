//go:build unix

package figures

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

func TestFiguresSurviveNbconvert(t *testing.T) {
	const lesson = "notebooks/02-random-walk.ipynb"
	jupyter, requireJS := testenv.Jupyter(t), testenv.NodeModule(t, "requirejs/require.js")
	testenv.Chromium(t)
	testenv.Assets(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	u.Exec(u.Binary, "kernel", "install")
	count := jupytertest.Figures(u.RunNotebook(lesson, "knightbook"))

	files := http.NewServeMux()
	files.Handle("/", http.FileServer(http.Dir(u.Path("notebooks"))))
	files.HandleFunc("/present.js", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(requireJS) })
	site := httptest.NewServer(files)
	defer site.Close()

	for _, require := range []string{"present", "absent"} {
		t.Run("RequireJS "+require, func(t *testing.T) {
			u.In(t).Exec(jupyter, "nbconvert", "--to", "html", "--output", require, lesson,
				"--HTMLExporter.require_js_url=/"+require+".js", "--HTMLExporter.mathjax_url=/absent.js")
			page := testenv.NewPage(t)
			page.Open(site.URL + "/" + require + ".html")
			if has := testenv.Eval[bool](page, `typeof define === "function" && !!define.amd`); has != (require == "present") {
				t.Fatalf("the page has RequireJS: %v", has)
			}
			page.Wait(fmt.Sprintf(`[...document.querySelectorAll("knight-figure")].filter(%s).length === %d`, jupytertest.IsDrawn, count))

			const figure = `document.querySelector("knight-figure:has(.kf-slider:not([hidden]))")`
			page.Run(figure + `.querySelector("input").focus()`)
			page.Keys(kb.End)
			last := testenv.Eval[string](page, jupytertest.Picture(figure))
			if page.Keys(kb.ArrowLeft); testenv.Eval[string](page, jupytertest.Picture(figure)) == last {
				t.Error("the slider leaves the picture as it was")
			}
			jupytertest.Screenshot(page, "nbconvert-"+require)
		})
	}
}
