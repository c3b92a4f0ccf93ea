package markdown

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/knightbook/internal/notebook"
)

// CaptionElement follows the picture of a paragraph "![caption](file){#fig-name}",
// and holds its caption. As alt text, that would lose its links and all other markup.
const CaptionElement = "knightbook-caption"

// attributes reads Pandoc's braces after a picture and at the end of a heading:
// {#name .class key=value key="two words"}. Braces that hold anything else are text.
type attributes struct{}

const attributePattern = `(?:[#.]\pL[\pL\pN_:.-]*|(\pL[\w-]*)=("(?:\\.|[^"\\])*"|'[^']*'|[^\s"'{}]+)|-)`

var (
	attribute = regexp.MustCompile(attributePattern)
	braces    = regexp.MustCompile(`^\{\s*` + attributePattern + `(?:\s+` + attributePattern + `)*\s*\}`)
)

// altAttribute holds a picture's fig-alt until the tree is whole.
const altAttribute = "fig-alt"

func (attributes) Trigger() []byte { return []byte{'{'} }

func (attributes) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	r := readingOf(block, context)
	rest, at := r.rest(parent, block)
	typed := braces.FindString(rest)
	if typed == "" {
		return nil
	}
	before, _ := parent.LastChild().(*ast.Text)
	owner := parent.LastChild()
	if before != nil && util.IsBlank(before.Segment.Value(block.Source())) && strings.HasPrefix(typed, "{#fig-") {
		owner = before.PreviousSibling()
	}
	var apply func(n ast.Node, key, value string) (advice string)
	switch {
	case owner != nil && owner.Kind() == ast.KindImage:
		apply = applyToPicture
	case parent.Kind() == ast.KindHeading && typed == strings.TrimSpace(rest) && strings.ContainsAny(typed[1:2], "#.-"):
		owner, apply = parent, applyToHeading
	default:
		return nil
	}
	for _, m := range attribute.FindAllStringSubmatchIndex(typed, -1) {
		item := typed[m[0]:m[1]]
		key, value := item[:1], item[1:]
		if m[2] >= 0 {
			key, value = typed[m[2]:m[3]], unquote(typed[m[4]:m[5]])
		}
		if advice := apply(owner, key, value); advice != "" {
			r.warn(at+m[0], item, fmt.Sprintf("%s does nothing: %s", Quote(item), advice))
		}
	}
	r.addBraces(owner, Range{at, at + len(typed)})
	if before != nil {
		before.Segment = before.Segment.TrimRightSpace(block.Source())
	}
	advanceTo(block, r.source, at+len(typed))
	return plainText("")
}

func unquote(value string) string {
	if value[0] == '"' || value[0] == '\'' {
		value = value[1 : len(value)-1]
	}
	return string(util.UnescapePunctuations([]byte(value)))
}

// applyToHeading acts on one attribute, whose key is "#" for a name and "." for
// a class. If it cannot, it returns advice.
func applyToHeading(heading ast.Node, key, value string) (advice string) {
	switch {
	case key == "#":
		heading.SetAttributeString("id", value)
	case key == "-", key == "." && value == "unnumbered": // no heading is numbered anyway
	default:
		return "the braces of a heading take only its #name"
	}
	return ""
}

// applyToPicture is like [applyToHeading].
func applyToPicture(picture ast.Node, key, value string) (advice string) {
	switch {
	case key == "#":
		picture.SetAttributeString("id", value)
	case key == altAttribute, key == "alt":
		picture.SetAttributeString(altAttribute, value)
	case key == "width", key == "height":
		length, ok := htmlLength(value)
		if !ok {
			return "write a length such as 50%, 300px, 4in or 10cm"
		}
		picture.SetAttributeString(key, length)
	case key == "fig-align" && (value == "left" || value == "center" || value == "right"):
		addClass(picture, "align-"+value)
	case key == "." && value == "border":
		addClass(picture, value)
	default:
		return "the braces of a picture take #fig-name, width, height, fig-alt, fig-align (left, center or right) and .border"
	}
	return ""
}

func stringAttribute(n ast.Node, key string) (string, bool) {
	found, _ := n.AttributeString(key)
	value, ok := found.(string)
	return value, ok
}

func addClass(n ast.Node, class string) {
	others, _ := stringAttribute(n, "class")
	n.SetAttributeString("class", strings.TrimSpace(others+" "+class))
}

var (
	length = regexp.MustCompile(`^(\d{1,5}(?:\.\d+)?|\.\d+)(%|[a-z]*)$`)
	pixels = map[string]float64{"": 1, "px": 1, "in": 96, "inch": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96.0 / 72, "em": 16}
)

// htmlLength returns a length as HTML's width and height take it: whole pixels, or a percentage.
func htmlLength(typed string) (string, bool) {
	m := length.FindStringSubmatch(typed)
	if m == nil {
		return "", false
	}
	number, _ := strconv.ParseFloat(m[1], 64)
	if m[2] == "%" {
		return fmt.Sprintf("%.0f%%", math.Ceil(number)), true
	}
	unit, ok := pixels[m[2]]
	return fmt.Sprintf("%.0f", number*unit), ok
}

// Transform gives each picture its fig-alt, and each that is a figure its [CaptionElement].
func (attributes) Transform(document *ast.Document, reader text.Reader, context parser.Context) {
	var pictures []ast.Node
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && n.Kind() == ast.KindImage && n.Attributes() != nil {
			pictures = append(pictures, n)
		}
		return ast.WalkContinue, nil
	})
	for _, picture := range pictures {
		switch name, _ := stringAttribute(picture, "id"); {
		case !strings.HasPrefix(name, notebook.FigureLabel+"-"):
		case !notebook.IsLabel(name):
			readingOf(reader, context).warn(picture.Pos(), name, fmt.Sprintf("%q is not a label: write fig-, and then letters, digits and hyphens", name))
		case !standsAlone(picture, reader.Source()):
			readingOf(reader, context).warn(picture.Pos(), name, fmt.Sprintf("the picture %q is not numbered: a figure needs a paragraph of its own", name))
		default:
			r := readingOf(reader, context)
			r.sites = append(r.sites, r.pictures[picture])
			p := picture.Parent()
			p.RemoveChildren(p)
			p.AppendChild(p, picture)
			p.AppendChild(p, tag("<"+CaptionElement+">"))
			for picture.HasChildren() {
				p.AppendChild(p, picture.FirstChild())
			}
			p.AppendChild(p, tag("</"+CaptionElement+">"))
		}
		if alt, ok := stringAttribute(picture, altAttribute); ok {
			picture.RemoveChildren(picture)
			picture.AppendChild(picture, plainText(alt))
		}
	}
}

// standsAlone reports whether a picture is all that its paragraph shows.
func standsAlone(picture ast.Node, source []byte) bool {
	for n := picture.NextSibling(); n != nil; n = n.NextSibling() {
		words, isText := n.(*ast.Text)
		empty, isString := n.(*ast.String)
		if shown := (!isText || !util.IsBlank(words.Value(source))) && (!isString || len(empty.Value) > 0); shown {
			return false
		}
	}
	return picture.Parent().Kind() == ast.KindParagraph && picture.PreviousSibling() == nil
}

// tag returns a node that is written as it is.
func tag(markup string) ast.Node {
	n := ast.NewString([]byte(markup))
	n.SetCode(true)
	return n
}
