package rubric

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
)

// A Reply is what a hand-in has for a question.
type Reply struct {
	Text    string // "" if the prompt is untouched
	Missing bool   // no cell is the question's
}

// Replies returns one for each of the lesson's questions. Cells that the student has added right under
// a question are part of a written answer, and stand in for a number that is not in its place.
func (w *Work) Replies() map[*Exercise]Reply {
	replies, found := map[*Exercise]Reply{}, w.findQuestions(w.Lesson)
	w.pairRewritten(found)
	strays := w.strayAnswers(found)
	for _, e := range w.Lesson.Questions {
		at := slices.Index(found, e.Cell)
		if at < 0 {
			replies[e] = Reply{Missing: true}
			continue
		}
		source := w.Notebook.Cells[at].Source
		q := *e.Question
		q.Before, q.After = asAsked(q, w.Notebook.Cells[at])
		texts := []string{q.AnswerIn(source)}
		if !e.Question.IsNumber || texts[0] == "" {
			for i := at + 1; i < len(found) && found[i] == 0; i++ {
				text, isAdded := w.added(i, e)
				if texts = append(texts, text); !isAdded {
					break
				}
			}
		}
		isTyped := !q.IsNumber && !strings.Contains(source, "```text") // and not written by a page
		if (texts[0] == "" || isTyped) && !hasAllInOrder(source, q.Before+"\n"+q.After) {
			texts[0] = source // they may have typed among the question's own words
		}
		texts = slices.DeleteFunc(slices.Compact(texts), func(text string) bool { return text == "" })
		if len(texts) == 0 {
			texts = strays
		}
		replies[e] = Reply{Text: strings.Join(texts, "\n\n")}
	}
	return replies
}

// strayAnswers returns the cells in which a page has kept answers to questions that it no longer has.
// Any of them may be meant for a question that was left blank, and only the teacher can tell.
func (w *Work) strayAnswers(found []int) (texts []string) {
	for i, c := range w.Notebook.Cells {
		before, after, isNoted := question.NotedWording(c)
		if !isNoted || found[i] != 0 || question.Is(&c) {
			continue
		}
		if answer := (question.Question{Before: before, After: after}).AnswerIn(c.Source); answer != "" {
			texts = append(texts, before+"\n\n"+answer)
		}
	}
	return texts
}

// asAsked returns the text around the answer as the student had it. A site's copy and a handout note that.
func asAsked(q question.Question, c notebook.Cell) (before, after string) {
	if before, after, ok := question.NotedWording(c); ok {
		return before, after
	}
	return asResolved(q.Before, c.Source), asResolved(q.After, c.Source)
}

// asResolved returns a question's text with the values and references that a copy of its cell has in their places.
func asResolved(text, source string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if parts := unresolved.Split(line, -1); len(parts) > 1 && proseWord.MatchString(strings.Join(parts, "")) {
			for n := range parts {
				parts[n] = regexp.QuoteMeta(parts[n])
			}
			// What ends a line is taken to be one word, as an answer may follow it.
			pattern := strings.Join(parts[:len(parts)-1], ".*?") + `\S+`
			if last := parts[len(parts)-1]; last != "" {
				pattern = strings.Join(parts, ".*?")
			}
			lines[i] = cmp.Or(regexp.MustCompile("(?m)^"+strings.ToValidUTF8(pattern, ".")).FindString(source), line)
		}
	}
	return strings.Join(lines, "\n")
}

// hasAllInOrder reports whether a cell has each line of a question unbroken, but for spaces and for what a copy has resolved.
func hasAllInOrder(source, text string) bool {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	rest := squeeze(source)
	for part := range strings.SplitSeq(unresolved.ReplaceAllString(text, "\n"), "\n") {
		var found bool
		if _, rest, found = strings.Cut(rest, squeeze(part)); !found {
			return false
		}
	}
	return true
}

// alike is the share of a text's words that another must have to be taken for a copy of it.
const alike = 0.75

