package notebooks_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

var (
	pageSyntax  = regexp.MustCompile(`@(?i:fig|tbl|eq|sec)-|\{go\}|\\(?:eqref|ref|label)\b|\{#`)
	equationTag = regexp.MustCompile(`\\tag\{(.*?)\}\$\$\n<span data-label="(.*?)">|\\tag`)
	standIn     = regexp.MustCompile(`<span data-ref="(.*?)">(.*?)</span>`)
)

// Jupyter and GitHub show the typed text of a stand-in, so it must be what the page computes.
// TestLessonsAreCurrent shows that a run gives the saved values.
func TestTypedValuesAreTrue(t *testing.T) {
	for _, nb := range readLessons(t) {
		for i, c := range nb.Cells {
			typed, values := c.Source, c.Values()
			if c.SetStandIns(func(expr string) (string, bool) { return values[expr], true }); c.Source != typed {
				t.Errorf("%s: the typed values are not the saved %v", nb.Place(i+1, 0), values)
			}
			if found := pageSyntax.FindString(typed); found != "" {
				t.Errorf("%s: only a page can show %s; use a stand-in", nb.Place(i+1, 0), found)
			}
		}
	}
}

func TestTypedReferencesAreTrue(t *testing.T) {
	for _, nb := range readLessons(t) {
		equations := map[string]string{}
		for i, c := range nb.Cells {
			for _, m := range equationTag.FindAllStringSubmatch(c.Source, -1) {
				number := strconv.Itoa(len(equations) + 1)
				if equations[m[2]] = "(" + number + ")"; m[1] != number {
					t.Errorf("%s: equation %s has %q, and needs that number and a label", nb.Place(i+1, 0), number, m[0])
				}
			}
		}
		for i, c := range nb.Cells {
			for _, m := range standIn.FindAllStringSubmatch(c.Source, -1) {
				label, words := m[1], strings.ToLower(m[2])
				if notebook.IsLabel(label) && !describes(nb, i, words, label) || !notebook.IsLabel(label) && words != equations[label] {
					t.Errorf("%s: %q is not %s", nb.Place(i+1, 0), m[2], label)
				}
			}
		}
	}
}

// describes reports whether words in the cell at an index can mean a labelled figure or table.
func describes(nb *notebook.Notebook, at int, words, label string) bool {
	kind, _, _ := strings.Cut(label, "-")
	var above, below []string // the labels of that kind
	for i, c := range nb.Cells {
		if name := c.Label(kind, 0); name != "" && i < at {
			above = append(above, name)
		} else if name != "" {
			below = append(below, name)
		}
	}
	noun := map[string]string{notebook.FigureLabel: "figure", notebook.TableLabel: "table"}[kind]
	switch words {
	case fmt.Sprintf("the %s above", noun):
		return len(above) > 0 && above[len(above)-1] == label
	case fmt.Sprintf("the %s below", noun):
		return len(below) > 0 && below[0] == label
	case "the opening " + noun:
		return len(above) > 0 && above[0] == label
	}
	return slices.Contains(above, label) && !strings.Contains(words, "below") // it is named by what it shows
}
