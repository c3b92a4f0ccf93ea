package reports

import (
	"errors"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/notebook/region"
)

// These paragraphs stand around a question's model answer while its cell is parsed. The cell is
// parsed as a whole, since a tag may open on one side of the answer and close on the other.
const (
	modelStart = "\U0010FFFC"
	modelEnd   = "\U0010FFFD"
)

// questionTree returns the admitted tree of a question, with a place for the reader's answer, and
// the model answer folded below it. It also returns the cell's number, or 0 for a faulty question,
// which gets a warning and is plain prose.
func (r *reader) questionTree(cell *notebook.Cell) (tree *html.Node, number int) {
	q, err := question.Of(cell)
	if err != nil {
		if at, inText := errors.AsType[region.LineError](err); inText {
			r.at.warnLine(at.Line, err.Error())
		} else {
			r.at.warn("%v", err)
		}
		return r.parser.markdown(cell.Source), 0
	}
	tree = r.parser.markdown(strings.Join([]string{q.Before, modelStart, q.Model, modelEnd, q.After}, "\n\n"))
	place := with(element("div", "class", "answer-place"), with(element("p"), textNode("Your answer here.")))
	if q.IsNumber {
		addClass(place, "number")
	}
	start, end := findParagraph(tree, modelStart), findParagraph(tree, modelEnd)
	if start == nil { // the question has left a comment or a fence open
		return with(r.parser.markdown(q.Before), place), r.at.number
	}
	fold := outermostFold(start)
	if fold == nil && q.Model != "" {
		fold = foldAfter(start, end)
	}
	if fold == nil {
		start.Parent.InsertBefore(place, start)
	} else {
		addClass(fold, "fold")
		addClass(fold, "solution")
		fold.Parent.InsertBefore(place, fold)
	}
	if replace(start); end != nil {
		replace(end)
	}
	return tree, r.at.number
}

func findParagraph(tree *html.Node, text string) *html.Node {
	return find(tree, func(n *html.Node) bool { return is(n, "p") && isText(n.FirstChild) && n.FirstChild.Data == text })
}

// outermostFold returns the details element that n lies in, or nil.
func outermostFold(n *html.Node) (fold *html.Node) {
	for ancestor := range n.Ancestors() {
		if is(ancestor, "details") {
			fold = ancestor
		}
	}
	return fold
}

// foldAfter folds the nodes that follow start, as far as end, unless they are a fold already.
func foldAfter(start, end *html.Node) *html.Node {
	fold := element("details")
	for start.NextSibling != nil && start.NextSibling != end {
		n := start.NextSibling
		replace(n)
		fold.AppendChild(n)
	}
	if own := child(fold, "details"); own != nil && own == lastElement(fold) && own == firstElement(fold) {
		replace(own)
		fold = own
	} else {
		prepend(fold, with(element("summary"), textNode("Answer")))
	}
	start.Parent.InsertBefore(fold, start.NextSibling)
	return fold
}
