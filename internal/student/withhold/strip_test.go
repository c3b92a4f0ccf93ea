package withhold

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/region"
)

// strip makes the notebook that students open.
func strip(nb *notebook.Notebook) error {
	_, err := Strip(nb)
	DropEmptied(nb)
	return err
}

func code(source string, tags ...any) notebook.Cell {
	return notebook.Cell{Type: notebook.Code, Source: source, Metadata: map[string]any{"tags": tags}}
}

func book(cells ...notebook.Cell) *notebook.Notebook {
	return &notebook.Notebook{Path: "n.ipynb", Cells: cells}
}

func prose(source string) notebook.Cell {
	return notebook.Cell{Type: notebook.Markdown, Source: source}
}

func TestRegions(t *testing.T) {
	for markers, want := range map[[2]string]string{
		{"\t// BEGIN SOLUTION", "// END SOLUTION"}:               "a\n\t// YOUR CODE HERE\nb",
		{"//BEGIN SOLUTION  ", "//END SOLUTION"}:                 "a\n// YOUR CODE HERE\nb",
		{"//\u00a0BEGIN\u00a0SOLUTION\r", "// END SOLUTION\r"}:   "a\n// YOUR CODE HERE\nb",
		{"### BEGIN SOLUTION", "### END SOLUTION"}:               "a\n# YOUR CODE HERE\nb",
		{"// BEGIN HIDDEN CHECK", "// END HIDDEN CHECK"}:         "a\nb",
		{"### BEGIN HIDDEN TESTS", "### END HIDDEN TESTS"}:       "a\nb",
		{"=== BEGIN MARK SCHEME ===", "=== END MARK SCHEME ==="}: "a\nb",
	} {
		nb := book(code("a\n" + markers[0] + "\nsecret() // SOLUTION\n" + markers[1] + "\nb"))
		if err := strip(nb); err != nil || nb.Cells[0].Source != want {
			t.Errorf("%q: got %q, %v", markers, nb.Cells[0].Source, err)
		}
	}
}

func TestTags(t *testing.T) {
	for _, tag := range []string{"solution", "hidden-check", "hidden_check"} {
		if nb := book(code("secret", tag)); strip(nb) != nil || len(nb.Cells) != 0 {
			t.Errorf("a cell tagged %q is left", tag)
		}
	}
}

func TestAnswerCellOfNbgrader(t *testing.T) {
	metadata := map[string]any{"nbgrader": map[string]any{"solution": true}}
	nb := book(notebook.Cell{Type: notebook.Markdown, Source: "secret", Metadata: metadata})
	if err := strip(nb); err != nil || nb.Cells[0].Source != "*Your answer here.*" {
		t.Errorf("%v, %v", nb.Cells, err)
	}
	if err := strip(book(notebook.Cell{Type: notebook.Code, Source: "// YOUR CODE HERE\nsecret", Metadata: metadata})); err == nil {
		t.Error("code without markers was published")
	}
}

