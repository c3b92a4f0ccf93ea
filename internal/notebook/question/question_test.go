package question

import (
	"fmt"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

func ask(source string, tags ...any) notebook.Cell {
	return notebook.Cell{Type: notebook.Markdown, Line: 10, Source: source, Metadata: map[string]any{"tags": append(tags, "exercise")}}
}

func solution(model string) string {
	return "<!-- BEGIN SOLUTION -->\n" + model + "\n<!-- END SOLUTION -->\n"
}

func TestModels(t *testing.T) {
	for model, want := range map[string]string{
		"\n25%\n":                             "true  1/4",
		"`{go} saved`":                        "true saved 123456/1",
		"`{go} p * 2`":                        "true p * 2 <nil>",
		`<span data-go="a > b">12,500</span>`: "true a > b 12500/1",
		`<span data-go="saved">0.1</span>`:    "true saved 123456/1",
		"<details>\n<summary>See</summary>\n\n3\n\n</details>": "true  3/1",
		"About `{go} saved`":   "false  <nil>",
		"`{go} a` or `{go} b`": "false  <nil>",
		"`3`":                  "false  <nil>",
	} {
		c := ask("Why?\n=== BEGIN MARK SCHEME ===\nsecret\n=== END MARK SCHEME ===\n\n"+solution(model)+"\nBe brief.", "points:0")
		c.SetValues(map[string]string{"saved": "123,456"})
		q, err := Of(&c)
		value, _ := q.Value()
		if got := fmt.Sprintf("%t %s %v", q.IsNumber, q.Expr, value); err != nil || got != want || q.Before != "Why?" || q.After != "Be brief." || q.Points != 0 {
			t.Errorf("%q: got %s, %+v, %v", model, got, q, err)
		}
	}
}

func TestCopies(t *testing.T) {
	for _, c := range []notebook.Cell{ask("How many?\n"+Prompt, NumberTag, "within:0,5"), ask("How many?\n\n```text\n3\n```", "within:.5")} {
		if q, err := Of(&c); err != nil || !q.IsNumber || q.Model != "" || q.Within.RatString() != "1/2" || q.Points != 1 {
			t.Errorf("%q: got %+v, %v", c.Source, q, err)
		}
	}
}

func TestNoPointsWhereAStudentCouldNotEarnThem(t *testing.T) {
	for name, c := range map[string]struct {
		cell notebook.Cell
		want string
	}{
		"two models":   {ask("Why?\n" + solution("a") + solution("b")), "several answers"},
		"two prompts":  {ask("Why?\n" + Prompt + "\nHow?\n" + Prompt), "several answers"},
		"hidden":       {ask("Why?\n"+solution("a"), "remove-input"), "does not show it"},
		"introduction": {ask("Now write it."), "only introduce"},
		"with points":  {ask("Why?", "points:1"), ""},
	} {
		if q, err := Of(&c.cell); err != nil || !strings.Contains(q.Unmarked, c.want) || (q.Points == 0) != (c.want != "") {
			t.Errorf("%s: got %+v, %v", name, q, err)
		}
	}
}

func TestFaults(t *testing.T) {
	for want, c := range map[string]notebook.Cell{
		"a.md:12: this number may mean 1250 or 1.250": ask("Why?\n" + solution("1,250")),
		`a.md:9: the tag "within:a"`:                  ask(solution("1"), "within:a"),
		`a.md:9: the tag "within:5%"`:                 ask(solution("1"), "within:5%"),
		`a.md:9: the tag "within:-1"`:                 ask(solution("1"), "within:-1"),
		`a.md:9: the tag "points:x"`:                  ask(solution("1"), "points:x"),
		"a.md:9: a tag within: or number needs":       ask(solution("About 1"), "within:1"),
	} {
		nb := &notebook.Notebook{Path: "a.md", Cells: []notebook.Cell{c}}
		if _, err := Of(&c); err == nil || !strings.HasPrefix(At(nb, 1, err).Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
