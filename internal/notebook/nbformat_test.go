package notebook_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

func TestNbformatAgrees(t *testing.T) {
	jupyter, err := filepath.EvalSymlinks(testenv.Jupyter(t))
	if err != nil {
		t.Fatal(err)
	}
	python := filepath.Join(filepath.Dir(jupyter), "python3")
	const script = `
import json, sys, nbformat
for path in sys.argv[1:]:
    text = open(path, encoding="utf-8").read()
    errors = list(nbformat.validator.iter_validate(json.loads(text)))
    assert not errors, errors
    assert nbformat.writes(nbformat.reads(text, 4)) + "\n" == text, path + " is laid out differently"
`
	args := []string{"-c", script}
	for _, nb := range []*notebook.Notebook{notebook.Made(), notebook.MustRead(t, "testdata/format3.ipynb"), {}} {
		path := filepath.Join(t.TempDir(), "n.ipynb")
		if err := notebook.Write(path, nb); err != nil {
			t.Fatal(err)
		}
		args = append(args, path)
	}
	if out, err := exec.Command(python, args...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
