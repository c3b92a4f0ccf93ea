// Package question reads the exercises that need no code: cells of prose that ask for a number or a sentence.
//
// A page's script repeats [Question.With], [Question.AnswerIn], [ReadNumber] and [IsRight].
// The cases in testdata hold the two to each other.
package question

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/region"
)

const (
	// Prompt stands in the answer's place in a student edition.
	Prompt = region.ProsePrompt

	// NumberTag tells a student edition, which has no model, that a question asks for a number.
	NumberTag = "number"
)

// A Question is a cell of prose that is tagged exercise.
type Question struct {
	Before, After string // the text around the answer's place, without hidden regions or blank lines at its ends
	Model         string // the text between the markers; "" in a student edition
	IsNumber      bool
	Expr          string   // the Go expression, if the model is a computed number
	Within        *big.Rat // nil without the tag
	Points        float64
	Unmarked      string // why it has no points although no tag says so, or ""

	places int    // for an answer: regions, or else prompts
	value  string // as it is typed or saved
}

// Is reports whether a cell is a question.
func Is(c *notebook.Cell) bool { return c.Type == notebook.Markdown && c.HasTag("exercise") }

// Of reads a question of the teacher's, or of a student edition. An error is a [region.LineError]
// if it lies in the cell's text, and else lies in its tags; [At] says where.
func Of(c *notebook.Cell) (q Question, err error) {
	modelLine, err := q.split(c)
	if err != nil {
		return q, err
	}
	if err := q.readModel(c); err != nil {
		return q, region.LineError{Err: err, Line: modelLine}
	}
	if q.Points, err = Points(c); err != nil {
		return q, err
	}
	if q.Within, err = within(c); err != nil {
		return q, err
	}
	if q.Model == "" { // a student edition, or a copy with an answer in the model's place
		q.IsNumber = c.HasTag(NumberTag) || q.Within != nil && slices.ContainsFunc(linesOf(c.Source), opensAnswer.MatchString)
	}
	if !q.IsNumber && (q.Within != nil || c.HasTag(NumberTag)) {
		return q, errors.New("a tag within: or number needs a model answer that is one number or one `{go} value`, with nothing else between the markers")
	}
	if reason := q.whyUnmarked(c); reason != "" && q.Points > 0 {
		q.Points, q.Unmarked = 0, reason
	}
	return q, nil
}

// whyUnmarked says why students could lose the question's points through no fault of theirs, or returns "".
func (q Question) whyUnmarked(c *notebook.Cell) string {
	switch {
	case c.HasTag("remove-input") || c.HasTag("remove-cell"):
		return "a page does not show it"
	case q.places > 1:
		return "it has several answers: give each part a cell of its own"
	case q.places == 0 && !q.IsNumber && findTag(c, pointsTag) == nil:
		return "it may only introduce an exercise: give it a model answer, or a tag such as points:1"
	}
	return ""
}

// At puts the place in front of an error from [Of]. Cells count from 1.
func At(nb *notebook.Notebook, cell int, err error) error {
	if at, ok := errors.AsType[region.LineError](err); ok {
		return fmt.Errorf("%s: %w", nb.Place(cell, at.Line), err)
	}
	return fmt.Errorf("%s: %w", nb.PlaceOfOptions(cell), err)
}

// split finds the answer's place, and returns the first line of the model.
func (q *Question) split(c *notebook.Cell) (modelLine int, err error) {
	regions, err := region.Find(c.Source)
	if err != nil {
		return 0, err
	}
	lines := linesOf(c.Source)
	for i, r := range regions {
		if r.Secret != region.Solution {
			continue
		}
		if q.places++; q.places > 1 { // its prompt is a part of After
			q.Model += "\n\n" + joined(lines[r.First:r.Last-1])
			continue
		}
		modelLine = r.First + 1
		above := region.Cut(lines[:r.First-1], regions[:i])
		q.Before, q.Model, q.After = joined(above), joined(lines[r.First:r.Last-1]), joined(region.Cut(lines, regions)[len(above)+1:])
	}
	if modelLine > 0 {
		return modelLine, nil
	}
	lines = region.Cut(lines, regions)
	grading, _ := c.Metadata["nbgrader"].(map[string]any)
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == Prompt }); i >= 0 {
		q.Before, q.After = joined(lines[:i]), joined(lines[i+1:])
		q.places = 1 + strings.Count(q.After, Prompt)
	} else if grading["solution"] == true { // to nbgrader, an answer cell without markers is a solution as a whole
		q.Model, q.places = joined(lines), 1
	} else {
		q.Before = joined(lines)
	}
	return 1, nil
}

