package reports

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"example.com/knightbook/reports/internal/markdown"
)

// newTree returns a tree: a div that is never written itself, and only holds nodes.
func newTree(nodes ...*html.Node) *html.Node { return with(element("div"), nodes...) }

// parseFragment returns the tree that a browser would make of the markup inside
// a div. It fails only on markup that is nested hundreds deep.
func parseFragment(markup string) (*html.Node, error) {
	root := newTree()
	nodes, err := html.ParseFragment(strings.NewReader(markup), root)
	return with(root, nodes...), err
}

// element returns a new element. Attributes are pairs of name and value.
func element(name string, attributes ...string) *html.Node {
	n := &html.Node{Type: html.ElementNode}
	rename(n, name)
	for pair := range slices.Chunk(attributes, 2) {
		setAttr(n, pair[0], pair[1])
	}
	return n
}

func rename(n *html.Node, name string) { n.Data, n.DataAtom = name, atom.Lookup([]byte(name)) }

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

// rawNode holds markup from KaTeX or a template, which is written unescaped.
func rawNode(markup string) *html.Node { return &html.Node{Type: html.RawNode, Data: markup} }

// with appends children to n, and returns it.
func with(n *html.Node, children ...*html.Node) *html.Node {
	for _, child := range children {
		n.AppendChild(child)
	}
	return n
}

func is(n *html.Node, name string) bool {
	return n != nil && n.Type == html.ElementNode && n.Data == name
}

func attr(n *html.Node, key string) string {
	value, _ := lookupAttr(n, key)
	return value
}

func lookupAttr(n *html.Node, key string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val, true
		}
	}
	return "", false
}

func setAttr(n *html.Node, key, value string) {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			n.Attr[i].Val = value
			return
		}
	}
	n.Attr = append(n.Attr, html.Attribute{Key: key, Val: value})
}

func removeAttr(n *html.Node, key string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func hasClass(n *html.Node, class string) bool {
	classes := attr(n, "class")
	return strings.Contains(classes, class) && slices.Contains(strings.Fields(classes), class)
}

// replace puts nodes, or nothing, where old is.
func replace(old *html.Node, nodes ...*html.Node) {
	for _, n := range nodes {
		old.Parent.InsertBefore(n, old)
	}
	old.Parent.RemoveChild(old)
}

// walk calls visit for each node under root, in document order, and goes into
// those for which it returns true. Visit may replace or wrap its node.
func walk(root *html.Node, visit func(*html.Node) bool) {
	for n := root.FirstChild; n != nil; {
		next := n.NextSibling
		if visit(n) {
			walk(n, visit)
		}
		n = next
	}
}

// find returns the first node under root that matches, or nil.
func find(root *html.Node, match func(*html.Node) bool) *html.Node {
	for n := range root.Descendants() {
		if match(n) {
			return n
		}
	}
	return nil
}

// textOf returns the author's text in n.
func textOf(n *html.Node) string {
	var text strings.Builder
	walk(n, func(d *html.Node) bool {
		switch {
		case d.Type == html.TextNode:
			text.WriteString(d.Data)
		case is(d, "br"):
			text.WriteByte('\n')
		}
		return holdsProse(d)
	})
	return text.String()
}

// holdsProse reports whether the text in an element is the author's words. That
// of a script, a style sheet, a footnote's mark or a missing picture is not.
func holdsProse(n *html.Node) bool {
	return !is(n, "script") && !is(n, "style") && !hasClass(n, missingClass) && !is(n, markdown.NoteMarkElement)
}

func innerHTML(n *html.Node) string {
	var out strings.Builder
	for child := range n.ChildNodes() {
		_ = html.Render(&out, child) // fails only on a void element with children, which parsing never makes
	}
	return out.String()
}

func isText(n *html.Node) bool { return n != nil && n.Type == html.TextNode }

// rawText returns the code in a script or style element.
func rawText(n *html.Node) string {
	var text strings.Builder
	for child := range n.ChildNodes() {
		if isText(child) {
			text.WriteString(child.Data)
		}
	}
	return text.String()
}

// child returns the first child element of a name, or nil.
func child(n *html.Node, name string) *html.Node {
	for c := range n.ChildNodes() {
		if is(c, name) {
			return c
		}
	}
	return nil
}

// firstElement returns the first child that is not white space, or nil.
func firstElement(n *html.Node) *html.Node {
	first := n.FirstChild
	for isText(first) && strings.TrimSpace(first.Data) == "" {
		first = first.NextSibling
	}
	return first
}

// lastElement returns the last child that is not white space, or nil.
func lastElement(n *html.Node) *html.Node {
	last := n.LastChild
	for isText(last) && strings.TrimSpace(last.Data) == "" {
		last = last.PrevSibling
	}
	return last
}

// within reports whether n is inside an element of a name.
func within(n *html.Node, name string) bool {
	for ancestor := range n.Ancestors() {
		if is(ancestor, name) {
			return true
		}
	}
	return false
}

// prepend puts nodes at the start of n.
func prepend(n *html.Node, nodes ...*html.Node) {
	first := n.FirstChild
	for _, child := range nodes {
		n.InsertBefore(child, first)
	}
}

// setChildren replaces the content of n.
func setChildren(n *html.Node, children ...*html.Node) {
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
	with(n, children...)
}

// moveChildren appends the children of from to those of to.
func moveChildren(to, from *html.Node) {
	for from.FirstChild != nil {
		n := from.FirstChild
		from.RemoveChild(n)
		to.AppendChild(n)
	}
}

func addClass(n *html.Node, class string) {
	if !hasClass(n, class) {
		setAttr(n, "class", strings.TrimSpace(attr(n, "class")+" "+class))
	}
}
