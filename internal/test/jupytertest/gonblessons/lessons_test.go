//go:build unix

package gonblessons

import (
	"testing"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

func TestLessonsOnGoNB(t *testing.T) {
	testenv.Jupyter(t)
	u := jupytertest.NewUser(t)
	u.RegisterGoNB()
	jupytertest.RunCourse(t, u, "gonb")
}
