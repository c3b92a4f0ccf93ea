package live

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/live/cellwasm"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/run"
)

// A Source is a Go notebook that is about to become a page.
type Source struct {
	Notebook *notebook.Notebook // with its outputs, in the edition that is published
	Site     string             // the id in the site's settings, or ""
	Name     string             // the page's file name without ".html"
	Run      run.Options        // where its cells build
	Ran      bool               // its cells have just run, so those that fetch modules may again
	Module   string             // the go.mod of the module that holds the notebook, or ""

	Files Files          // a page without editing carries only those that its inputs' cells may read
	Lacks map[int]string // by the number of a cell with inputs, which files it would miss, in words
}

// A Page is what a notebook's page needs for its cells to run.
type Page struct {
	Source
	Warnings []cell.Place // each names a cell that keeps its saved output, and why

	cells    []cellData
	programs []string // packed

	filesDigest                       string // it ends the digest of each cell, whose output may depend on the files
	packedForEditing, packedForInputs func() *packedFiles

	// What the programs may show besides text and tables.
	figures, prose bool
}

// A manifest is what the page's script is told: see browser/types.d.ts.
type manifest struct {
	Site     string       `json:"site"`
	Name     string       `json:"name"`
	Editing  bool         `json:"editing"`
	Cells    []cellData   `json:"cells"`
	Programs []string     `json:"programs"`
	Files    *packedFiles `json:"files,omitempty"`
}

type cellData struct {
	Number    int      `json:"number"`
	Key       string   `json:"key"`
	Source    string   `json:"source"`
	Digest    string   `json:"digest"`
	Forgotten bool     `json:"forgotten,omitempty"`
	Exercise  bool     `json:"exercise,omitempty"`
	Deferred  bool     `json:"deferred,omitempty"`
	Edition   string   `json:"edition,omitempty"`
	Removed   []string `json:"removed,omitempty"`
	Built     *built   `json:"built,omitempty"`
	Question  *asked   `json:"question,omitempty"`
}

type built struct {
	Program int `json:"program"`
	cellwasm.Start
}

// Prepare compiles the cells that have inputs. A cell that cannot run in a
// browser is a warning, not an error. With an error it still returns the page,
// in which some inputs may be fixed.
func Prepare(ctx context.Context, s Source) (*Page, error) {
	p := &Page{Source: s, cells: describeCells(s.Notebook), filesDigest: s.Files.Digest(s.Run.Dir)}
	for i, digest := range cellwasm.Digests(remembered(p.cells)) {
		p.cells[i].Digest = digest + p.filesDigest
	}
	p.packedForEditing = sync.OnceValue(func() *packedFiles { return p.pack(p.Files) })
	p.packedForInputs = sync.OnceValue(func() *packedFiles { return p.pack(p.inputFiles()) })
	p.nameEditions()
	if !HasInputs(s.Notebook) {
		return p, nil
	}
	return p, p.buildInputs(ctx)
}

// HasInputs reports whether a page of the notebook would show an input.
func HasInputs(nb *notebook.Notebook) bool { return slices.ContainsFunc(nb.Cells, ShowsInput) }

// ShowsInput reports whether a page would show an input at the cell.
func ShowsInput(c notebook.Cell) bool {
	return !c.HasTag("remove-cell") && !c.HasTag("remove-output") && slices.ContainsFunc(c.Outputs, func(o notebook.Output) bool {
		_, ok := display.ReadInput(o.Data)
		return ok
	})
}

// A key must be valid as a cell's id, and has no dot, which ends it in an address.
var validKey = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// newKey returns a cell's id if that will do, and else a key that follows from its text, which
// unlike its place stays the same when the author adds another cell.
func newKey(id, text string, taken map[string]bool) string {
	key := id
	for twin := 0; !validKey.MatchString(key) || taken[key]; twin++ {
		key = fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, twin, text)))
	}
	taken[key] = true
	return key
}

// describeCells returns the code cells, without their digests.
func describeCells(nb *notebook.Notebook) (cells []cellData) {
	taken := map[string]bool{}
	for i, c := range nb.Cells {
		if c.Type != notebook.Code {
			continue
		}
		data := cellData{Number: i + 1, Source: strings.ReplaceAll(c.Source, "\r\n", "\n"), Exercise: c.HasTag("exercise")}
		data.Key = newKey(c.ID, data.Source, taken)
		data.Deferred = c.HasTag("checked-on-hand-in")
		data.Forgotten = c.HasTag("skip-execution") || slices.ContainsFunc(c.Outputs, func(o notebook.Output) bool {
			return o.ErrName == cell.CompileError
		})
		for _, kind := range []string{"stdout", "stderr", "output"} {
			if c.HasTag("remove-" + kind) {
				data.Removed = append(data.Removed, kind)
			}
		}
		cells = append(cells, data)
	}
	return cells
}

