package question

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func readCases(t *testing.T, name string, into any) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnswers(t *testing.T) {
	var cases struct {
		With, In []struct {
			Question
			Name, Source, Answer string
		}
	}
	readCases(t, "answers.json", &cases)
	for _, c := range cases.With {
		if got := c.With(c.Answer); got != c.Source {
			t.Errorf("with %q: got %q, want %q", c.Answer, got, c.Source)
		}
	}
	for _, c := range cases.In {
		if got := c.AnswerIn(c.Source); got != c.Answer {
			t.Errorf("%s: got %q, want %q", c.Name, got, c.Answer)
		}
	}
}

func FuzzAnswerInUndoesWith(f *testing.F) {
	f.Add("Why?", "Be brief.", "```\n<!-- END SOLUTION -->\n"+Prompt)
	f.Add("```text\na\n```", "", "a")
	f.Add("Why?", "", " <details><summary>a</summary>b</details>\n")
	f.Fuzz(func(t *testing.T, before, after, answer string) {
		if strings.TrimSpace(answer) == "" || strings.Contains(before+after+answer, "\r") {
			return
		}
		q := Question{Before: joined(linesOf(before)), After: joined(linesOf(after)), Model: "<details><summary>a</summary>b</details>"}
		if got := q.AnswerIn(q.With(answer)); got != answer {
			t.Errorf("got %q, want %q", got, answer)
		}
		q.AnswerIn(answer + after + before) // any text can be read
	})
}
