package reports

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/text/mathtext"
	"example.com/knightbook/reports/internal/formula"
	"example.com/knightbook/reports/internal/markdown"
)

// Resolve returns a copy of a notebook whose prose reads in any viewer as it does
// in its page: references, labels and computed values have become plain Markdown.
// The copy shares its outputs with nb. The warnings name the references and values
// that stay as typed; [Renderer.Render] gives the same ones.
func (r *Renderer) Resolve(ctx context.Context, nb *Notebook) (resolved *Notebook, warnings []string, err error) {
	s := newSource(Page{Notebook: nb}, r.options, targets{})
	at := newCursor(nb)
	v := &resolver{at: at, labels: sync.OnceValue(func() *labels { return r.number(ctx, s, at) })}
	copied, captions := *nb, map[string]any{}
	copied.Cells = slices.Clone(nb.Cells)
	for i := range copied.Cells {
		at.enter(i + 1)
		if c := &copied.Cells[i]; c.Type == notebook.Markdown {
			v.resolveCell(c, s.links)
		} else {
			v.resolveCaptions(c, s.links, captions)
		}
	}
	if v.namesFigures {
		copied.Metadata = withOurs(copied.Metadata, "numbers", numbersOf(v.labels()))
	}
	if len(captions) > 0 {
		copied.Metadata = withOurs(copied.Metadata, "captions", captions)
	}
	return &copied, at.warnings.list, ctx.Err()
}

// number reads a notebook as for its page, but typesets nothing, and returns its
// labels. From then on they warn through the cursor.
func (r *Renderer) number(ctx context.Context, s source, at *cursor) *labels {
	pass := func(earlier definitions) *setter {
		reader := r.newReader(ctx, s, earlier)
		reader.setter.typeset = func(string, bool) (formula.Formula, error) { return formula.Formula{}, nil }
		_, _ = reader.article(ctx) // without KaTeX, only the context's end is an error
		return reader.setter
	}
	found := pass(definitions{})
	if found.notes.missed { // a footnote in another cell may hold something to number
		found = pass(definitions{found.labels.defined, found.notes.cells})
	}
	found.labels.at = at
	return found.labels
}

// numbersOf returns the numbers of the labelled figures and tables, from which a viewer can number their captions.
func numbersOf(ls *labels) map[string]any {
	numbers := map[string]any{}
	for name, l := range ls.defined {
		if l.hasCaption() {
			numbers[name] = json.Number(l.number)
		}
	}
	return numbers
}

// withOurs returns a notebook's metadata with one more key in Knightbook's section.
func withOurs(metadata map[string]any, key string, value any) map[string]any {
	all, ours := map[string]any{}, map[string]any{}
	maps.Copy(all, metadata)
	before, _ := metadata["knightbook"].(map[string]any)
	maps.Copy(ours, before)
	all["knightbook"], ours[key] = ours, value
	return all
}

// A resolver rewrites the sources of a notebook's Markdown cells.
type resolver struct {
	at           *cursor
	labels       func() *labels // reads the notebook, so it is called only if a cell needs a number
	namesFigures bool           // whether it has replaced a reference to a figure or table

	// Of the current cell:
	source string
	values map[string]string
	sites  []markdown.Site // those not yet rewritten
}

func (v *resolver) resolveCell(c *notebook.Cell, links markdown.Links) {
	v.values = c.Values()
	c.SetStandIns(func(expr string) (string, bool) {
		value, saved := v.values[expr]
		if !saved {
			warnOfNoValue(v.at, expr, standInTyped(expr))
		}
		return asMarkup(value), saved
	})
	if !strings.ContainsAny(c.Source, "@{") { // every site that changes has one of these
		return
	}
	v.source, v.sites = c.Source, markdown.Sites(c.Source, links)
	if source := v.rewrite(markdown.Range{End: len(c.Source)}); source != c.Source {
		attachments := c.Attachments
		c.SetSource(source) // which drops the values that are now text
		c.Attachments = attachments
	}
}

// resolveCaptions notes, by its typed text, how each caption in a cell's options reads if it has a
// reference. The code stays as it is, as a reader's work and a hand-in are matched by it.
func (v *resolver) resolveCaptions(c *notebook.Cell, links markdown.Links, captions map[string]any) {
	options, _ := c.Options()
	for _, o := range options {
		if !strings.HasSuffix(o.Name, "-cap") || !strings.ContainsAny(o.Value, "@{") {
			continue
		}
		v.source, v.sites = o.Value, slices.DeleteFunc(markdown.Sites(o.Value, links), func(site markdown.Site) bool {
			_, isCode := site.(markdown.CodeSite) // a caption has no computed values
			return isCode
		})
		if text := v.rewrite(markdown.Range{End: len(o.Value)}); text != o.Value {
			captions[o.Value] = text
		}
	}
}

