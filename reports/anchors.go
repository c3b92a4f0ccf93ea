package reports

import (
	"fmt"

	"golang.org/x/net/html"
)

// anchors are the places in a page that a link can lead to.
type anchors struct {
	claimed map[string]int  // the ids given out, and how often each was asked for
	seen    map[string]bool // those found in the trees, which include the author's own
}

func newAnchors() anchors { return anchors{map[string]int{}, map[string]bool{}} }

// claim returns the id, or if that was given out already, the first free one of
// id-1, id-2 and so on.
func (a anchors) claim(id string) string {
	free := id
	for a.claimed[free] > 0 {
		free = fmt.Sprintf("%s-%d", id, a.claimed[id])
		a.claimed[id]++
	}
	a.claimed[free]++
	return free
}

// record notes the names by which a link can reach an element.
func (a anchors) record(n *html.Node) {
	if id := attr(n, "id"); id != "" {
		a.seen[id] = true
	}
	if is(n, "a") && attr(n, "name") != "" {
		a.seen[attr(n, "name")] = true
	}
}

func (a anchors) has(name string) bool { return a.claimed[name] > 0 || a.seen[name] }

// An anchorLink is a link to a place in a page of the site.
type anchorLink struct {
	typed        string
	file, anchor string
	cell         int // the number of the cell that has the link
}

// checkAnchors warns of links to places that the site's pages do not have.
func checkAnchors(articles []*article) {
	pages := map[string]anchors{}
	for _, a := range articles {
		pages[a.fileName()] = a.anchors
	}
	for _, a := range articles {
		for _, link := range a.anchorLinks {
			if page, ok := pages[link.file]; ok && !page.has(link.anchor) && !page.has(unescape(link.anchor)) {
				a.warnings.addAt(link.cell, link.typed,
					fmt.Sprintf("the link to %q leads nowhere: the page has no such heading or anchor", readable(link.typed)))
			}
		}
	}
}
