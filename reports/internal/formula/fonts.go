package formula

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/assets/pin"
)

// Fonts is a set of KaTeX's fonts: bit i stands for file i of [pin.KaTeX].
type Fonts uint64

// A face is what CSS chooses a font by.
type face struct {
	family       string
	bold, italic bool
}

// faceRules is the part of KaTeX's style sheet that chooses fonts, in its order:
// an element with all of the classes takes on the properties.
var faceRules = []struct{ classes, properties string }{
	{"textbf", "bold"},
	{"textit", "italic"},
	{"textrm", "Main"},
	{"textsf", "SansSerif"},
	{"texttt", "Typewriter"},
	{"mathnormal", "Math italic"},
	{"mathit", "Main italic"},
	{"mathrm", "upright"},
	{"mathbf", "Main bold"},
	{"boldsymbol", "Math bold italic"},
	{"amsrm", "AMS"},
	{"mathbb", "AMS"},
	{"textbb", "AMS"},
	{"mathcal", "Caligraphic"},
	{"mathfrak", "Fraktur"},
	{"textfrak", "Fraktur"},
	{"mathboldfrak", "Fraktur bold"},
	{"textboldfrak", "Fraktur bold"},
	{"mathtt", "Typewriter"},
	{"mathscr", "Script"},
	{"textscr", "Script"},
	{"mathsf", "SansSerif"},
	{"mathboldsf", "SansSerif bold"},
	{"textboldsf", "SansSerif bold"},
	{"mathitsf", "SansSerif italic"},
	{"mathsfit", "SansSerif italic"},
	{"textitsf", "SansSerif italic"},
	{"mainrm", "Main upright"},
	{"delimsizing size1", "Size1"},
	{"delimsizing size2", "Size2"},
	{"delimsizing size3", "Size3"},
	{"delimsizing size4", "Size4"},
	{"delim-size1", "Size1"},
	{"delim-size4", "Size4"},
	{"op-symbol small-op", "Size1"},
	{"op-symbol large-op", "Size2"},
}

// with returns the face of a child element that has these classes.
func (f face) with(classes []string) face {
	for _, rule := range faceRules {
		a, b, both := strings.Cut(rule.classes, " ")
		if !slices.Contains(classes, a) || both && !slices.Contains(classes, b) {
			continue
		}
		for property := range strings.FieldsSeq(rule.properties) {
			switch property {
			case "bold":
				f.bold = true
			case "italic", "upright":
				f.italic = property == "italic"
			default:
				f.family = property
			}
		}
	}
	return f
}

// font returns the font that a browser takes for the face: the nearest that the
// family has, where slant counts for more than weight.
func (f face) font() Fonts {
	var styles []string
	if f.bold && f.italic {
		styles = append(styles, "BoldItalic")
	}
	if f.italic {
		styles = append(styles, "Italic")
	}
	if f.bold {
		styles = append(styles, "Bold")
	}
	for _, style := range append(styles, "Regular", "Italic") {
		if font := fontNamed("fonts/KaTeX_" + f.family + "-" + style + ".woff2"); font != 0 {
			return font
		}
	}
	return 0
}

func fontNamed(path string) Fonts {
	i := slices.IndexFunc(pin.KaTeX.Files, func(f pin.File) bool { return f.Path == "dist/"+path })
	if i < 0 {
		return 0
	}
	return 1 << i
}

// fontsOf returns the fonts that KaTeX's markup is drawn in.
func fontsOf(markup string) Fonts {
	faces := []face{{family: "Main"}} // one for each open span
	fonts := faces[0].font()          // always needed, as it sets the height of the line
	for z := html.NewTokenizer(strings.NewReader(markup)); z.Next() != html.ErrorToken; {
		top := faces[len(faces)-1]
		switch token := z.Token(); {
		case token.Type == html.TextToken:
			fonts |= top.font()
		case token.Type == html.StartTagToken && token.Data == "span":
			for _, a := range token.Attr {
				if a.Key == "class" {
					top = top.with(strings.Fields(a.Val))
				}
			}
			faces = append(faces, top)
		case token.Type == html.EndTagToken && token.Data == "span" && len(faces) > 1:
			faces = faces[:len(faces)-1]
		}
	}
	return fonts
}

// CSS returns KaTeX's style sheet with these fonts embedded in it, and no others.
func (fonts Fonts) CSS() (string, error) {
	sheet, err := pin.KaTeX.Read("dist/katex.min.css")
	if err != nil {
		return "", err
	}
	// The sheet is minified, and declares each font as @font-face{descriptors src:url(file)...}.
	parts := strings.Split(string(sheet), "@font-face{")
	var css strings.Builder
	css.WriteString(parts[0])
	for _, part := range parts[1:] {
		face, otherRules, _ := strings.Cut(part, "}")
		descriptors, sources, _ := strings.Cut(face, "src:url(")
		if file, _, _ := strings.Cut(sources, ")"); fonts&fontNamed(file) != 0 {
			font, err := pin.KaTeX.Read("dist/" + file)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&css, `@font-face{%ssrc:url(data:font/woff2;base64,%s) format("woff2")}`, descriptors, base64.StdEncoding.EncodeToString(font))
		}
		css.WriteString(otherRules)
	}
	return css.String(), nil
}
