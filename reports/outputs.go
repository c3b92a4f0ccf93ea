package reports

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/reports/internal/terminal"
)

// outputsHTML returns the outputs of the current cell, or "" if they show nothing.
func (a *article) outputsHTML() string {
	outputs := slices.DeleteFunc(slices.Clone(a.cell.Outputs), func(o notebook.Output) bool {
		return o.Transient() || o.Type == notebook.Stream && a.cell.HasTag("remove-"+o.Name)
	})
	var out strings.Builder
	for len(outputs) > 0 {
		o := outputs[0]
		outputs = outputs[1:]
		switch o.Type {
		case notebook.Stream:
			// A line, or a terminal code, may be split over several outputs.
			pieces := []string{o.Text}
			for ; len(outputs) > 0 && outputs[0].Type == notebook.Stream && outputs[0].Name == o.Name; outputs = outputs[1:] {
				pieces = append(pieces, outputs[0].Text)
			}
			class := "stdout"
			if o.Name == "stderr" {
				class = "stderr"
			}
			out.WriteString(textOutput(class, strings.Join(pieces, "")))
		case notebook.Error:
			text := strings.Join(o.Traceback, "\n")
			if strings.TrimSpace(text) == "" || a.NoCode { // a traceback quotes the code
				text = strings.Trim(o.ErrName+": "+o.ErrValue, ": ")
			}
			out.WriteString(textOutput("stderr", text))
		case notebook.Display, notebook.Result:
			out.WriteString(a.displayHTML(o))
		default:
			out.WriteString(a.note("This output is of a kind that Knightbook does not know (%q).", o.Type))
		}
	}
	if out.Len() == 0 {
		return ""
	}
	return `<div class="outputs">` + "\n" + out.String() + "</div>"
}

func textOutput(class, text string) string {
	markup := terminal.HTML(text)
	if strings.TrimSpace(markup) == "" {
		return ""
	}
	if !aligned(text) {
		class += " wraps"
	}
	// A browser drops the line feed that follows <pre>, and would take the text's own.
	return `<pre class="output ` + class + ` scrolls">` + "\n" + markup + "</pre>\n"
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

// displayHTML shows the best form of a value, and says what it had to leave out.
func (a *article) displayHTML(o notebook.Output) string {
	if input, ok := o.Data[display.InputMIME]; ok && !a.Sanitize {
		return inputHTML(input, o.Data)
	}
	a.offerOutput(o.Data)
	var note string     // why a better form is not shown
	passedOver := false // whether a form was there, but had nothing to show
	for _, mime := range forms {
		if _, ok := o.Data[mime]; !ok {
			continue
		}
		text, _ := o.Data.Text(mime)
		if mime == "text/plain" {
			if richer := richerForms(o.Data); note == "" && richer != "" {
				note = a.note("This output cannot be shown here (%s), so this is its text.", richer)
			}
			return note + textOutput("stdout", text)
		}
		tree, need := a.formTree(o, mime, text)
		if need != "" && note == "" {
			note = a.note("This output cannot run here: it needs %s.", need)
		}
		switch {
		case tree == nil || tree.FirstChild == nil:
			passedOver = passedOver || strings.TrimSpace(text) == "" || !a.Sanitize
		case need == "" || showsAnything(tree) && !hasPicture(o.Data):
			if markup := a.outputHTML(tree); markup != "" {
				return note + markup
			}
			passedOver = passedOver || !a.Sanitize
		}
	}
	if len(o.Data) == 0 || passedOver || note != "" {
		return note
	}
	if source, ok := o.Data.Text("text/vnd.mermaid"); ok {
		return `<div class="output prose scrolls">` + a.fence(source, "mermaid") + "</div>\n"
	}
	return a.note("This output cannot be shown here (%s).", strings.Join(slices.Sorted(maps.Keys(o.Data)), ", "))
}

func hasPicture(bundle notebook.Bundle) bool {
	return slices.ContainsFunc(forms, func(mime string) bool { return isMedia(mime) && bundle[mime] != nil })
}

// richerForms lists the forms of a value that only another program can show.
func richerForms(bundle notebook.Bundle) string {
	return strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(bundle)), func(mime string) bool {
		// Ours and Colab's only describe the text.
		return slices.Contains(forms, mime) || strings.Contains(mime, "vnd.knightbook.") || strings.Contains(mime, "colaboratory")
	}), ", ")
}

// outputHTML sets an admitted tree as one output, or returns "" if it is empty.
func (a *article) outputHTML(tree *html.Node) string {
	class := "prose scrolls"
	if is(tree.FirstChild, figureElement) { // it fits the width, and has its own styles
		class = "chart"
	}
	a.labelOutput(tree)
	attribute := a.confineStyles(tree)
	markup := a.finish(tree)
	if strings.TrimSpace(markup) == "" {
		return ""
	}
	return strings.TrimSpace(`<div class="output `+class+`" `+attribute) + ">" + markup + "</div>\n"
}

