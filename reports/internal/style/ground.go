package style

import (
	"iter"
	"regexp"
	"strings"

	"example.com/knightbook/internal/colour"
)

// A Ground is the kind of a background: it says which theme's text is readable on it.
type Ground string

// The grounds. Clear is a background that is mostly transparent, or not understood.
const (
	Clear Ground = ""
	Light Ground = "light"
	Dark  Ground = "dark"
)

var colourWord = regexp.MustCompile(`(?:url|var)\([^)]*\)|(?:rgb|hsl)a?\([^)]*\)|#[0-9a-f]+|[a-z-]+`)

// properties yields the name and value of each declaration, in lower case.
func properties(declarations string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for _, declaration := range split(strings.ToLower(declarations), ";") {
			name, value, _ := strings.Cut(declaration, ":")
			if !yield(strings.TrimSpace(name), value) {
				return
			}
		}
	}
}

// GroundOf returns the ground that declarations such as "background: ivory" set.
func GroundOf(declarations string) Ground {
	ground := Clear
	for name, value := range properties(declarations) {
		if name != "background" && name != "background-color" {
			continue
		}
		for _, word := range colourWord.FindAllString(value, -1) {
			c, opacity, ok := parseColour(word)
			if !ok {
				continue
			}
			switch {
			case opacity < 0.5:
				ground = Clear
			case 0.299*float64(c[0])+0.587*float64(c[1])+0.114*float64(c[2]) >= 255.0/2:
				ground = Light
			default:
				ground = Dark
			}
			break
		}
	}
	return ground
}

// inkFor returns the declarations that make text legible on the ground that a
// rule sets. They go first, so that a colour of the rule's own wins.
func inkFor(declarations string) string {
	if ground := GroundOf(declarations); ground != Clear {
		return "color:var(--ink-on-" + string(ground) + ");" + themeOn[ground]
	}
	return ""
}

// themeOn holds the declarations that choose a theme, as the classes on-light and on-dark do.
var themeOn = map[Ground]string{Light: "--light:initial;--dark: ;", Dark: "--light: ;--dark:initial;"}

// WithDarkTheme adds a lighter text colour for the dark theme, if the declared
// one could not be read there. Declarations that set a background stay as they are.
func WithDarkTheme(declarations string) string {
	var ink string
	for name, value := range properties(declarations) {
		if strings.HasPrefix(name, "background") {
			return declarations
		} else if name == "color" {
			ink = value
		}
	}
	ink, priority, _ := strings.Cut(ink, "!")
	ink = strings.TrimSpace(ink)
	c, opacity, ok := parseColour(ink)
	if !ok || colourWord.FindString(ink) != ink || opacity < 0.5 || c.LegibleOn(DarkPaper) == c {
		return declarations
	}
	if priority != "" {
		priority = "!important"
	}
	return declarations + ";color:" + Themed(ink, c.LegibleOn(DarkPaper).String()) + priority
}

// parseColour returns a colour and its opacity, from 0 to 1.
func parseColour(text string) (c RGB, opacity float64, ok bool) {
	v, ok := colour.Parse(text)
	return RGB{uint8(v[0] + 0.5), uint8(v[1] + 0.5), uint8(v[2] + 0.5)}, v[3], ok
}
