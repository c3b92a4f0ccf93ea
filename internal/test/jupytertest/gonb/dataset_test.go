//go:build unix

package gonb

import (
	"testing"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

func TestDatasetAndGonumNeedNoImport(t *testing.T) {
	jupytertest.OnBothKernels(t, func(t *testing.T, kernel string) {
		u := jupytertest.NewUser(t)
		testenv.WriteFile(t, u.Path("goals.csv"), "Goals\n1\n4\n")
		u.Save("a.ipynb", jupytertest.CodeCells(
			"%%\nfmt.Println(show.Must(dataset.ReadCSV[struct{ Goals int }](`goals.csv`)), stat.Mean([]float64{1, 4}, nil), distuv.UnitNormal.CDF(0))",
			"// The end."))
		lab := u.Lab("a.ipynb", "--kernel", kernel).OpenTab("/")
		lab.RunCell(0)
		lab.WaitAt(0, jupytertest.Cell(0)+`.node.innerText.includes("[{1} {4}] 2.5 0.5")`)
	})
}