// inputHTML states the value that an input had. It keeps the input's
// description, from which a script can make a control.
func inputHTML(input any, forms notebook.Bundle) string {
	description, isText := input.(string)
	if !isText {
		data, _ := json.Marshal(input) // it was decoded from JSON
		description = string(data)
	}
	text, _ := forms.Text("text/plain")
	p := with(element("p", "class", "output input", "data-input", description), textNode(text))
	return innerHTML(with(element("div"), p)) + "\n"
}

// formTree returns one form of a value as an admitted tree, or nil. If the form's
// scripts cannot work in a page, it is without them, and need says what they lack.
func (a *article) formTree(o notebook.Output, mime, text string) (tree *html.Node, need string) {
	switch mime {
	case "application/javascript", "text/javascript":
		if a.Sanitize || strings.TrimSpace(text) == "" {
			return nil, ""
		}
		if need = a.needs("", text); need != "" {
			return nil, need
		}
		// As in JupyterLab, the script knows its output as "element". Marshal
		// escapes each "<", so nothing in it can end the script element.
		literal, _ := json.Marshal(text)
		script := `new Function("element", ` + string(literal) + `)(document.currentScript.previousElementSibling)`
		return with(element("div"), element("div"), with(element("script"), textNode(script))), ""
	case "text/html":
		tree = a.htmlTree(text)
		a.dropLinkedStyles(tree)
		need = a.fitScripts(tree)
		return a.admit(tree), need
	case "text/markdown":
		tree = a.parseMarkdown(text, nil)
		a.dropLinkedStyles(tree)
		need = a.fitScripts(tree)
		return a.admitMarkdown(tree), need
	case "text/latex":
		return fromLaTeX(text), ""
	case "application/json":
		return rawTree(a.fromJSON(o.Data[mime])), ""
	case "application/pdf":
		if address, err := a.bundleAddress(o.Data, mime); err == nil && !a.Sanitize {
			return rawTree(`<p><a download="output.pdf" href="` + address + `">Download the PDF</a></p>`), ""
		}
		return nil, ""
	}
	return a.imageTree(o, mime), ""
}

func rawTree(markup string) *html.Node { return with(element("div"), rawNode(markup)) }

// fromLaTeX takes text with formulas in it, or one formula with no delimiters.
func fromLaTeX(text string) *html.Node {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	nodes := withFormulas(text)
	if !slices.ContainsFunc(nodes, isFormula) {
		tex := text
		if len(text) > 2 && text[0] == '$' && text[len(text)-1] == '$' { // programs write "$ x $" too
			tex = text[1 : len(text)-1]
		}
		nodes = []*html.Node{formulaElement(text, tex, true)}
	}
	return with(element("div"), with(element("p"), nodes...))
}

func (a *article) fromJSON(value any) string {
	if text, ok := value.(string); ok && json.Valid([]byte(text)) { // as some kernels send it
		value = json.RawMessage(text)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return a.note("This JSON output cannot be shown: %v.", err)
	}
	return a.codeBlock(strings.TrimSpace(text.String()), "json")
}

func (a *article) imageTree(o notebook.Output, mime string) *html.Node {
	address, err := a.bundleAddress(o.Data, mime)
	if err != nil {
		return rawTree(a.note("This picture cannot be shown: %v.", err))
	}
	// Kernels put a picture's properties under its MIME type, or at the top.
	property := func(name string) any {
		if own, _ := o.Metadata[mime].(map[string]any); own[name] != nil {
			return own[name]
		}
		return o.Metadata[name]
	}
	alt, _ := property("alt").(string)
	if alt == "" {
		alt, _ = o.Data.Text("text/plain")
	}
	if alt = abridge(oneLine(alt), 300); alt == "" {
		alt = "A picture that the cell displayed"
	}
	ground := "on-light"
	if property("needs_background") == "dark" {
		ground = "on-dark"
	}
	img := element("img", "class", ground, "alt", alt)
	for _, side := range []string{"width", "height"} {
		size, ok := notebook.Number(property(side))
		if text, isText := property(side).(string); isText {
			size, err = strconv.ParseFloat(strings.TrimSuffix(text, "px"), 64)
			ok = err == nil
		}
		if ok && size > 0 {
			setAttr(img, side, strconv.FormatFloat(size, 'f', -1, 64))
		}
	}
	img.Attr = append(img.Attr, html.Attribute{Key: "src", Val: address})
	return with(element("div"), img)
}
