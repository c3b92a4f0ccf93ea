package question

import (
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook/region"
)

// With returns the cell's source with an answer in its place, in a fence that keeps it text.
// A blank answer leaves the prompt.
func (q Question) With(answer string) string {
	placed := Prompt
	if strings.TrimSpace(answer) != "" {
		fence := "```"
		for strings.Contains(answer, fence) {
			fence += "`"
		}
		placed = fence + "text\n" + lineBreak.ReplaceAllString(answer, "\n") + "\n" + fence
	}
	return strings.Join(slices.DeleteFunc([]string{q.Before, placed, q.After}, func(part string) bool { return part == "" }), "\n\n")
}

// AnswerIn returns what a student has put into a copy of the cell, or "". That is all but the
// question's own words, the prompt, the markers and a folded model. Where it cannot tell
// whose a line is, the line is part of the answer.
func (q Question) AnswerIn(source string) string {
	source = q.withoutFold(lineBreak.ReplaceAllString(source, "\n"))
	if rest, ok := cutStart(strings.TrimLeft(source, "\n"), q.Before); ok {
		if rest, ok = strings.CutSuffix(strings.TrimRight(rest, " \t\n"), q.After); ok {
			return answerOf(piecesOf(rest, ""))
		}
	}
	pieces := piecesOf(source, q.Before+"\n"+q.After)
	before, after := dropSame(pieces, q.Before), dropSame(backward(pieces), q.After)
	withRewording := answerOf(pieces)
	dropReworded(pieces, before, true)
	dropReworded(backward(pieces), after, false)
	if answer := answerOf(pieces); answer != "" || slices.ContainsFunc(pieces, (*piece).isPlace) {
		return answer
	}
	return withRewording // the prompt has gone, so they typed something
}

// withoutFold takes the folded model out of a copy of a practice edition. A computed one may read otherwise there.
func (q Question) withoutFold(source string) string {
	m := markedFold.FindStringSubmatch(source)
	if m == nil || q.Unfolded() == strings.TrimSpace(q.Model) || q.Expr == "" && m[1] != strings.TrimSpace(q.Model) {
		return source
	}
	return strings.Replace(source, m[1], "", 1)
}

// A piece is a line of a student's cell, or a whole fence with an answer.
type piece struct {
	text    string
	fenced  bool
	dropped bool // it is the question's
}

// isPlace reports whether the piece shows where the answer belongs.
func (p *piece) isPlace() bool {
	return p.fenced || promptWords.MatchString(p.text) || region.IsMarker(p.text)
}

var (
	opensAnswer = regexp.MustCompile("^(```+)text *$")
	promptWords = regexp.MustCompile(`\*Your answer here\.?\*|Your answer here\.?`)
	inAsterisks = regexp.MustCompile(`^\*([^*]*)\*$`)
	markedFold  = regexp.MustCompile(`(?s)BEGIN SOLUTION.*?(<details.*?</details>)`)
	word        = regexp.MustCompile(`\pL+`)
	joinedWords = regexp.MustCompile(`[\pL\d]\n\S`)
)

// piecesOf splits a source. A fence that is also in the question's own text is only so many lines.
func piecesOf(source, own string) (pieces []*piece) {
	lines := strings.Split(source, "\n")
	unclosed := map[string]bool{} // so that no search to the end is made twice
	for i := 0; i < len(lines); i++ {
		p := &piece{text: lines[i]}
		if m := opensAnswer.FindStringSubmatch(lines[i]); m != nil && !unclosed[m[1]] {
			end := i + 1 + slices.IndexFunc(lines[i+1:], func(line string) bool { return strings.TrimRight(line, " ") == m[1] })
			if unclosed[m[1]] = end == i; end > i && !strings.Contains(own, strings.Join(lines[i:end+1], "\n")) {
				p, i = &piece{text: strings.Join(lines[i+1:end], "\n"), fenced: true}, end
			}
		}
		pieces = append(pieces, p)
	}
	return pieces
}

