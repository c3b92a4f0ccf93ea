package reports

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/reports/internal/markdown"
)

// readLabels acts on the labels that Quarto's Markdown writes after a picture, a
// table or a formula.
func readLabels(tree *html.Node) {
	walk(tree, func(n *html.Node) bool {
		switch {
		case is(n, "p") && is(n.FirstChild, "img") && is(n.FirstChild.NextSibling, markdown.CaptionElement):
			labelPicture(n)
		case is(n, "table"):
			labelTable(n)
		case isFormula(n) && isDisplayed(n) && isText(n.NextSibling):
			if m := markdown.EquationLabel.FindStringSubmatch(n.NextSibling.Data); m != nil {
				n.NextSibling.Data = n.NextSibling.Data[len(m[0]):]
				setAttr(n, markdown.TeXAttribute, `\label{`+m[1]+`}`+texOf(n))
			}
		}
		return true
	})
}

// labelPicture makes a figure of the paragraph "![caption](file){#fig-name}".
func labelPicture(p *html.Node) {
	img, caption := p.FirstChild, p.FirstChild.NextSibling
	if attr(img, "alt") == "" {
		setAttr(img, "alt", plainText(caption))
	}
	rename(caption, "figcaption")
	rename(p, "figure")
	setAttr(p, "id", attr(img, "id"))
	removeAttr(img, "id")
}

// labelTable takes ": caption {#tbl-name}" from the line after a table. With no
// blank line between them, that line has been read as a row.
func labelTable(table *html.Node) {
	line := table.NextSibling
	for isText(line) && strings.TrimSpace(line.Data) == "" {
		line = line.NextSibling
	}
	if body := child(table, "tbody"); body != nil && lastElement(body) != nil {
		if row := lastElement(body); takeCaption(table, child(row, "td")) {
			replace(row)
			return
		}
	}
	if is(line, "p") && takeCaption(table, line) {
		line.Type, line.Data = html.TextNode, "" // emptied and not removed, as the walk may visit it next
	}
}

// takeCaption moves the content of line into the table's caption, if it is written as one.
func takeCaption(table, line *html.Node) bool {
	if line == nil || !isText(line.FirstChild) || !markdown.TableCaption.MatchString(line.FirstChild.Data) {
		return false
	}
	var m []string
	if isText(line.LastChild) {
		m = markdown.TableLabel.FindStringSubmatch(line.LastChild.Data)
	}
	if m != nil {
		line.LastChild.Data = strings.TrimSuffix(line.LastChild.Data, m[0])
		setAttr(table, "id", m[1])
	} else if !is(line, "p") { // without a label, a row that begins with ":" is just a row
		return false
	}
	line.FirstChild.Data = strings.TrimPrefix(markdown.TableCaption.ReplaceAllString(line.FirstChild.Data, ""), ":")
	moveChildren(captionOf(table), line)
	return true
}

var alertMark = regexp.MustCompile(`(?i)^\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)`)

// makeAlerts makes GitHub's alerts in an admitted tree of Markdown.
func makeAlerts(tree *html.Node) {
	walk(tree, func(n *html.Node) bool {
		if is(n, "blockquote") {
			makeAlert(n)
		}
		return !markdown.Verbatim(n.Data)
	})
}

// makeAlert makes an alert of a quotation whose first line is "[!TIP]" or the like.
func makeAlert(quote *html.Node) {
	p := quote.FirstChild
	if isText(p) {
		p = p.NextSibling
	}
	if !is(p, "p") || !isText(p.FirstChild) {
		return
	}
	text := p.FirstChild
	m := alertMark.FindStringSubmatch(text.Data)
	if m == nil {
		return
	}
	if text.Data = text.Data[len(m[0]):]; text.Data == "" && is(text.NextSibling, "br") {
		replace(text.NextSibling)
	}
	kind := strings.ToLower(m[1])
	rename(quote, "div")
	setAttr(quote, "class", "alert alert-"+kind)
	setAttr(quote, "role", "note")
	quote.InsertBefore(with(element("p", "class", "alert-title"), textNode(strings.ToUpper(kind[:1])+kind[1:])), p)
	if text.Data == "" && text.NextSibling == nil {
		replace(p)
	}
}
