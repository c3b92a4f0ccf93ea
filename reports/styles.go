package reports

import (
	"fmt"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/reports/internal/style"
)

// dropLinkedStyles removes the style sheets that an output links to.
func (p *parser) dropLinkedStyles(tree *html.Node) {
	if p.sanitizing {
		return // sanitising removes them, with no warning
	}
	walk(tree, func(n *html.Node) bool {
		if is(n, "link") && strings.Contains(strings.ToLower(attr(n, "rel")), "stylesheet") {
			p.at.warn("the style sheet %q is left out, as it would restyle the page", abridge(attr(n, "href"), 200))
			replace(n)
		}
		return true
	})
}

// confineStyles rewrites the style sheets of an output so that they apply only
// within it. It returns the [richOutput.Scope], which is 0 if there are none.
func (r *outputReader) confineStyles(tree *html.Node) (scope int) {
	walk(tree, func(n *html.Node) bool {
		if is(n, "style") && n.FirstChild != nil {
			if scope == 0 {
				r.scopes++
				scope = r.scopes
			}
			sheet, imports := style.Scope(rawText(n), fmt.Sprintf(`[data-styled="%d"]`, scope))
			setChildren(n, textNode(sheet))
			for _, rule := range imports {
				r.at.warn("the rule %q is left out, as it would restyle the page", abridge(rule, 200))
			}
		}
		return true
	})
	return scope
}

// keepLegible keeps an element with colours of its own readable in both themes.
// If it has a background, it always takes the theme that suits that background.
// If it has only dark text, that text gets a lighter colour in the dark theme.
func keepLegible(n *html.Node) {
	declarations := attr(n, "style")
	if colour := attr(n, "color"); is(n, "font") && colour != "" {
		declarations = "color:" + colour + ";" + declarations
	}
	if colour := attr(n, "bgcolor"); colour != "" {
		declarations = "background:" + colour + ";" + declarations
	}
	if declarations == "" {
		return
	}
	if ground := style.GroundOf(declarations); ground != style.Clear {
		addClass(n, "on-"+string(ground))
	} else if themed := style.WithDarkTheme(declarations); themed != declarations && n.Namespace == "" { // SVG is always on white
		setAttr(n, "style", themed)
	}
}
