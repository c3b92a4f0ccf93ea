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
// with the value that was saved for it, as text. One that has no value stays as
// it was typed, or becomes "?" in a page that shows no code.
func fillValues(tree *html.Node, at *cursor, noCode bool) {
	values := at.cell.Values()
	valueOf := func(code string) (string, bool) {
		expression, ok := notebook.Expression(code)
		value, saved := values[expression]
		if ok && !saved {
			at.warnAt(code, "`%s` has no saved value: run the notebook", abridge(code, 80))
		}
		if !saved && noCode {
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

// asTeX returns the TeX that shows a value inside a formula.
func asTeX(value string) string {
	if numeral.MatchString(value) {
		return "{" + numeralTeX.Replace(value) + "}"
	}
	return `\text{` + textTeX.Replace(value) + "}"
}