// findQuestions returns, for each cell of the hand-in, the number of the lesson's cell whose question it is, or 0.
// The evidence is its words, its id and its tag. The likeliest pairs go first, and equals in their order.
func (w *Work) findQuestions(l *Lesson) []int {
	type pair struct {
		question, cell int
		score          float64
	}
	var pairs []pair
	for n := range l.edition.Cells {
		given := &l.edition.Cells[n]
		if !question.Is(given) {
			continue
		}
		q, _ := question.Of(given) // Strip has reported any error
		words := wordsOf(cmp.Or(strings.TrimSpace(q.Before+"\n"+q.After), question.Prompt))
		for i := range w.Notebook.Cells {
			c := &w.Notebook.Cells[i]
			sameID := c.ID != "" && c.ID == given.ID
			if c.Type == notebook.Code && !sameID {
				continue
			}
			score := share(words, w.wordsAt(i))
			if sameID {
				score += 2
			}
			if question.Is(c) {
				score += 0.3
			}
			if q.Before != "" && strings.HasPrefix(c.Source, q.Before) {
				score += 0.5
			}
			if score >= alike {
				pairs = append(pairs, pair{n + 1, i, score})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })
	found := make([]int, len(w.Notebook.Cells))
	for _, p := range pairs {
		if found[p.cell] == 0 && !slices.Contains(found, p.question) {
			found[p.cell] = p.question
		}
	}
	return found
}

// pairRewritten pairs the questions that were not found with the hand-in's other tagged cells, in
// order, if there are as many of each. A student may have written over a question, or the teacher reworded it.
func (w *Work) pairRewritten(found []int) {
	var cells, questions []int
	for i := range w.Notebook.Cells {
		isCopy := func(e *Exercise) bool { return share(wordsOf(e.Question.Before), w.wordsAt(i)) >= alike }
		if found[i] == 0 && question.Is(&w.Notebook.Cells[i]) && !slices.ContainsFunc(w.Lesson.Questions, isCopy) {
			cells = append(cells, i)
		}
	}
	for _, e := range w.Lesson.Questions {
		if !slices.Contains(found, e.Cell) {
			questions = append(questions, e.Cell)
		}
	}
	if len(cells) == len(questions) {
		for n, i := range cells {
			found[i] = questions[n]
		}
	}
}

// added returns the student's own text in a cell below a question, and whether more may follow.
func (w *Work) added(index int, e *Exercise) (text string, isAdded bool) {
	c, l := &w.Notebook.Cells[index], w.Lesson
	if question.Is(c) && share(wordsOf(e.Question.Before), w.wordsAt(index)) >= alike { // the question's cell was copied
		return e.Question.AnswerIn(c.Source), true
	}
	if c.HasTag("solution") && c.Type == notebook.Markdown && e.Question.Model != "" { // a practice site's copy has the model here
		return "", true
	}
	if c.Type == notebook.Markdown && e.Cell < len(l.edition.Cells) {
		// In a Markdown file, what is typed under a question joins the prose that follows.
		first, _, _ := strings.Cut(strings.TrimSpace(l.edition.Cells[e.Cell].Source), "\n")
		if above, _, ok := strings.Cut(c.Source, "\n"+first); ok && first != "" && !strings.HasPrefix(c.Source, first) {
			return strings.TrimSpace(above), false
		}
		if below, ok := strings.CutPrefix(c.Source, asResolved(l.edition.Cells[e.Cell].Source, c.Source)); ok && first != "" {
			return strings.TrimSpace(below), false
		}
	}
	// An exercise's cell may have been written anew.
	if slices.ContainsFunc(w.own.cells[index+1].decls, func(d *decl) bool { return l.isAnswer(name{text: d.keys[0]}) }) {
		return "", false
	}
	isCopyOf := func(given notebook.Cell) bool {
		words := wordsOf(given.Source)
		return c.ID != "" && c.ID == given.ID ||
			c.Type == given.Type && !question.Is(&given) && share(words, w.wordsAt(index)) >= 0.5 && share(w.wordsAt(index), words) >= alike
	}
	if slices.ContainsFunc(l.edition.Cells, isCopyOf) || slices.ContainsFunc(l.Notebook.Cells, isCopyOf) {
		return "", false
	}
	return strings.TrimSpace(c.Source), true
}

var (
	proseWord = regexp.MustCompile(`[\pL\pN]+`)
	// unresolved matches what a reader's copy has in another form: values, references and labels.
	unresolved = regexp.MustCompile("`\\{go\\}[^`]*`|@[\\w-]+|\\{#[^{}]*\\}|<span data-[^<>]*>.*?</span>|\\\\(?:eqref|ref|label)\\{[^{}]*\\}")
)

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for _, word := range proseWord.FindAllString(strings.ToLower(unresolved.ReplaceAllString(text, " ")), -1) {
		words[word] = true
	}
	return words
}

func (w *Work) wordsAt(index int) map[string]bool {
	if w.words == nil {
		w.words = make([]map[string]bool, len(w.Notebook.Cells))
	}
	if w.words[index] == nil {
		w.words[index] = wordsOf(w.Notebook.Cells[index].Source)
	}
	return w.words[index]
}

// share returns the share of some words that are among others.
func share(words, others map[string]bool) float64 {
	n := 0
	for word := range words {
		if others[word] {
			n++
		}
	}
	return float64(n) / float64(max(len(words), 1))
}
