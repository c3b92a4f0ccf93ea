package sheets

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

func TestASiteHasDatasetAndGonumOnlyIfACellUsesThem(t *testing.T) {
	const cell = `type Goal struct{ Team string; Goals float64 }

%%
os.WriteFile("goals.csv", []byte("Team;Goals\na;1,5\na;3\n"), 0o600)
goals := show.Must(dataset.ReadCSV[Goal]("goals.csv"))
fmt.Println(dataset.Summarise(goals, func(g Goal) string { return g.Team }, func(g Goal) float64 { return g.Goals }).Means())
fmt.Println(stat.Mean([]float64{1, 6}, nil), distuv.UnitNormal.CDF(0))`

	for published, want := range map[string]string{
		"%%\nfmt.Println(1)": "knightlib/dataset is not available in this page",
		"%%\nfmt.Println(dataset.DecimalPoint, distuv.UnitNormal.Mu)": "map[a:2.25]\n3.5 0.5",
	} {
		dir := t.TempDir()
		testenv.WriteFile(t, filepath.Join(dir, "a.md"), "# A\n\n```go\n"+published+"\n```\n")
		site := livetest.Publish(t, dir, "a.md", "--live")
		has := strings.Contains(testenv.ReadFile(t, filepath.Join(site, "knightbook-packages.js")), "gonum/mat")
		if has != strings.Contains(published, "dataset") {
			t.Errorf("%q: the site has gonum: %t", published, has)
		}
		r := livetest.NewReader(t, livetest.OnDisk(site))
		r.Visit("a.html")
		testenv.Contains(t, "an edited cell", r.RunCell(2, cell), want)
	}
}