// nameEditions gives each exercise a name for all that was published down to it.
// The index, which has no cells, counts an exercise that was done in this edition.
func (p *Page) nameEditions() {
	h := sha256.New()
	fmt.Fprintf(h, "%q %q%s", p.Site, p.Name, p.filesDigest)
	for i, c := range p.cells {
		fmt.Fprintf(h, " %q", c.Source)
		if c.Exercise && !c.Deferred {
			p.cells[i].Edition = fmt.Sprintf("%.8x", h.Sum(nil))
		}
	}
}

// remembered returns the cells as those below them see them.
func remembered(cells []cellData) []cellwasm.Cell {
	texts := make([]cellwasm.Cell, len(cells))
	for i, c := range cells {
		if texts[i].Number = c.Number; !c.Forgotten {
			texts[i].Source = c.Source
		}
	}
	return texts
}

// Foot returns the HTML that ends the page's body, which is "" if no cell can
// run. With editing, the site must also get the files of a [Kit].
func (p *Page) Foot(ctx context.Context, editing bool, qs Questions) (string, error) {
	m := manifest{Site: p.Site, Name: p.Name, Editing: editing && len(p.cells) > 0, Cells: p.cells, Programs: p.programs}
	if m.Editing {
		m.Files = p.packedForEditing()
	} else {
		m.Cells, m.Files = nil, p.packedForInputs()
		for _, c := range p.cells {
			if c.Built != nil {
				c.Source = "" // the page may be meant to show no code
				m.Cells = append(m.Cells, c)
			}
		}
	}
	if len(m.Cells) == 0 {
		return "", nil
	}
	if len(qs.cells) > 0 { // the download needs all the code, which the page's copy has too
		m.Cells = qs.among(p.cells)
	}
	var parts []part
	makers := []func(context.Context) (part, error){func(ctx context.Context) (part, error) { return runtimePart(ctx, p.Run.Root) }}
	if p.figures && !showsFigure(p.Notebook) {
		makers = append(makers, figuresPart)
	}
	if p.prose {
		makers = append(makers, prosePart)
	}
	for _, makePart := range append(makers, pagePart) {
		made, err := makePart(ctx)
		if err != nil {
			return "", err
		}
		parts = append(parts, made)
	}
	return foot("knightbook-live", m, parts...)
}

func showsFigure(nb *notebook.Notebook) bool {
	return slices.ContainsFunc(nb.Cells, func(c notebook.Cell) bool {
		return !c.HasTag("remove-cell") && !c.HasTag("remove-output") && slices.ContainsFunc(c.Outputs, func(o notebook.Output) bool {
			markup, _ := o.Data.Text(display.HTMLMIME)
			return strings.Contains(markup, "<"+figure.Tag)
		})
	})
}

// IndexFoot returns the HTML that makes the index show which of the pages'
// exercises are done and how many questions are answered, or "" if there are
// none. The questions are by the page's name.
func IndexFoot(pages []*Page, questions map[string]Questions) (string, error) {
	editions := map[string]map[string][]string{}
	add := func(page, kind, edition string) {
		if editions[page] == nil {
			editions[page] = map[string][]string{}
		}
		editions[page][kind] = append(editions[page][kind], edition)
	}
	for _, p := range pages {
		for _, c := range p.cells {
			if c.Exercise {
				add(p.Name, "exercises", c.Edition)
			}
		}
	}
	for name, qs := range questions {
		for _, c := range qs.cells {
			if c.Question.Counts {
				add(name, "questions", c.Edition)
			}
		}
	}
	if len(editions) == 0 {
		return "", nil
	}
	script, err := indexScript()
	if err != nil {
		return "", err
	}
	return foot("knightbook-exercises", editions, part{script: script})
}

// foot returns the styles, the data in an element with the given id, and the parts' scripts and licences.
func foot(id string, data any, parts ...part) (string, error) {
	css, err := styles()
	if err != nil {
		return "", err
	}
	text, err := json.Marshal(data) // which escapes "<", so nothing in it can end its element
	var b strings.Builder
	fmt.Fprintf(&b, "<style>%s</style>\n<script type=\"application/json\" id=%q>%s</script>\n", css, id, text)
	for _, p := range parts {
		fmt.Fprintf(&b, "<script>%s</script>\n", p.credited())
	}
	return b.String(), err
}
