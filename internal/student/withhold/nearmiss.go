package withhold

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/region"
)

// Only the documented tags and markers withhold. This file finds what looks like one and
// is not, which is an error, since passing over it would publish what it was meant to hide.

// The kinds of word, as the letters that [kinds] gives.
const (
	secretWord   = 'S' // solution, hidden and mark scheme, also with a slip of the finger
	shoutedWord  = 'X' // the same in capitals
	boundaryWord = 'B' // begin, end and their like
	fillerWord   = 'f'
	otherWord    = 'o'
)

var (
	word       = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+`) // so that endSolution is two
	twoWords   = regexp.MustCompile(`(?i)(hidden)[\s_-]*(?:check|test)s?|(mark)(?:ing)?[\s_-]*(scheme)`)
	secretive  = regexp.MustCompile(`^(hidden|markscheme|soln$)|solution`)
	innocent   = regexp.MustCompile(`(re|dis|ab)solution`)
	boundaries = regexp.MustCompile(`^(begin|start|end|stop|finish|region|endregion)(s|es|ning)?$`)
	fillers    = regexp.MustCompile(`^(of|the|your|my|model|sample|code|here|below|above)$`)
)

// kinds returns a letter for each word of a text.
func kinds(text string) string {
	var letters []byte
	for _, w := range word.FindAllString(twoWords.ReplaceAllString(text, "$1$2$3"), -1) {
		kind := byte(otherWord)
		switch lower := strings.ToLower(w); {
		case secretive.MatchString(lower) && !innocent.MatchString(lower), oneSlip(lower, "solution"), oneSlip(lower, "hidden") && lower[0] == 'h':
			if kind = secretWord; w == strings.ToUpper(w) {
				kind = shoutedWord
			}
		case boundaries.MatchString(lower):
			kind = boundaryWord
		case fillers.MatchString(lower):
			kind = fillerWord
		}
		letters = append(letters, kind)
	}
	return string(letters)
}

// oneSlip reports whether a and b differ by at most a letter that was added,
// dropped, changed or swapped with the next.
func oneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

func hasSecretWord(text string) bool {
	return strings.ContainsAny(kinds(text), string([]rune{secretWord, shoutedWord}))
}

func isSecretWord(text string) bool { return len(kinds(text)) == 1 && hasSecretWord(text) }

// checkMetadata refuses a tag, a key or a title that has a secret word in it, and a value that is one.
func checkMetadata(c *notebook.Cell) error {
	for _, key := range slices.Sorted(maps.Keys(c.Metadata)) {
		values, isList := c.Metadata[key].([]any)
		if !isList {
			values = []any{c.Metadata[key]}
		}
		if hasSecretWord(key) {
			return notATag(key)
		}
		for _, value := range values {
			text, _ := value.(string)
			if isSecretWord(text) || (key == "tags" || key == "title") && hasSecretWord(text) {
				return notATag(text)
			}
		}
	}
	return nil
}

func notATag(text string) error {
	return fmt.Errorf(`%q withholds nothing: write tags=["%s"] or tags=["%s"] to leave the cell out, or use another word to publish it`, text, region.Solution, region.HiddenCheck)
}

var (
	quotation = regexp.MustCompile("\"[^\"]*\"|`[^`]*`")
	comment   = regexp.MustCompile(`(?:(?:^|[^:])//|/\*|<!--|(?:^|\s)#|^\s*(?:--|%|;|==))(.*)`)
	heading   = regexp.MustCompile(`^\s*#`)
	// blockOptions matches a line of prose that opens a block, wherever it stands.
	blockOptions = regexp.MustCompile("^(?:[\\s>]|[-+*]\\s|\\d+[.)]\\s)*(?:```[^`]*$|~~~|:::|<!--\\s*#)")
	// htmlBlock matches a class or an id, and the label of a fold.
	htmlBlock = regexp.MustCompile(`<\w+\s[^<>]*\b(?:class|id)=("[^"]*"|'[^']*'|[^\s>]*)|<summary>(.*?)</summary>`)
	// cellOption matches a comment in Quarto's manner.
	cellOption = regexp.MustCompile(`^\s*(?://|#)\s?\|\s*([\w-]+)\s*:(.*)`)
	// scriptCell matches the line that opens a cell in a script, as Jupytext writes one.
	scriptCell = regexp.MustCompile(`^(?://|#)\s?(?:%%|\+)\s.*=`)
	otterBlock = regexp.MustCompile(`^\s*#\s*BEGIN (QUESTION|TESTS)\s*$`)
	shouted    = regexp.MustCompile(`(BEGIN|END)[\s_-]*(SOLUTION|ANSWER|HIDDEN|MARK SCHEME)`)

	closing = regexp.MustCompile(`(?i)^\PL*(end|stop|finish)`)

	// These match the kinds of a line's words.
	startsShouted  = regexp.MustCompile(`^f*X`)
	besideBoundary = regexp.MustCompile(`Bf*[SX]|[SX]B`)
	onlyMarker     = regexp.MustCompile(`^f*(Bf*[SX]|[SX]B)f*$`)
)

// checkLine refuses a line, outside any region, that looks as if it should withhold something.
// With no type of cell the line is data, where only a marker in capitals is suspect.
func checkLine(line, cellType string) error {
	line = strings.TrimSpace(region.PlainSpaces(line))
	switch {
	case cellType == "" && !shouted.MatchString(line):
		return nil
	case cellType == notebook.Raw && otterBlock.MatchString(line):
		return fmt.Errorf("this is a marker of otter's, whose blocks span cells: %s", tagInstead)
	case region.IsMarker(line) || !hasSecretWord(line) && !shouted.MatchString(line):
		return nil
	case cellType == notebook.Markdown && (blockOptions.MatchString(line) || isSecretHTML(line)):
		return errors.New("this block is not withheld: put it between <!-- BEGIN SOLUTION --> and <!-- END SOLUTION -->, or use another word to publish it")
	case scriptCell.MatchString(line):
		return errors.New("a cell of a script is not withheld: leave the file out, or put the cell between // BEGIN SOLUTION and // END SOLUTION")
	case isMarkerLike(line, cellType == notebook.Markdown):
		return fmt.Errorf("%q is not a marker: write one such as // BEGIN SOLUTION or <!-- END HIDDEN CHECK --> on a line of its own; if it is only text, %s", line, rewording(line, cellType == notebook.Markdown))
	}
	return nil
}

// rewording says how a line that only looks like a marker can pass.
func rewording(line string, inProse bool) string {
	quoted := word.ReplaceAllStringFunc(line, func(w string) string {
		if hasSecretWord(w) {
			return `"` + w + `"`
		}
		return w
	})
	if isMarkerLike(quoted, inProse) {
		return "use another word"
	}
	return "put the word in quotes: " + quoted
}

var codeSpan = regexp.MustCompile("`[^`]*`")

func isSecretHTML(line string) bool {
	return slices.ContainsFunc(htmlBlock.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1), func(m []string) bool {
		return hasSecretWord(m[1] + m[2])
	})
}

const tagInstead = `tag each cell that is to be withheld "solution" or "hidden-check"`

// isMarkerLike reports whether a line has a comment with a secret word that stands alone, first in
// capitals, or beside a word such as "begin". What is in quotes is only spoken of. A sentence such as
// "The solution starts from a1." may pass, since a region would also need a line that says "end".
func isMarkerLike(line string, inProse bool) bool {
	if m := cellOption.FindStringSubmatch(line); m != nil {
		return hasSecretWord(m[1]) || isSecretWord(m[2]) || m[1] == "tags" && hasSecretWord(m[2])
	}
	line = quotation.ReplaceAllString(line, " ")
	m := comment.FindStringSubmatch(line)
	switch {
	case shouted.MatchString(line):
		return true
	case m == nil || inProse && heading.MatchString(line):
		return (inProse || !strings.ContainsAny(line, "(=,{")) && onlyMarker.MatchString(kinds(line))
	}
	words := kinds(m[1])
	isSentence := len(words) >= 5 && strings.HasSuffix(m[1], ".") && !onlyMarker.MatchString(words) && !closing.MatchString(m[1])
	return isSecretWord(m[1]) || startsShouted.MatchString(words) || besideBoundary.MatchString(words) && !isSentence
}
