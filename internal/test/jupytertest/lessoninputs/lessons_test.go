//go:build unix

package lessoninputs

import (
	"path"
	"testing"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

// It runs on the built-in kernel. Package gonb does the same for one lesson.
func TestEveryInputOfTheLessonsMoves(t *testing.T) {
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	lab := u.Lab("--kernel", "knightbook").OpenTab("/lab/tree/starter.ipynb")
	for _, name := range u.Notebooks() {
		lab.Run(jupytertest.Panel + ".sessionContext.shutdown().then(() => " + jupytertest.Panel + ".dispose())")
		lab.Command("docmanager:open", map[string]any{"path": path.Base(name)})
		lab.Ready()
		lab.MoveEveryInput(u.Read(name))
	}
}
