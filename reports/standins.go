package reports

import (
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/reports/internal/markdown"
)

// A stand-in is a span whose typed text every other viewer shows, and which a
// page replaces. This file reads those for references and labels, and values.go
// those for values.
const (
	refAttribute = "data-ref" // <span data-ref="fig-walk">the figure above</span>

	// typedAttribute holds how a reference was typed, where that is not the element's text.
	typedAttribute = "data-typed"

	// numberElement stands for the "Figure 1." of a caption that is an ordinary
	// line of prose. It has a [markdown.NameAttribute].
	numberElement = "knightbook-number"
)

// readStandIns acts on the spans in a tree of Markdown that have a data-ref or a data-label.
func readStandIns(tree *html.Node) {
	walk(tree, func(n *html.Node) bool {
		switch {
		case isFormula(n) && isDisplayed(n):
			labelTags(n)
		case is(n, "span") && attr(n, refAttribute) != "":
			name := attr(n, refAttribute)
			reference := referenceElement(name, textOf(n))
			setAttr(reference, typedAttribute, refAttribute+`="`+name+`"`)
			replace(n, reference)
			return false
		case is(n, "span") && attr(n, labelAttribute) != "":
			readLabelSpan(n)
		}
		return true
	})
}

// labelTags gives the tags of a formula, in order, the labels of the empty spans that follow it.
func labelTags(formula *html.Node) {
	next := formula.NextSibling
	setAttr(formula, markdown.TeXAttribute, texTag.ReplaceAllStringFunc(texOf(formula), func(tag string) string {
		for isText(next) && strings.TrimSpace(next.Data) == "" {
			next = next.NextSibling
		}
		if !is(next, "span") || next.FirstChild != nil {
			return tag
		}
		if name := attr(next, labelAttribute); name != "" {
			tag += `\label{` + name + `}`
		}
		removeAttr(next, labelAttribute)
		next = next.NextSibling
		return tag
	}))
}

// readLabelSpan labels the heading that holds the span, or else the figure or table whose caption it begins.
func readLabelSpan(span *html.Node) {
	switch name := attr(span, labelAttribute); {
	case level(span.Parent) > 0 && span.FirstChild == nil:
		setAttr(span.Parent, "id", name)
		replace(span)
	case notebook.IsLabel(name):
		rename(span, numberElement)
		span.Attr = []html.Attribute{{Key: markdown.NameAttribute, Val: name}}
	}
}

// typedOf returns how a reference element was typed.
func typedOf(reference *html.Node) string {
	if typed := attr(reference, typedAttribute); typed != "" {
		return typed
	}
	return textOf(reference)
}
