package reports

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

// form returns one MIME form of an output as an admitted tree, or nil. If the
// form's scripts cannot work in a page they are removed, and need says what they lack.
func (p *parser) form(o notebook.Output, mime string) (tree *html.Node, need string) {
	text, _ := o.Data.Text(mime)
	switch mime {
	case "application/javascript", "text/javascript":
		return p.scriptForm(text)
	case "text/html":
		tree = p.parseHTML(text)
		p.dropLinkedStyles(tree)
		need = p.scripts.check(tree)
		return p.admit(tree), need
	case "text/markdown":
		tree = p.parseMarkdown(text, nil)
		p.dropLinkedStyles(tree)
		need = p.scripts.check(tree)
		return p.admitMarkdown(tree), need
	case "text/latex":
		return latexForm(text), ""
	case "application/json":
		return p.jsonForm(o.Data[mime]), ""
	case "application/pdf":
		return p.pdfForm(o.Data), ""
	}
	return p.imageForm(o, mime), ""
}

func (p *parser) scriptForm(code string) (tree *html.Node, need string) {
	if p.sanitizing || strings.TrimSpace(code) == "" {
		return nil, ""
	}
	if need = p.scripts.needs("", code); need != "" {
		return nil, need
	}
	// As in JupyterLab, the script knows its output as "element". Marshal
	// escapes each "<", so nothing in it can end the script element.
	literal, _ := json.Marshal(code)
	script := `new Function("element", ` + string(literal) + `)(document.currentScript.previousElementSibling)`
	return newTree(element("div"), with(element("script"), textNode(script))), ""
}

// latexForm takes text with formulas in it, or one formula with no delimiters.
func latexForm(text string) *html.Node {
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
	return newTree(with(element("p"), nodes...))
}

func (p *parser) jsonForm(value any) *html.Node {
	if text, ok := value.(string); ok && json.Valid([]byte(text)) { // as some kernels send it
		value = json.RawMessage(text)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return newTree(noteElement(p.at.note("This JSON output cannot be shown: %v.", err)))
	}
	return newTree(fenceElement(strings.TrimSpace(text.String()), "json"))
}

func (p *parser) pdfForm(bundle notebook.Bundle) *html.Node {
	address, err := p.embedder.bundleAddress(bundle, "application/pdf")
	if err != nil || p.sanitizing {
		return nil
	}
	link := with(element("a", "download", "output.pdf", "href", address), textNode("Download the PDF"))
	return newTree(with(element("p"), link))
}

func (p *parser) imageForm(o notebook.Output, mime string) *html.Node {
	address, err := p.embedder.bundleAddress(o.Data, mime)
	if err != nil {
		return newTree(noteElement(p.at.note("This picture cannot be shown: %v.", err)))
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
	setAttr(img, "src", address)
	return newTree(img)
}
