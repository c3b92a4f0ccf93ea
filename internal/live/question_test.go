package live_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/test/testenv"
)

// pick returns up to most of the parts, joined at random.
func pick(r *rand.Rand, most int, parts ...string) string {
	var b strings.Builder
	for range r.IntN(most + 1) {
		b.WriteString(parts[r.IntN(len(parts))])
	}
	return b.String()
}

func readCases(t *testing.T, name string, cases any) {
	t.Helper()
	testenv.Must(t, json.Unmarshal([]byte(testenv.ReadFile(t, "../notebook/question/testdata/"+name)), cases))
}

// checkNumber holds the page's readings of an entry to Go's, and returns how many there are.
func (p page) checkNumber(entry string) int {
	p.t.Helper()
	var got, want []string
	p.call(&got, `(entry) => number.readNumber(entry).map(({value}) => value.join("/"))`, entry)
	for i, fraction := range got {
		n, _ := new(big.Rat).SetString(fraction)
		got[i] = n.String()
	}
	texts := []string{entry}
	_, err := question.ReadNumber(entry)
	if both, ok := errors.AsType[question.AmbiguousError](err); ok {
		texts = []string{both.Thousands, both.Decimal}
	}
	for _, text := range texts {
		if n, err := question.ReadNumber(text); err == nil {
			want = append(want, n.String())
		}
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("the page reads %q as %q, and marking as %q", entry, got, want)
	}
	return len(want)
}

func TestPageReadsNumbersAsMarkingDoes(t *testing.T) {
	p, r := newPage(t), rand.New(rand.NewPCG(1, 2))
	var cases struct{ Read []struct{ Text string } }
	readCases(t, "numbers.json", &cases)
	for _, c := range cases.Read {
		p.checkNumber(c.Text)
	}
	var byReadings [3]int
	for range 4000 {
		byReadings[p.checkNumber(pick(r, 5, "0", "1", "7", "25", "125", "1,250", ",000", ",", ".", "/", " ", "%", "-", "+", "\u2212", "e", "E-", "\u00a0", "\n", "x"))]++
	}
	if slices.Min(byReadings[:]) < 50 || len(cases.Read) == 0 {
		t.Errorf("too few entries of some kind: %v generated, %d saved", byReadings, len(cases.Read))
	}
}

func TestPageJudgesNumbersAsMarkingDoes(t *testing.T) {
	p, r := newPage(t), rand.New(rand.NewPCG(3, 4))
	right := 0
	const trials = 1000
	for range trials {
		value, within, withinText := big.NewRat(r.Int64N(41)-20, 1+r.Int64N(9)), (*big.Rat)(nil), ""
		edge := new(big.Rat).Mul(value, big.NewRat(5, 1e9))
		if r.IntN(2) == 0 {
			within = big.NewRat(r.Int64N(4), 10)
			edge, withinText = within, within.String()
		}
		miss := new(big.Rat).Mul(edge, big.NewRat((1e9+r.Int64N(15)-4)*(2*r.Int64N(2)-1), 1e9))
		answer := miss.Add(miss, value)
		var got bool
		p.call(&got, `(entry, ...rest) => number.isRight(number.readNumber(entry)[0].value, ...rest)`, answer.String(), value.String(), withinText)
		if want := question.IsRight(answer, value, within); got != want {
			t.Errorf("%v for %v within %q: the page says %t, and marking %t", answer, value, withinText, got, want)
		} else if got {
			right++
		}
	}
	if right < trials/4 || right > trials*3/4 {
		t.Errorf("%d of %d answers were right, so they do not lie about the edge", right, trials)
	}
}

func TestPageSaysHowItReadANumber(t *testing.T) {
	p := newPage(t)
	for entry, want := range map[string]string{
		"25%": "0.25", "-1/8": "-0.125", "0": "0", "2/3": "about 0.666667", "12,345,678,901": "12345678901",
		"1e-7": "1e-7", "0,1": "0.1", "1e999": "a number of over 300 digits", "1e-999": "about 0",
	} {
		var got string
		if p.call(&got, `(entry) => number.describeNumber(number.readNumber(entry)[0].value)`, entry); got != want {
			t.Errorf("%s is read as %s, want %s", entry, got, want)
		}
	}
}

