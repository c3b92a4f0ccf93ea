package reports

import (
	"encoding/json"
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/reports/internal/terminal"
)

// An outputReader decides how each output of a code cell is shown.
type outputReader struct {
	at     *cursor
	parser *parser
	setter *setter
	noCode bool
	scopes int // how many outputs have had a style sheet
}

// read returns what the outputs of the current cell show.
func (r *outputReader) read(captions *captions) []output {
	saved := slices.DeleteFunc(slices.Clone(r.at.cell.Outputs), func(o notebook.Output) bool {
		return o.Transient() || o.Type == notebook.Stream && r.at.cell.HasTag("remove-"+o.Name)
	})
	var shown []output
	for len(saved) > 0 {
		o := saved[0]
		saved = saved[1:]
		switch o.Type {
		case notebook.Stream:
			// A line, or a terminal code, may be split over several outputs.
			pieces := []string{o.Text}
			for ; len(saved) > 0 && saved[0].Type == notebook.Stream && saved[0].Name == o.Name; saved = saved[1:] {
				pieces = append(pieces, saved[0].Text)
			}
			shown = appendText(shown, strings.Join(pieces, ""), o.Name == "stderr")
		case notebook.Error:
			text := strings.Join(o.Traceback, "\n")
			if strings.TrimSpace(text) == "" || r.noCode { // a traceback quotes the code
				text = strings.Trim(o.ErrName+": "+o.ErrValue, ": ")
			}
			shown = appendError(shown, text)
		case notebook.Display, notebook.Result:
			shown = append(shown, r.display(o, captions)...)
		default:
			shown = append(shown, r.note("This output is of a kind that Knightbook does not know (%q).", o.Type)...)
		}
	}
	return shown
}

// note returns a remark to the reader as the only output, and warns the author.
func (r *outputReader) note(format string, args ...any) []output {
	return []output{{Note: r.at.note(format, args...)}}
}

// appendText appends printed text to outputs, unless it is blank.
func appendText(outputs []output, text string, isError bool) []output {
	markup := terminal.HTML(text)
	if strings.TrimSpace(markup) == "" {
		return outputs
	}
	return append(outputs, output{Text: &textOutput{HTML: template.HTML(markup), Error: isError, Wraps: !aligned(text)}})
}

var indentedLine = regexp.MustCompile(`(?m)^[ \t].*`)

// appendError appends a traceback. Its sentences wrap. Its indented lines quote code or point at it, and do not.
func appendError(outputs []output, text string) []output {
	markup := terminal.HTML(text)
	if strings.TrimSpace(markup) == "" {
		return outputs
	}
	markup = indentedLine.ReplaceAllString(markup, `<span class="quoted">$0</span>`)
	return append(outputs, output{Text: &textOutput{HTML: template.HTML(markup), Error: true, Wraps: true}})
}

// aligned reports whether a text looks like a table or a drawing, which wrapping
// would spoil: it has padding, or starts with two lines of one length.
func aligned(text string) bool {
	first, rest, _ := strings.Cut(text, "\n")
	second, _, _ := strings.Cut(rest, "\n")
	return strings.Contains(text, "  ") || strings.Contains(text, "\t") || len(first) == len(second)
}

// forms lists the MIME types that a page can show, the best first.
var forms = []string{
	"application/javascript", "text/javascript",
	"text/html", "text/markdown", "text/latex",
	"image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp",
	"application/json", "application/pdf", "text/plain",
}

// display shows the best form of a value that works in a page. If it had to pass
// over a better one, a note comes first and says why.
func (r *outputReader) display(o notebook.Output, captions *captions) []output {
	sanitizing := r.parser.sanitizing
	if _, ok := o.Data[display.InputMIME]; ok {
		if in, _ := display.ReadInput(o.Data); in.Chosen {
			r.at.warn("the saved outputs are for a control that was moved to %v, not for the initial value: run the notebook", in)
		}
		return []output{{Input: inputOf(o.Data, sanitizing)}}
	}
	if !r.at.folded {
		r.setter.preview.offerOutput(o.Data)
	}
	var note []output
	blank := false // whether a form has nothing to show, as opposed to being refused
	for _, mime := range forms {
		if _, ok := o.Data[mime]; !ok {
			continue
		}
		text, _ := o.Data.Text(mime)
		if mime == "text/plain" {
			if richer := richerForms(o.Data); note == nil && richer != "" {
				note = r.note("This output cannot be shown here (%s), so this is its text.", richer)
			}
			return appendText(note, text, false)
		}
		tree, need := r.parser.form(o, mime)
		if need != "" && note == nil {
			note = r.note("This output cannot run here: it needs %s.", need)
		}
		switch {
		case tree == nil || tree.FirstChild == nil:
			blank = blank || strings.TrimSpace(text) == "" || !sanitizing
		case need == "" || showsAnything(tree) && !hasPicture(o.Data):
			if rich := r.rich(tree, captions); rich.HTML != "" {
				return append(note, output{Rich: rich})
			}
			blank = blank || !sanitizing
		}
	}
	if len(o.Data) == 0 || blank || note != nil {
		return note
	}
	if source, ok := o.Data.Text("text/vnd.mermaid"); ok {
		return []output{{Rich: r.rich(newTree(fenceElement(source, "mermaid")), captions)}}
	}
	return r.note("This output cannot be shown here (%s).", strings.Join(slices.Sorted(maps.Keys(o.Data)), ", "))
}

// rich sets an admitted tree as one output.
func (r *outputReader) rich(tree *html.Node, captions *captions) *richOutput {
	rich := &richOutput{Chart: is(tree.FirstChild, figureElement)}
	captions.apply(tree)
	rich.Scope = r.confineStyles(tree)
	rich.HTML = r.setter.finish(tree)
	return rich
}

func inputOf(bundle notebook.Bundle, sanitizing bool) *inputOutput {
	description, isText := bundle[display.InputMIME].(string)
	if !isText {
		data, _ := json.Marshal(bundle[display.InputMIME]) // it was decoded from JSON
		description = string(data)
	}
	text, _ := bundle.Text("text/plain")
	if in, ok := display.ReadInput(bundle); ok {
		text = in.String() // a page's reader cannot follow the advice on what to edit
	}
	if sanitizing {
		description = ""
	}
	return &inputOutput{Text: text, Description: description}
}

// showsAnything reports whether a tree has something to see without its scripts.
func showsAnything(tree *html.Node) bool {
	return strings.TrimSpace(textOf(tree)) != "" || find(tree, func(n *html.Node) bool {
		return isPicture(n) && !is(n, "canvas") || is(n, figureElement) || is(n, "audio")
	}) != nil
}

func hasPicture(bundle notebook.Bundle) bool {
	return slices.ContainsFunc(forms, func(mime string) bool { return isMedia(mime) && bundle[mime] != nil })
}

// richerForms lists the forms of a value that only another program can show.
func richerForms(bundle notebook.Bundle) string {
	return strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(bundle)), func(mime string) bool {
		// Knightbook's and Colab's own types only describe the text, so the reader misses nothing.
		return slices.Contains(forms, mime) || strings.Contains(mime, "vnd.knightbook.") || strings.Contains(mime, "colaboratory")
	}), ", ")
}
