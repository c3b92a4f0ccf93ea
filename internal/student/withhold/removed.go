package withhold

import (
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/notebook"
)

// WithoutRemoved returns a copy of the notebook without its speaker notes or a page's notes on its cells,
// and in which the cells tagged remove-cell are emptied. One that the published cells need in order to
// run stays, and has a warning that says so. Cells keep their places, as with [Strip].
func WithoutRemoved(nb *notebook.Notebook) (published *notebook.Notebook, warnings []string) {
	published, _ = nb.Clone().WithoutNotes() // the page gives the warning
	needs := neededParts(published)
	for i, c := range published.Cells {
		delete(c.Metadata, notebook.CellNotes) // they quote an earlier edition, which may have shown more
		if !c.HasTag("remove-cell") {
			continue
		}
		const advice = "; if readers may have it, tag it remove-input instead"
		switch need := needs[i]; {
		case need.whole != "":
			warnings = append(warnings, fmt.Sprintf("%s: this removed cell stays in the copy and the page's source, as %s%s", nb.Place(i+1, 0), need.whole, advice))
		case need.imports != nil:
			published.Cells[i].Source = strings.Join(need.imports, "\n")
			warnings = append(warnings, nb.Place(i+1, 0)+": this removed cell's imports stay in the copy and the page's source, as later cells use them"+advice)
		default:
			published.Cells[i] = emptied(c)
		}
	}
	dropOrphans(nb, published)
	return published, warnings
}

// DropRemovedOutputs removes the outputs that the cells' tags keep out of a page.
func DropRemovedOutputs(nb *notebook.Notebook) {
	for i := range nb.Cells {
		c := &nb.Cells[i]
		all := c.HasTag("remove-cell") || c.HasTag("remove-output")
		c.Outputs = slices.DeleteFunc(c.Outputs, func(o notebook.Output) bool {
			return all || o.Type == notebook.Stream && c.HasTag("remove-"+o.Name)
		})
	}
}

// A need is what the published cells need of a removed one.
type need struct {
	whole   string   // why they need all of it, or ""
	imports []string // else the import lines that they use
}

// neededParts returns the needs by the index of the cell.
func neededParts(nb *notebook.Notebook) map[int]need {
	needs := map[int]need{}
	if !slices.ContainsFunc(nb.Cells, func(c notebook.Cell) bool { return c.Type == notebook.Code && c.HasTag("remove-cell") }) {
		return needs
	}
	used := map[*declarations.Decl]bool{}
	later, filesLater := false, false // about the programs below that are published or needed
	for _, p := range slices.Backward(programsOf(nb, Local{}, false)) {
		if c := nb.Cells[p.Number-1]; c.HasTag("remove-cell") {
			if !later || c.Type != notebook.Code || c.HasTag("skip-execution") {
				continue
			}
			if needs[p.Number-1] = p.needed(used, filesLater); needs[p.Number-1].whole == "" {
				continue
			}
		}
		later, filesLater = true, filesLater || p.usesFiles()
		for _, d := range p.reaches {
			used[d] = true
		}
	}
	return needs
}

// needed says what later programs need of this one, given the declarations that they use.
func (p program) needed(used map[*declarations.Decl]bool, filesLater bool) (n need) {
	switch {
	case len(p.Dialect.Commands) > 0:
		return need{whole: "its % or ! lines may prepare for later cells"}
	case p.Code == nil:
		return need{}
	case p.Code.Main != nil && filesLater && p.usesFiles():
		return need{whole: "it may handle files, and so may a later cell"}
	case p.Code.Main != nil && slices.Contains(p.symbols(), symbol{path: plotPath, name: "Setup"}):
		return need{whole: "it sets up the figures of later cells"}
	}
	// A cell of imports alone is there to offer packages, also to the cells that a reader adds.
	offers := p.Code.Main == nil && !slices.ContainsFunc(p.Code.Decls, func(d *declarations.Decl) bool { return d.Kind != declarations.Import })
	for _, d := range p.Code.Decls {
		switch {
		case d.Kind == declarations.Import && (used[d] || offers):
			n.imports = append(n.imports, strings.TrimSpace("import "+d.Alias)+fmt.Sprintf(" %q", d.Path))
		case used[d]:
			return need{whole: "a later cell needs " + d.Keys[0]}
		}
	}
	return n
}