// rewrite returns a part of the source with the sites in it rewritten. Parts must be asked for in order.
func (v *resolver) rewrite(part markdown.Range) string {
	var out strings.Builder
	for len(v.sites) > 0 && v.sites[0].Extent().Start < part.End {
		site, extent := v.sites[0], v.sites[0].Extent()
		if v.sites = v.sites[1:]; extent.Start < part.Start { // it has gone with the site before
			continue
		}
		if text, ok := v.rewriteSite(site); ok {
			out.WriteString(v.source[part.Start:extent.Start])
			out.WriteString(text)
			part.Start = min(extent.End, part.End)
		}
	}
	return out.String() + part.In(v.source)
}

// rewriteSite returns what takes the place of a site, unless that stays as typed.
func (v *resolver) rewriteSite(site markdown.Site) (string, bool) {
	switch s := site.(type) {
	case markdown.ReferenceSite:
		return v.references(s.Range, s.References...)
	case markdown.CodeSite:
		value, ok := savedValue(v.at, v.values, s.Code)
		return asProse(value, v.source, s.Range), ok
	case markdown.FormulaSite:
		return v.formula(s)
	case markdown.HeadingSite:
		if s.Label == "" {
			return "", true
		}
		return labelSpan(s.Label, ""), true
	case markdown.PictureSite:
		number := v.captionNumber(s.Label, "Figure")
		caption := v.rewrite(s.Caption)
		return "![" + caption + "]" + s.Address.In(v.source) + "<br>" + strings.TrimSpace(number+" "+caption), true
	case markdown.TableSite:
		line := strings.TrimSpace(v.captionNumber(s.Label, "Table") + " " + v.rewrite(s.Caption))
		if s.IsRow {
			line = "\n" + lineBefore(v.source, s.Start) + line
		}
		return line, true
	}
	return "", false
}

// references returns the words that the page shows for the references at a place.
func (v *resolver) references(place markdown.Range, references ...markdown.Reference) (string, bool) {
	var words []string
	anyKnown := false
	for _, r := range references {
		holder := newTree(referenceElement(r.Name, r.Typed))
		words = append(words, plainText(v.labels().resolve(holder.FirstChild)))
		l, known := v.labels().defined[r.Name]
		anyKnown, v.namesFigures = anyKnown || known, v.namesFigures || l.hasCaption()
	}
	return asProse(strings.Join(words, ", "), v.source, place), anyKnown
}

func (v *resolver) formula(s markdown.FormulaSite) (string, bool) {
	if m := loneReference(s.TeX()); m != nil && s.Label == "" {
		return v.references(s.Range, markdown.Reference{Name: m[1], Typed: m[0]})
	}
	tex := fillCode(s.TeX(), func(code string) (string, bool) {
		value, ok := savedValue(v.at, v.values, code)
		return asPortableTeX(value), ok
	})
	if references := texReference.FindAllStringSubmatch(tex, -1); references != nil {
		for _, m := range references {
			v.namesFigures = v.namesFigures || v.labels().defined[m[1]].hasCaption()
		}
		tex = v.labels().withNumbers(tex)
	}
	opening, closing := s.Typed[:s.Delimiter], s.Typed[len(s.Typed)-s.Delimiter:]
	if s.Kind == mathtext.Inline {
		return opening + texLabel.ReplaceAllLiteralString(tex, "{}") + closing, true
	}
	tex, names := tagEquations(tex, s.Label, func(name string) string { return v.labels().takeNumber(name) })
	if s.Delimiter == 0 && !strings.HasSuffix(s.Typed, tex[max(0, strings.LastIndex(tex, `\end{`)):]) {
		opening, closing = "$$", "$$" // the tag stands after the environment
	}
	var spans strings.Builder
	for _, name := range names {
		spans.WriteString(labelSpan(name, ""))
	}
	// Some viewers want nothing after the closing dollar signs on their line.
	if spans.Len() > 0 && s.InParagraph && (s.End == len(v.source) || v.source[s.End] == '\n') {
		closing += "\n" + indentOf(v.source, s.Start)
	}
	return opening + tex + closing + spans.String(), true
}

// captionNumber returns the "Figure 1." that begins a caption, or "" if the page does not show it.
func (v *resolver) captionNumber(name, word string) string {
	number, err := strconv.Atoi(v.labels().takeNumber(name))
	if err != nil {
		return ""
	}
	return labelSpan(name, captionStart(word, number))
}

// labelSpan returns a stand-in for a label. It keeps links and stand-ins working in a page that is made from the copy.
func labelSpan(name, text string) string {
	return `<span ` + labelAttribute + `="` + html.EscapeString(name) + `">` + text + `</span>`
}
