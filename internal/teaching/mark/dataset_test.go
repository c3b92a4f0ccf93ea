package mark

import (
	"path/filepath"
	"testing"
)

func TestAnswersReadAListedFileWithDatasetAndGonum(t *testing.T) {
	const (
		lesson = "---\nfiles: [goals.csv]\n---\n\n```go\ntype Goal struct{ Team string; Goals float64 }\n\n" +
			"func load() []Goal { return show.Must(dataset.ReadCSV[Goal](`goals.csv`)) }\n\nvar average = stat.Mean\n```\n\n" +
			"```go\nfunc mean() (m float64) {\n\t// BEGIN SOLUTION\n\tm = (load()[0].Goals + load()[1].Goals) / 2\n\t// END SOLUTION\n\treturn m\n}\n\n%%\n" +
			"exercise.Check(func() error {\n\tif mean() != 2.25 {\n\t\treturn errors.New(`no`)\n\t}\n\treturn nil\n})\n```\n"
		given = "type Goal struct{ Team string; Goals float64 }\n\nfunc load() []Goal { return show.Must(dataset.ReadCSV[Goal](`goals.csv`)) }"
	)
	dir, handIns := lessonDir(t, checkout(t)), t.TempDir()
	write(t, filepath.Join(dir, "t.md"), []byte(lesson))
	write(t, filepath.Join(dir, "goals.csv"), []byte("Team;Goals\na;1,5\na;3\n"))
	answers := map[string]struct{ mean, total string }{
		"ada": {"dataset.Summarise(load(), func(g Goal) string { return g.Team }, func(g Goal) float64 { return g.Goals })[0].Mean", "1"},
		"bob": {"stat.Mean([]float64{load()[0].Goals, load()[1].Goals}, nil)", "1"},
		"cyd": {"stat.Mean([]float64{load()[0].Goals}, nil)", "0"},
	}
	for name, answer := range answers {
		write(t, filepath.Join(handIns, name+".ipynb"), notebookOf(t, given, "func mean() float64 { return "+answer.mean+" }"))
	}
	o := options(t, filepath.Join(dir, "t.md"), handIns)
	_, err := Class(t.Context(), o)
	must(t, err)
	records := rows(t, o)[1:]
	if len(records) != len(answers) {
		t.Fatalf("got the marks %q", records)
	}
	for _, record := range records {
		if want := answers[record[0]].total; record[2] != want || want == "" {
			t.Errorf("got %q, want the total %s", record, want)
		}
	}
}