// checkAnswer holds the answer that the page finds in a cell to Go's.
func (p page) checkAnswer(q question.Question, source string) {
	p.t.Helper()
	var got string
	p.call(&got, `question.answerIn`, wordingOf(q), source)
	if want := q.AnswerIn(source); got != want {
		p.t.Errorf("in %q, asked as %q, the page finds %q, and marking %q", source, wordingOf(q), got, want)
	}
}

func wordingOf(q question.Question) map[string]any {
	return map[string]any{"before": q.Before, "after": q.After, "model": q.Model, "computed": q.Expr != ""}
}

func TestPageFindsAnswersAsMarkingDoes(t *testing.T) {
	p, r := newPage(t), rand.New(rand.NewPCG(5, 6))
	var cases struct {
		In []struct {
			question.Question
			Source string
		}
	}
	if readCases(t, "answers.json", &cases); len(cases.In) == 0 {
		t.Fatal("no saved cases")
	}
	for _, c := range cases.In {
		p.checkAnswer(c.Question, c.Source)
	}
	const fold = "<details><summary>Answer</summary>\n\n3\n\n</details>"
	prose := []string{"How far is it?", "How near is it?", "Give a number", "Größe der Straße", " it? ", " ", "7", "\n", "\n", "\n\n", "\n```text\nx\n```\n"}
	typed := append([]string{question.Prompt, "Your answer here", "*", "```", "\r\n", "$&", "\n<!-- BEGIN SOLUTION -->\n", "\n<!--\u00a0END\u00a0SOLUTION -->\n", fold}, prose...)
	for range 1500 {
		q := question.Question{Before: strings.TrimSpace(pick(r, 5, prose...)), After: strings.TrimSpace(pick(r, 2, prose...)), Model: pick(r, 2, fold, "3"), Expr: pick(r, 1, "n")}
		answer := pick(r, 4, typed...)
		var got string
		if p.call(&got, `question.withAnswer`, wordingOf(q), answer); got != q.With(answer) {
			t.Fatalf("the page writes %q, and Go %q", got, q.With(answer))
		}
		p.checkAnswer(q, got)
		p.checkAnswer(q, q.Before+pick(r, 5, typed...)+q.After)
		p.checkAnswer(q, fmt.Sprint(pick(r, 4, prose...), "\n", pick(r, 4, typed...), "\n", pick(r, 2, prose...)))
		if t.Failed() {
			return
		}
	}
}

func TestQuestionsFindTheirPartners(t *testing.T) {
	p := newPage(t)
	const far = "How far is the knight from home?"
	for name, c := range map[string]struct {
		from, to []text
		want     []int
	}{
		"by id":             {[]text{{"a", far}}, []text{{"b", far}, {"a", "Say why."}}, []int{1}},
		"by text":           {[]text{{"a", far}}, []text{{"b", "How far is the knight from home now?"}, {"c", "How far is the\nknight from home?"}}, []int{1}},
		"by most words":     {[]text{{"", far}}, []text{{"", "Why?"}, {"", "How far is the knight from its home?"}}, []int{1}},
		"not by a few":      {[]text{{"", far}}, []text{{"", "How likely is the knight to be trapped?"}}, []int{-1}},
		"twins in order":    {[]text{{"", "Why?"}, {"", "Why?"}}, []text{{"", "Why?"}, {"", far}, {"", "Why?"}}, []int{0, 2}},
		"not one that fits": {[]text{{"", "Is it 1 or not?"}, {"", "Is it 2 or not?"}}, []text{{"", "Is it 2 or not?"}}, []int{-1, 0}},
	} {
		var got []int
		p.call(&got, `(...lists) => match.match(...lists.map((list) => list.map(([id, before]) => match.markOfQuestion(id, {before, after: ""}))))`, c.from, c.to)
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: partners %v, want %v", name, got, c.want)
		}
	}
	var got []int
	if p.call(&got, `(id, x) => match.match([match.markOf(id, x)], [match.markOfQuestion(id, {before: x, after: ""})])`, "a", "x"); got[0] != -1 {
		t.Error("code is paired with a question")
	}
}
