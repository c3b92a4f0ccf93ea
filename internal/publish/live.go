package publish

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/live"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/site"
	"example.com/knightbook/internal/student"
	"example.com/knightbook/internal/student/withhold"
	"example.com/knightbook/reports"
)

const notEditable = "the site's cells cannot be edited in the page: "

// prepareLive builds the programs of the cells with inputs, once the notebooks
// have their outputs, and decides whether cells can be edited.
func (b *Builder) prepareLive(ctx context.Context, p *plan) error {
	p.live = p.live && !b.NoCode
	sources, err := b.liveSources(p)
	if err != nil {
		return err
	}
	keys := make([]string, len(sources))
	for i, s := range sources {
		keys[i] = liveKey(s)
	}
	b.inputs.keep(keys...)

	pages := make([]*live.Page, len(sources))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range sources {
		group.Go(func() error {
			page, err := b.inputs.get(ctx, keys[i], func(ctx context.Context) (*live.Page, error) { return live.Prepare(ctx, s) })
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if pages[i] = page; err != nil {
				b.Log.Warn(fmt.Sprintf("%s: the inputs keep their saved values: %v", s.Notebook.Path, err))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, page := range pages {
		b.warnAt(sources[i].Notebook, page.Warnings) // an earlier build's page has the lines of that time
	}
	if p.student != nil && len(pages) > 0 {
		b.warnOf(b.scratch.LeftOut(p.student, student.Listed))
	}
	p.livePages = pages
	p.live = p.live && len(p.editable()) > 0
	return nil
}

// liveSources returns the notebooks whose cells could run in their pages.
func (b *Builder) liveSources(p *plan) (sources []live.Source, err error) {
	pages := p.Pages
	if p.Front != nil {
		pages = append(slices.Clip(pages), reports.Page{Notebook: p.Front, Name: reports.IndexName})
	}
	for _, page := range pages {
		nb := page.Notebook
		editable := p.isEditable(nb)
		if b.Sanitize || !nb.IsGo() || !editable && !live.HasInputs(nb) {
			continue
		}
		if !hasGo() {
			b.Log.Warn("no cell of the site runs in the page: that needs Go, and there is no go command on PATH")
			return nil, nil
		}
		published, _ := withhold.WithoutRemoved(nb) // the warnings are given when the page's download is made
		s := live.Source{Notebook: published, Site: p.settings.ID, Name: page.Name, Ran: !b.NoExecute, Run: run.Options{Dir: b.workPath(Folder(nb.Path))}}
		s.Module = disk.FindUp(s.Run.Dir, "go.mod")
		if s.Run.Root, err = course.Root(b.Embedded, s.Run.Dir); err != nil {
			return nil, err
		}
		if editable && course.Format(s.Run.Root) < course.FormatLive {
			b.Log.Warn(notEditable + "the library in " + s.Run.Root + " is too old to show outputs in a browser; knightbook new writes a course folder with this version's")
			p.live = false
		}
		if err := b.carryFiles(p, nb, &s, editable); err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	return sources, nil
}

// isEditable reports whether readers can edit the cells of a notebook's page.
func (p *plan) isEditable(nb *notebook.Notebook) bool {
	return p.live && nb != p.Front && nb.IsGo() && slices.ContainsFunc(runCells(nb), func(c *notebook.Cell) bool { return c.Type == notebook.Code })
}

// liveKey is a cache key for the result of live.Prepare. It covers every part of the notebook that
// the result depends on.
func liveKey(s live.Source) string {
	h := sha256.New()
	for i, c := range s.Notebook.Cells {
		if c.Type == notebook.Code {
			fmt.Fprintf(h, "%d %q %q %q %d\n", i, c.ID, c.Source, c.Metadata["tags"], len(c.Outputs))
		}
	}
	fmt.Fprintf(h, "%s %v", s.Files.Digest(s.Run.Dir), s.Lacks)
	return fmt.Sprintf("%q %q %q %x", s.Notebook.Path, s.Site, s.Name, h.Sum(nil))
}

// editable returns the pages whose cells can be edited if the site is live.
func (p *plan) editable() []*live.Page {
	return slices.DeleteFunc(slices.Clone(p.livePages), func(page *live.Page) bool { return page.Name == reports.IndexName })
}

// addFeet gives each page the scripts that run its cells, and that take the answers to its questions.
func (b *Builder) addFeet(ctx context.Context, p *plan) (err error) {
	feet := map[string]string{}
	for _, page := range p.livePages {
		feet[page.Name], err = page.Foot(ctx, p.live && page.Name != reports.IndexName, p.questions[page.Name])
		if err != nil && ctx.Err() == nil {
			b.Log.Warn(fmt.Sprintf("%s: no cell runs in the page: %v", page.Notebook.Path, err))
		}
	}
	for i := range p.Pages {
		page := &p.Pages[i]
		if page.Foot = feet[page.Name]; page.Foot == "" {
			if page.Foot, err = p.questions[page.Name].Foot(ctx); err != nil {
				return err
			}
		}
	}
	var editable []*live.Page
	if p.live {
		editable = p.editable()
	}
	progress, err := live.IndexFoot(editable, p.questions)
	p.Foot = feet[reports.IndexName] + progress
	return err
}

// addKit completes a live site with the editor and the compiler. If those cannot be built, it warns,
// and renders the pages again without editable cells.
func (b *Builder) addKit(ctx context.Context, p *plan, pages site.Files) (site.Files, error) {
	kit := live.Kit{Pages: p.editable(), Done: b.Log.Done}
	if b.kits.keep(kit.Key()) == 0 {
		b.Log.Begin(live.KitJobs)
	}
	built, err := b.kits.get(ctx, kit.Key(), func(ctx context.Context) (files site.Files, err error) {
		if kit.Module, err = course.Unpack(b.Embedded); err != nil {
			return nil, err
		}
		return kit.Build(ctx)
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	files := maps.Clone(pages)
	if b.lastKit = built; err == nil {
		maps.Copy(files, built)
		return files, nil
	}
	b.Log.Warn(notEditable + err.Error())
	p.live = false
	_, err = b.render(ctx, p, files) // its warnings have been given
	return files, err
}
