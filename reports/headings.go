package reports

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// level returns the N of an hN element, and 0 for other nodes.
func level(n *html.Node) int {
	if n.Type == html.ElementNode && len(n.Data) == 2 && n.Data[0] == 'h' && '1' <= n.Data[1] && n.Data[1] <= '6' {
		return int(n.Data[1] - '0')
	}
	return 0
}

// isHeading reports whether n is a heading with text in it.
func isHeading(n *html.Node) bool { return level(n) > 0 && strings.TrimSpace(textOf(n)) != "" }

// anchorHeadings gives anchors to the headings of a tree that is not yet set. It
// returns them for the table of contents, unless the cell is folded.
func (s *setter) anchorHeadings(tree *html.Node) []heading {
	var listed []heading
	walk(tree, func(n *html.Node) bool {
		if !isHeading(n) {
			return true
		}
		ids := s.headingIDs(n)
		link := fragment(ids[0])
		if !s.at.folded {
			listed = append(listed, heading{Href: link, HTML: s.phrase(n).HTML, level: level(n)})
		}
		setAttr(n, "id", ids[0])
		for _, id := range ids[1:] {
			prepend(n, element("span", "id", id))
		}
		n.AppendChild(element("a", "class", "anchor", "href", link, "aria-label", "Link to this section"))
		return false
	})
	return listed
}

// headingIDs returns a heading's anchors. Authors link to "A first Step!" as
// JupyterLab names it, #A-first-Step!, or as GitHub does, #a-first-step.
func (s *setter) headingIDs(n *html.Node) []string {
	jupyter := strings.Join(strings.Fields(textOf(n)), "-")
	github := strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, jupyter)

	var ids []string
	for _, id := range []string{attr(n, "id"), github, jupyter} {
		if id != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	for i, id := range ids {
		if id == attr(n, "id") && strings.HasPrefix(id, "sec-") {
			ids[i] = s.labels.defineSection(id, n)
		} else {
			ids[i] = s.anchors.claim(id)
		}
	}
	return ids
}

// contents returns the headings of the two highest levels, nested. A single
// heading makes no table.
func contents(headings []heading) []heading {
	top := 6
	for _, h := range headings {
		top = min(top, h.level)
	}
	var list []heading
	for _, h := range headings {
		switch n := len(list); {
		case h.level > top+1:
		case h.level > top && n > 0 && list[n-1].level == top:
			list[n-1].Children = append(list[n-1].Children, h)
		default:
			list = append(list, h)
		}
	}
	if len(list) == 1 && list[0].Children == nil {
		return nil
	}
	return list
}
