package publish

import (
	"os"
	"slices"
	"strings"

	"example.com/knightbook/internal/live"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/parameters"
	"example.com/knightbook/internal/notebook/settings"
	"example.com/knightbook/internal/playground"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/site"
	"example.com/knightbook/internal/student"
	"example.com/knightbook/reports"
)

// A plan is a site whose notebooks have been read and edited, but not yet run.
type plan struct {
	reports.Site
	settings  settings.Settings
	live      bool                      // cells can be edited in the page
	livePages []*live.Page              // those whose cells can run
	questions map[string]live.Questions // those that can be answered, by page
	notebooks []*notebook.Notebook      // those of the pages, and last the front one
	student   *student.Edition          // nil unless the site is for students
	sources   []string                  // every file that was read
	linked    map[string]string         // the name in the site of each listed file that a page links to, by its path
	library   string                    // the module to build the playground from, if the site has one
}

func (b *Builder) plan() (*plan, error) {
	files, chosen, err := b.choose()
	if err != nil {
		return nil, err
	}
	p := &plan{settings: chosen, sources: files, live: chosen.Live}
	p.Title, p.URL = chosen.Title, chosen.URL
	if b.Live != nil {
		p.live = *b.Live
	}
	p.live = p.live && !b.Sanitize
	if chosen.Front != "" {
		p.sources = append(slices.Clip(files), chosen.FrontPath())
	}
	if p.notebooks, err = readAll(p.sources); err != nil {
		return nil, err
	}
	if b.NoExecute {
		b.warnOfUnsaved(p.notebooks)
	}
	values, err := b.edit(p)
	if err != nil {
		return nil, err
	}
	notebooks := p.notebooks[:len(files)]
	if chosen.Front != "" {
		p.Front = p.notebooks[len(files)]
	}
	reserved := []string{reports.IndexName}
	if chosen.Playground {
		if err := b.addPlayground(p); err != nil {
			return nil, err
		}
		reserved = append(reserved, strings.TrimSuffix(playground.Name, ".html"))
	}

	for i, name := range site.Names(pathsOf(notebooks), reserved...) {
		page := reports.Page{Notebook: notebooks[i], Name: name}
		if !b.NoCode {
			page.Download = name + notebook.Ext
		}
		for _, s := range values[i] {
			page.Parameters = append(page.Parameters, reports.Parameter(s))
		}
		p.Pages = append(p.Pages, page)
	}
	return p, nil
}

// edit makes the plan's notebooks into the edition that was asked for, and returns the parameters of each.
func (b *Builder) edit(p *plan) (values [][]parameters.Setting, err error) {
	b.warnAbout(p.notebooks)
	if b.NoExecute {
		err = mayShow(p.notebooks)
	} else {
		err = mayRun(p.notebooks, "add --no-execute to publish its saved outputs")
	}
	if err != nil {
		return nil, err
	}
	for _, nb := range p.notebooks {
		nb.DropTransient()
	}
	if b.Student {
		if err := b.makeStudent(p); err != nil {
			return nil, err
		}
	}
	if values, err = parameters.Set(p.notebooks, b.Parameters); err != nil {
		return nil, InputError{err}
	}
	if !b.Student {
		return values, nil
	}
	for _, nb := range p.notebooks {
		parameters.Record(nb)
	}
	return values, b.scratch.Hold(p.student)
}

// warnOfUnsaved names the first cell of each Markdown notebook that has not been run as it stands.
func (o Options) warnOfUnsaved(notebooks []*notebook.Notebook) {
	for _, nb := range notebooks {
		if !notebook.IsMarkdown(nb.Path) {
			continue
		}
		for i, source := range run.Sources(nb) {
			if c := nb.Cells[i]; source != "" && c.Count == 0 && len(c.Outputs) == 0 {
				o.Log.Warn(nb.Place(i+1, 0) + ": no outputs are saved for this code; check --update saves them")
				break
			}
		}
	}
}

// mayShow returns an error if the notebooks' saved outputs cannot be published.
func mayShow(notebooks []*notebook.Notebook) error {
	for _, nb := range notebooks {
		for i, c := range nb.Cells {
			if c.OutputSize() > notebook.MaxOutputSize {
				return refuse("%s: the saved output is over the limit of %d MB", nb.Place(i+1, 0), notebook.MaxOutputSize/1_000_000)
			}
		}
	}
	return nil
}

func pathsOf(notebooks []*notebook.Notebook) []string {
	paths := make([]string, len(notebooks))
	for i, nb := range notebooks {
		paths[i] = nb.Path
	}
	return paths
}

// Home returns the page to open first: that of a lone file, and else "" for the index.
func (o Options) Home() string {
	if len(o.Paths) != 1 {
		return ""
	}
	if info, err := os.Stat(o.Paths[0]); err != nil || info.IsDir() {
		return ""
	}
	return site.Names(o.Paths, reports.IndexName)[0] + ".html"
}