var (
	fold       = regexp.MustCompile(`(?s)<details[^>]*>\s*<summary[^>]*>.*?</summary>(.*?)</details>`)
	oneValue   = regexp.MustCompile("^(?:`[^`]+`|``.+``|<span\\s(?:[^>\"']|\"[^\"]*\"|'[^']*')*>([^<]*)</span>)$")
	pointsTag  = regexp.MustCompile(`(?i)^points?\s*[:=]\s*(.*)`)
	withinTag  = regexp.MustCompile(`(?i)^within\b\s*[:=]?\s*(.*)`)
	blankAbove = regexp.MustCompile(`^\s*\n`)
)

// Unfolded returns the model without the <details> around it, if it has any.
func (q Question) Unfolded() string {
	if m := fold.FindStringSubmatch(q.Model); m != nil && m[0] == strings.TrimSpace(q.Model) {
		return strings.TrimSpace(m[1])
	}
	return strings.TrimSpace(q.Model)
}

// readModel finds out whether the model is a number.
func (q *Question) readModel(c *notebook.Cell) error {
	model := notebook.Cell{Type: notebook.Markdown, Source: q.Unfolded()}
	if m, spans := oneValue.FindStringSubmatch(model.Source), model.Expressions(); m != nil && len(spans) == 1 {
		q.IsNumber, q.Expr, q.value = true, spans[0].Expr, m[1]
		if saved, ok := c.Values()[q.Expr]; ok {
			q.value = saved
		}
		return nil
	}
	_, err := ReadNumber(model.Source)
	if errors.Is(err, ErrNoNumber) {
		return nil
	}
	q.IsNumber, q.value = true, model.Source
	return err
}

// Value returns the number that is typed as the model, or that was saved for its expression.
// It returns false if there is none.
func (q Question) Value() (*big.Rat, bool) { return ReadValue(q.value) }

// Points returns what an exercise is worth, with code or without: 1, unless a tag says otherwise.
func Points(c *notebook.Cell) (float64, error) {
	m := findTag(c, pointsTag)
	if m == nil {
		return 1, nil
	}
	n, err := strconv.ParseFloat(m[1], 64)
	if err != nil || math.IsNaN(n) || n < 0 || n > 1e6 {
		return 0, fmt.Errorf("the tag %q needs a number from 0 to a million, as in points:2", m[0])
	}
	return n, nil
}

func within(c *notebook.Cell) (*big.Rat, error) {
	m := findTag(c, withinTag)
	if m == nil {
		return nil, nil
	}
	n, err := ReadNumber(m[1])
	if err != nil || n.Sign() < 0 || strings.Contains(m[1], "%") { // which could mean a share of the value
		return nil, fmt.Errorf("the tag %q needs the distance by which an answer may miss, as in within:0.01", m[0])
	}
	return n, nil
}

func findTag(c *notebook.Cell, pattern *regexp.Regexp) []string {
	tags, _ := c.Metadata["tags"].([]any)
	for _, t := range tags {
		tag, _ := t.(string)
		if m := pattern.FindStringSubmatch(tag); m != nil {
			return m
		}
	}
	return nil
}

var lineBreak = regexp.MustCompile(`\r\n?|\n`)

func linesOf(text string) []string {
	return strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
}

// joined returns lines as a text with no blank lines at its ends.
func joined(lines []string) string {
	return blankAbove.ReplaceAllString(strings.TrimRight(strings.Join(lines, "\n"), " \t\r\n"), "")
}