func TestRegionInProse(t *testing.T) {
	nb := book(notebook.Cell{
		Type:        notebook.Markdown,
		Source:      "![](attachment:%C3%A9a.png)\n<!-- BEGIN SOLUTION -->\n![](attachment:a.png)\n<!-- END SOLUTION -->",
		Attachments: map[string]notebook.Bundle{"éa.png": {}, "a.png": {}},
	})
	err := strip(nb)
	want := notebook.Cell{
		Type:        notebook.Markdown,
		Source:      "![](attachment:%C3%A9a.png)\n*Your answer here.*",
		Attachments: map[string]notebook.Bundle{"éa.png": {}},
	}
	if diff := cmp.Diff(want, nb.Cells[0]); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestDefinitionsGoWithTheirUses(t *testing.T) {
	nb := book(
		prose("Why?[^open]\n<!-- BEGIN SOLUTION -->\nSo.[^open][^a] See [this][Key].\n<!-- END SOLUTION -->"),
		prose("[^a]: secret\nsecret [there]\n\n    secret\n\n[^open]: Kept.\n[key]: secret.html\n[there]: secret.html\n[spare]: kept.html\nBye."),
	)
	err := strip(nb)
	if got := strings.Join(strings.Fields(nb.Cells[1].Source), " "); err != nil || got != "[^open]: Kept. [spare]: kept.html Bye." {
		t.Errorf("%q, %v", got, err)
	}
}

func TestBadRegions(t *testing.T) {
	for source, want := range map[string]string{
		"\n# BEGIN SOLUTION\nx": "line 2: BEGIN SOLUTION has no END SOLUTION in this cell; a region cannot span cells",
		"x\n// END SOLUTION":    "line 2: END SOLUTION has no BEGIN SOLUTION",
		"// BEGIN SOLUTION\n// BEGIN SOLUTION\n// END SOLUTION": "line 1: BEGIN SOLUTION has no END SOLUTION before the next BEGIN",
		"// BEGIN HIDDEN CHECK\nsecret\n// END SOLUTION":        "line 3: END SOLUTION has no BEGIN SOLUTION",
		"// BEGIN SOLUTION\nsecret\n// end solution":            `line 3: "// end solution" is not a marker`,
	} {
		err := strip(book(code("", "solution"), code(source)))
		if err == nil || !strings.HasPrefix(err.Error(), "n.ipynb: cell 2, "+want) {
			t.Errorf("%q: %v", source, err)
		}
	}
}

func TestStripFile(t *testing.T) {
	const data = "kind\n# HIDDEN\n# BEGIN SOLUTION\nsecret\n# END SOLUTION\n"
	if got, cut, err := StripFile("a.csv", []byte(data)); string(got) != "kind\n# HIDDEN\n# YOUR CODE HERE\n" || !cut || err != nil {
		t.Errorf("%q, %v, %v", got, cut, err)
	}
	const binary = "\x89PNG\r\n\x00\xff\n"
	if got, cut, err := StripFile("a.png", []byte(binary)); string(got) != binary || cut || err != nil {
		t.Errorf("%q, %v, %v", got, cut, err)
	}
	for name, text := range map[string]string{"a.go": "package a\n// START SOLUTION", "a.md": "\n```go tags=[\"solution\"]", "a.txt": "\n# BEGIN SOLUTION", "a.sql": "\n-- BEGIN SOLUTION 1"} {
		if _, _, err := StripFile(name, []byte(text)); err == nil || !strings.HasPrefix(err.Error(), name+":2: ") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// Whatever the text, what stands in a region is cut or the text is refused.
func FuzzStrip(f *testing.F) {
	f.Add("a", "b", "c")
	f.Add("// BEGIN SOLUTION", "// END SOLUTION", "<!-- END HIDDEN CHECK -->")
	f.Fuzz(func(t *testing.T, above, inside, below string) {
		const secret = "424242"
		if strings.Contains(above+below, secret) {
			return
		}
		nb := book(prose(above + "\n// BEGIN SOLUTION\n" + secret + inside + "\n// END SOLUTION\n" + below))
		if strip(nb) == nil && strings.Contains(nb.Cells[0].Source, secret) && !strings.Contains(inside, secret) {
			t.Errorf("%q is left", nb.Cells[0].Source)
		}
	})
}

func TestStripKeepsCellNumbers(t *testing.T) {
	nb := book(code("secret", "solution"), code("b"))
	if _, err := Strip(nb); err != nil || len(nb.Cells) != 2 || nb.Cells[0].Source != "" || nb.Cells[1].Source != "b" {
		t.Errorf("%+v, %v", nb.Cells, err)
	}
}

func FuzzStripLeavesNoRegion(f *testing.F) {
	f.Add("%env A b\nvar (\n\tx, y int\n)\n%%\n// BEGIN SOLUTION\nprint(x)\n// END SOLUTION")
	f.Fuzz(func(t *testing.T, source string) {
		if nb := book(code(source)); strip(nb) == nil {
			if left, _ := region.Find(nb.Cells[0].Source); len(left) > 0 {
				t.Fatalf("a region is left in %q", nb.Cells[0].Source)
			}
		}
	})
}

func TestANumberLeavesNoTrace(t *testing.T) {
	for _, model := range []string{"4242", "`{go} n`", `<details><summary>See</summary><span data-go="n">4242</span></details>`} {
		c := prose("How many?\n<!-- BEGIN SOLUTION -->\n" + model + "\n<!-- END SOLUTION -->")
		c.Metadata = map[string]any{"tags": []any{"exercise", "within:1"}}
		c.SetValues(map[string]string{"n": "4242"})
		want := prose("How many?\n*Your answer here.*")
		want.Metadata = map[string]any{"tags": []any{"exercise", "within:1", "number"}}
		nb := book(c)
		for range 2 { // a student edition is its own
			err := strip(nb)
			if diff := cmp.Diff(want, nb.Cells[0]); err != nil || diff != "" || c.HasTag("number") {
				t.Errorf("%s: %v\n%s", model, err, diff)
			}
		}
	}
}
