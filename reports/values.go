package reports

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/reports/internal/markdown"
)

var (
	codeSpan   = regexp.MustCompile("`[^`]+`")
	numeral    = regexp.MustCompile(`^[-+]?[\d.,/]+%?$`)
	numeralTeX = strings.NewReplacer(",", "{,}", "%", `\%`)
	textTeX    = strings.NewReplacer(`\`, `\textbackslash{}`, "^", `\textasciicircum{}`, "~", `\textasciitilde{}`,
		"{", `\{`, "}", `\}`, "$", `\$`, "%", `\%`, "&", `\&`, "#", `\#`, "_", `\_`)
)

// fillValues replaces each `{go} expression` in the tree of the current cell
// with the value that was saved for it, as text.
func (a *article) fillValues(tree *html.Node) {
	values := a.cell.Values()
	valueOf := func(code string) (string, bool) {
		expression, ok := notebook.Expression(code)
		value, saved := values[expression]
		if ok && !saved {
			a.warnAt(code, "`%s` has no saved value: run the notebook", abridge(code, 80))
		}
		if !saved && a.NoCode {
			return "?", ok
		}
		return value, ok && saved
	}
	fill := func(text string, escape func(string) string) string {
		return codeSpan.ReplaceAllStringFunc(text, func(span string) string {
			if value, ok := valueOf(strings.Trim(span, "`")); ok {
				return escape(value)
			}
			return span
		})
	}
	walk(tree, func(n *html.Node) bool {
		switch {
		case is(n, "code"):
			if value, ok := valueOf(textOf(n)); ok {
				replace(n, textNode(value))
			}
		case isFormula(n) && isText(n.FirstChild):
			setAttr(n, markdown.TeXAttribute, fill(texOf(n), asTeX))
			n.FirstChild.Data = fill(n.FirstChild.Data, func(value string) string { return value })
		}
		return !is(n, "pre")
	})
}

func asTeX(value string) string {
	if numeral.MatchString(value) {
		return "{" + numeralTeX.Replace(value) + "}"
	}
	return `\text{` + textTeX.Replace(value) + "}"
}
