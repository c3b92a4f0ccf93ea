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

// fillValues replaces each `{go} expression` and each stand-in for a value in the
// tree of the current cell with the value that was saved for it, as text. One that has
// no value stays as it was typed, but no expression stays in a page that shows no code.
func fillValues(tree *html.Node, at *cursor, noCode bool) {
	values := at.cell.Values()
	valueOf := func(code string) (string, bool) {
		value, saved := savedValue(at, values, code)
		if _, isExpression := notebook.Expression(code); isExpression && !saved && noCode {
			return "?", true
		}
		return value, saved
	}
	walk(tree, func(n *html.Node) bool {
		switch {
		case is(n, "span"):
			fillStandIn(n, at, values)
		case is(n, "code") && !within(n, "pre"):
			if value, ok := valueOf(textOf(n)); ok {
				replace(n, textNode(value))
			}
		case isFormula(n) && isText(n.FirstChild):
			setAttr(n, markdown.TeXAttribute, fillCode(texOf(n), func(code string) (string, bool) {
				value, ok := valueOf(code)
				return asTeX(value), ok
			}))
			n.FirstChild.Data = fillCode(n.FirstChild.Data, valueOf)
		}
		return true
	})
}

func fillStandIn(span *html.Node, at *cursor, values map[string]string) {
	expression, ok := notebook.StandInExpression(attr(span, notebook.ValueAttribute))
	if !ok {
		return
	}
	removeAttr(span, notebook.ValueAttribute)
	if value, saved := values[expression]; saved {
		setChildren(span, textNode(value))
	} else {
		warnOfNoValue(at, expression, standInTyped(expression))
	}
}

// savedValue returns the value of a code span, given the text between its backticks.
// It warns of an expression that has none.
func savedValue(at *cursor, values map[string]string, code string) (string, bool) {
	expression, ok := notebook.Expression(code)
	value, saved := values[expression]
	if ok && !saved {
		warnOfNoValue(at, code, "`"+abridge(code, 80)+"`")
	}
	return value, ok && saved
}

// warnOfNoValue finds the line by what is typed, and names the expression as it is shown.
func warnOfNoValue(at *cursor, typed, shown string) {
	at.warnAt(typed, "%s has no saved value: run the notebook", shown)
}

func standInTyped(expression string) string {
	return notebook.ValueAttribute + `="` + abridge(expression, 80) + `"`
}

// fillCode replaces each code span in a formula for which there is a value.
func fillCode(formula string, valueOf func(code string) (string, bool)) string {
	return codeSpan.ReplaceAllStringFunc(formula, func(span string) string {
		if value, ok := valueOf(strings.Trim(span, "`")); ok {
			return value
		}
		return span
	})
}

// asTeX returns the TeX that shows a value inside a formula.
func asTeX(value string) string {
	if numeral.MatchString(value) {
		return "{" + numeralTeX.Replace(value) + "}"
	}
	return `\text{` + textTeX.Replace(value) + "}"
}