func backward(pieces []*piece) []*piece {
	pieces = slices.Clone(pieces)
	slices.Reverse(pieces)
	return pieces
}

// cutStart returns what follows start in a text, unless that would split a word or a number.
func cutStart(text, start string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, start)
	if ok && start != "" && rest != "" {
		ok = !joinedWords.MatchString(start[strings.LastIndexByte(start, '\n')+1:] + "\n" + rest[:1])
	}
	return rest, ok
}

// A side is what remains to be found of the text on one side of the answer.
type side struct {
	missing  []string // its lines
	anyFound bool
}

// dropSame drops, for each line of a text, the first piece that is the same, or else the start of the first that begins with it.
func dropSame(pieces []*piece, text string) (s side) {
	for line := range strings.SplitSeq(text, "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		find := func(matches func(rest string) bool) int {
			return slices.IndexFunc(pieces, func(p *piece) bool {
				rest, ok := cutStart(strings.TrimSpace(p.text), line)
				return ok && !p.fenced && !p.dropped && matches(rest)
			})
		}
		if i := find(func(rest string) bool { return rest == "" }); i >= 0 {
			pieces[i].dropped, s.anyFound = true, true
		} else if i := find(func(string) bool { return true }); i >= 0 {
			pieces[i].text, s.anyFound = strings.TrimSpace(pieces[i].text)[len(line):], true
		} else {
			s.missing = append(s.missing, line)
		}
	}
	return s
}

// dropReworded drops at most one piece for each missing line, from the start of the pieces as far as the
// answer's place. It drops those of two words or more, of which half are words of the missing lines.
// Any words will do beside a fence, and for the first line above a prompt if no line of the question was found.
func dropReworded(pieces []*piece, s side, isAbove bool) {
	place := slices.IndexFunc(pieces, (*piece).isPlace)
	isFence, mustBeQuestion := place >= 0 && pieces[place].fenced, place >= 0 && isAbove && !s.anyFound
	if place >= 0 {
		pieces = pieces[:place]
	}
	unused := word.FindAllString(strings.ToLower(strings.Join(s.missing, " ")), -1)
	var last *piece
	left := len(s.missing)
	for _, p := range pieces {
		words := word.FindAllString(strings.ToLower(p.text), -1)
		if p.dropped || left == 0 || len(words) < 2 {
			continue
		}
		rest := slices.Clone(unused)
		for _, w := range words {
			if i := slices.Index(rest, w); i >= 0 {
				rest = slices.Delete(rest, i, i+1)
			}
		}
		if 2*(len(unused)-len(rest)) >= len(words) || isFence || mustBeQuestion && last == nil {
			p.dropped, last, unused, left = true, p, rest, left-1
		}
	}
	if last != nil && isAbove { // they may have typed on from the question's last word
		fields := strings.Fields(s.missing[len(s.missing)-1])
		if _, typed, ok := strings.Cut(last.text, " "+fields[len(fields)-1]+" "); ok {
			last.text, last.dropped = typed, false
		}
	}
}

// answerOf joins the pieces that are left. A fence's text stays exactly as it is.
func answerOf(pieces []*piece) string {
	var parts, lines []string
	flush := func() {
		typed := strings.TrimSpace(promptWords.ReplaceAllString(strings.Join(lines, "\n"), ""))
		if typed = strings.TrimSpace(inAsterisks.ReplaceAllString(typed, "$1")); typed != "" {
			parts = append(parts, typed)
		}
		lines = nil
	}
	for _, p := range pieces {
		switch {
		case p.fenced:
			if flush(); strings.TrimSpace(p.text) != "" {
				parts = append(parts, p.text)
			}
		case p.dropped:
			flush()
		case !region.IsMarker(p.text):
			lines = append(lines, p.text)
		}
	}
	flush()
	return strings.Join(parts, "\n\n")
}
