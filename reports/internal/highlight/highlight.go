// Package highlight marks up source code, for the page's style sheet to colour.
package highlight

import (
	"fmt"
	"html"
	"path"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// maxSize is the most source that is worth the lexer's time. More is left plain.
const maxSize = 200_000

// HTML returns the content for a code element. Its text is exactly the source.
// An unknown language is left plain.
func HTML(source, language string) string {
	return markLongLines(source, colour(source, language))
}

// A Cache remembers the results of [HTML]. The zero value is ready, and is safe
// for concurrent use.
type Cache struct{ results sync.Map }

// HTML is like the function [HTML].
func (c *Cache) HTML(source, language string) string {
	key := [2]string{source, language}
	if markup, ok := c.results.Load(key); ok {
		return markup.(string)
	}
	markup := HTML(source, language)
	c.results.Store(key, markup)
	return markup
}

const (
	longLine = 60 // a line of this length may not fit the page
	maxHang  = 24 // deeper indentation would leave no room for a continuation
)

// markLongLines puts each long line of the markup in a span that says, in
// characters, how far to indent its continuation if it is wrapped.
func markLongLines(source, markup string) string {
	lines := strings.Split(markup, "\n")
	for i, line := range strings.Split(source, "\n") {
		line = strings.ReplaceAll(line, "\t", "    ")
		if len(line) >= longLine {
			indent := min(len(line)-len(strings.TrimLeft(line, " ")), maxHang) + 4
			lines[i] = fmt.Sprintf(`<span class="long-line" style="--hang:%dch">%s</span>`, indent, lines[i])
		}
	}
	return strings.Join(lines, "\n")
}

// colour returns the source with spans, none of which crosses a line's end.
func colour(source, language string) string {
	var w writer
	lexer := lexerFor(language)
	if lexer == nil || len(source) > maxSize {
		return html.EscapeString(source)
	}
	name := lexer.Config().Name
	if name != "Go" && name != "Python" {
		w.code(lexer, source, nil)
	} else if first, body, _ := strings.Cut(source, "\n"); isCellMagic(first, name) {
		w.write("special", source[:len(source)-len(body)])
		w.code(bodyLexer(first), body, nil)
	} else {
		w.code(lexer, source, specialLines(source, name == "Go"))
	}
	w.enter("")
	return w.out.String()
}

// known remembers lexers by name, as chroma is slow to find that it has none.
var known sync.Map

func lexerFor(language string) chroma.Lexer {
	if language == "" {
		return nil
	}
	found, ok := known.Load(language)
	if !ok {
		found = lexers.Get(language)
		known.Store(language, found)
	}
	lexer, _ := found.(chroma.Lexer)
	return lexer
}

// isCellMagic reports whether a first line, such as %%bash, hands the cell to
// another language.
func isCellMagic(line, language string) bool {
	word, _, _ := strings.Cut(line, " ")
	if language == "Python" && (word == "%%time" || word == "%%timeit" || word == "%%capture") {
		return false
	}
	return len(word) > 2 && strings.HasPrefix(word, "%%")
}

func bodyLexer(magic string) chroma.Lexer {
	words := strings.Fields(magic[2:])
	switch {
	case len(words) > 1 && words[0] == "writefile":
		return lexerFor(path.Base(words[len(words)-1]))
	case len(words) > 1 && words[0] == "script":
		return lexerFor(words[1])
	case len(words) > 0:
		return lexerFor(words[0])
	}
	return nil
}

// A writer joins neighbouring pieces of one class into a span.
type writer struct {
	out   strings.Builder
	class string // of the open span
}

func (w *writer) write(class, text string) {
	for line := range strings.Lines(text) {
		line, ends := strings.CutSuffix(line, "\n")
		if line != "" {
			w.enter(class)
			w.out.WriteString(html.EscapeString(line))
		}
		if ends {
			w.enter("")
			w.out.WriteByte('\n')
		}
	}
}

func (w *writer) enter(class string) {
	if class == w.class {
		return
	}
	if w.class != "" {
		w.out.WriteString("</span>")
	}
	if class != "" {
		w.out.WriteString(`<span class="hl-` + class + `">`)
	}
	w.class = class
}

// code writes the source. The lexer does not see the special lines, which are
// given in order by where they start and end.
func (w *writer) code(lexer chroma.Lexer, source string, special [][2]int) {
	at := 0
	for _, line := range special {
		w.tokens(lexer, source[at:line[0]])
		w.write("special", source[line[0]:line[1]])
		at = line[1]
	}
	w.tokens(lexer, source[at:])
}

func (w *writer) tokens(lexer chroma.Lexer, source string) {
	if lexer != nil && source != "" {
		// Lexers need a final line feed. Some also change the text, so each
		// token is compared with the source, and the rest is plain if it differs.
		if next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, source+"\n"); err == nil {
			for token := next(); token != chroma.EOF && source != ""; token = next() {
				text := token.Value[:min(len(token.Value), len(source))]
				if !strings.HasPrefix(source, text) {
					break
				}
				w.write(class(token.Type), text)
				source = source[len(text):]
			}
		}
	}
	w.write("", source)
}

// class sorts chroma's many kinds of token into the few that get a colour.
func class(t chroma.TokenType) string {
	switch {
	case t == chroma.KeywordType, t == chroma.NameClass, t == chroma.NameBuiltin, t == chroma.NameAttribute:
		return "type"
	case t == chroma.KeywordConstant, t.InSubCategory(chroma.LiteralNumber):
		return "number"
	case t.InCategory(chroma.Keyword), t == chroma.OperatorWord, t == chroma.NameTag, t == chroma.GenericDeleted:
		return "keyword"
	case t.InSubCategory(chroma.LiteralString), t == chroma.GenericInserted:
		return "string"
	case t.InCategory(chroma.Comment):
		return "comment"
	case t == chroma.NameFunction, t == chroma.NameDecorator:
		return "function"
	}
	return ""
}
