package reports

import (
	"cmp"
	"context"
	"slices"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/reports/internal/formula"
	"example.com/knightbook/reports/internal/highlight"
)

// IndexName is the name of the index, which no [Page] may have.
const IndexName = "index"

// Options say how pages are made.
type Options struct {
	// NoCode leaves out the source of code cells, and the tracebacks that quote
	// it. A [Page] that has a Download still offers that copy.
	NoCode bool

	// Sanitize is for notebooks that are not trusted. It strips scripts,
	// handlers, style sheets and whatever would reach the network, and embeds no
	// file from outside a notebook's folder.
	Sanitize bool

	// FigureScript returns the JavaScript that defines the knight-figure
	// element, given the source of ECharts. It goes into each page that has
	// such an element. If it is nil, figures show their fallback content.
	FigureScript func(echarts []byte) string

	// Version and GoVersion, such as "v1.2.0" and "go1.26.0", go in the footer.
	Version, GoVersion string
}

// A Notebook is a list of cells with their outputs. [Read] returns one.
type Notebook = notebook.Notebook

// Read reads a notebook file, with the outputs that were saved in it.
func Read(path string) (*Notebook, error) { return notebook.Read(path) }

// A Site is what is published together.
type Site struct {
	// Title names the site. If it is "", the title of Front does, and without
	// that the site is "Notebooks".
	Title string

	// URL is the address at which the site will be served, or "". Link previews
	// need it to name a page's picture.
	URL string

	// Front, if not nil, is shown at the top of the index, without its code.
	// Its first figure stands beside its opening text.
	Front *Notebook

	// Foot is HTML that ends the index's body, as [Page.Foot] ends a page's.
	Foot string

	// Pages are in reading order, which the index and the previous and next
	// links follow.
	Pages []Page

	// Links lead from the index, and from the bar of each page, to files that
	// the caller adds to the site.
	Links []Link

	// Linked, if not nil, is asked about each relative link that leads to no notebook's page. It gets
	// the notebook's Path, and the linked name from there, with slashes. It returns the name under
	// which the caller adds that file to the site, or else "" and perhaps a sentence for the warning.
	Linked func(notebook, name string) (file, advice string)
}

// A Page is one notebook of a site.
type Page struct {
	// Notebook holds its outputs, and is not changed. Pictures and links to
	// other notebooks are found from the folder of its Path.
	Notebook *Notebook

	// Name is the page's file name without ".html", and not escaped.
	Name string

	// Download is the name of the site's copy of the notebook, or "" if it has none.
	// The page then neither links to a copy nor carries one.
	Download string

	// Copy, if not nil, is the content of that copy. The page then carries it,
	// as a browser will not save a neighbouring file for a page opened from disk.
	Copy []byte

	// Foot is HTML that ends the page's body, such as the scripts that make its
	// cells editable. It is written as it is. The element of each code cell or question has
	// the cell's number, from 1, as its data-cell attribute.
	Foot string

	// Parameters are the values that the notebook was run with, where those
	// are not its own.
	Parameters []Parameter
}

// A Parameter is a name and its value, as the reader should see them.
type Parameter struct{ Name, Value string }

// A Link leads to a file of the site.
type Link struct {
	Title       string
	File        string // its name, not escaped
	Description string // for the index
}

// A File is a rendered page.
type File struct {
	Name string // with ".html"
	HTML []byte

	// Assets are the files, by name, that belong beside the page: the picture of
	// its link preview, if the site has a URL.
	Assets map[string][]byte

	// Warnings say what could not be shown as the author meant it. Each names
	// the notebook and the cell.
	Warnings []string
}

// A Renderer renders sites. It keeps the browser libraries loaded and remembers
// formulas and highlighted code, so a site is much quicker to render the second
// time. It is safe for concurrent use.
type Renderer struct {
	options     Options
	typesetter  formula.Typesetter
	highlighter highlight.Cache
	figures     figureLibrary
}

// New returns a renderer. It costs nothing until it is used.
func New(options Options) *Renderer { return &Renderer{options: options} }

// Render returns a file for each of the site's pages, in order, and last the
// index. No content of a notebook is an error; a browser library that cannot be
// had is.
func (r *Renderer) Render(ctx context.Context, site Site) ([]File, error) {
	targets := newTargets(site)
	articles := make([]*article, len(site.Pages))
	for i, page := range site.Pages {
		var err error
		if articles[i], err = r.read(ctx, newSource(page, r.options, targets)); err != nil {
			return nil, err
		}
	}
	index := newSource(Page{Notebook: cmp.Or(site.Front, &Notebook{}), Name: IndexName, Foot: site.Foot}, r.options, targets)
	index.options.NoCode, index.siteTitle = true, site.Title
	front, err := r.read(ctx, index)
	if err != nil {
		return nil, err
	}
	checkAnchors(append(slices.Clip(articles), front))
	return r.layOut(ctx, site, front, articles)
}

// Prepare typesets the formulas in a notebook's prose, which is most of the work
// of a first [Renderer.Render]. A caller can have it done while the cells run,
// on a clone of the notebook. Any error will come again from Render.
func (r *Renderer) Prepare(ctx context.Context, nb *Notebook) {
	prose := &Notebook{Path: nb.Path, Metadata: nb.Metadata}
	for _, cell := range nb.Cells {
		if cell.Type == notebook.Markdown {
			prose.Cells = append(prose.Cells, cell)
		}
	}
	_, _ = r.read(ctx, newSource(Page{Notebook: prose}, r.options, targets{}))
}
