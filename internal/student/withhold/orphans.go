package withhold

import (
	"regexp"
	"strings"

	"example.com/knightbook/internal/notebook"
)

// definition matches that of a footnote or a link, whose label is its group. A footnote goes on
// to a blank line or another definition, and after that as far as its lines are indented.
var definition = regexp.MustCompile(`(?m)^ {0,3}(?:(\[\^[^\]\n]+\]):.*(?:\n[^\[\n].*|\n+(?: {4}|\t).*)*|(\[[^\]\n]+\]):.*)`)

var definitionStart = regexp.MustCompile(`(?m)^ {0,3}\[[^\]\n]+\]:`)

// dropOrphans takes out of the prose the footnotes and link definitions that only the part
// which it has lost referred to. Lines keep their numbers.
func dropOrphans(whole, rest *notebook.Notebook) {
	before := proseOf(whole)
	for now := proseOf(rest); now != before; now = proseOf(rest) {
		for i := range rest.Cells {
			c := &rest.Cells[i]
			if c.Type != notebook.Markdown {
				continue
			}
			source := definition.ReplaceAllStringFunc(c.Source, func(text string) string {
				m := definition.FindStringSubmatch(text)
				if label := strings.ToLower(m[1] + m[2]); refersTo(before, label) && !refersTo(now, label) {
					return strings.Repeat("\n", strings.Count(text, "\n"))
				}
				return text
			})
			if source != c.Source {
				c.SetSource(source)
			}
		}
		before = now // a footnote that has gone may have had a link
	}
}

func proseOf(nb *notebook.Notebook) string {
	var prose strings.Builder
	for _, c := range nb.Cells {
		if c.Type == notebook.Markdown {
			prose.WriteString("\n" + strings.ToLower(c.Source))
		}
	}
	return prose.String()
}

func refersTo(prose, label string) bool {
	return strings.Contains(definitionStart.ReplaceAllString(prose, ""), label)
}
