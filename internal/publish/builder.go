package publish

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/knightbook/internal/live"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/listed"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/pictures"
	"example.com/knightbook/internal/playground"
	"example.com/knightbook/internal/site"
	"example.com/knightbook/internal/student"
	"example.com/knightbook/internal/student/withhold"
	"example.com/knightbook/internal/toolchain"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/reports"
)

// A Builder makes a site, and can make it again after its notebooks change. It
// then runs only those whose code has changed.
type Builder struct {
	Options
	renderer *reports.Renderer
	painter  pictures.Painter
	scratch  student.Scratch         // where a student edition runs
	last     []*notebook.Notebook    // those of the last call of Build
	lists    []listed.List           // what those list
	readers  map[string]knownReaders // by page
	runs     memo[outcome]
	compiles memo[[]byte] // the playground, by module
	inputs   memo[*live.Page]
	kits     memo[site.Files]
	lastKit  site.Files // serves until the next one is built
	complete func(context.Context) (site.Files, error)
}

// NewBuilder fails if a path does not exist. Reset the builder after use.
func NewBuilder(o Options) (*Builder, error) {
	for _, path := range o.Paths {
		if _, err := notebook.Find(path); err != nil {
			return nil, InputError{err}
		}
	}
	renderer := reports.New(reports.Options{
		NoCode:       o.NoCode,
		Sanitize:     o.Sanitize,
		FigureScript: plot.Script,
		Version:      o.Version,
		GoVersion:    o.goVersion(),
	})
	return &Builder{Options: o, renderer: renderer, readers: map[string]knownReaders{}}, nil
}

// goVersion returns the version of the Go that runs the cells.
func (o Options) goVersion() string {
	if !o.NoExecute {
		if settings, err := (toolchain.Toolchain{}).Settings(context.Background(), "GOVERSION"); err == nil {
			return settings["GOVERSION"]
		}
	}
	return runtime.Version()
}

// Reset stops whatever still runs, waits for it to clean up, and forgets all outputs.
func (b *Builder) Reset() {
	b.runs.keep()
	b.compiles.keep()
	b.inputs.keep()
	b.kits.keep()
	b.scratch.Remove()
}

// Build reads the notebooks afresh and returns the site, ready to be read. See [Builder.Complete].
func (b *Builder) Build(ctx context.Context) (site.Files, error) {
	p, err := b.plan()
	if err != nil {
		return nil, err
	}
	b.last, b.lists = p.notebooks, nil
	for _, nb := range p.notebooks {
		b.lists = append(b.lists, p.list(nb))
	}
	files, err := b.build(ctx, p)
	if b.complete = nil; err != nil || !p.live {
		return files, err
	}
	b.complete = func(ctx context.Context) (site.Files, error) { return b.addKit(ctx, p, files) }
	readable := maps.Clone(files)
	maps.Copy(readable, b.lastKit)
	return readable, nil
}

// Complete returns the site of the last Build with its compiler, which can take
// minutes the first time. It returns nil if the site needs none.
func (b *Builder) Complete(ctx context.Context) (site.Files, error) {
	if b.complete == nil {
		return nil, nil
	}
	return b.complete(ctx)
}

func (b *Builder) build(ctx context.Context, p *plan) (site.Files, error) {
	if err := b.checkEditableSizes(p); err != nil {
		return nil, err
	}
	var keys []string
	if !b.NoExecute {
		keys = p.runKeys()
	}
	jobs := len(keys) - b.runs.keep(keys...)
	if p.library != "" {
		jobs += 1 - b.compiles.keep(p.library)
	}
	b.Log.Begin(jobs)

	files := site.Files{}
	group, groupCtx := errgroup.WithContext(ctx)
	if !b.NoExecute {
		group.Go(func() error { return b.execute(groupCtx, p, keys) })
	}
	if p.library != "" {
		group.Go(func() (err error) {
			files[playground.Name], err = b.playground(groupCtx, p.library)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if p.student != nil {
		b.scratch.ReadBack(p.student)
		b.warnOf(b.scratch.LeftOut(p.student, student.Code, student.Picture))
		for _, c := range p.student.Starters {
			c.Outputs, c.Count = nil, 0
		}
	}
	if err := b.addPictures(ctx, &b.painter, p.notebooks...); err != nil {
		return nil, err
	}

	if err := b.addCopies(ctx, p, files); err != nil {
		return nil, err
	}
	pictures.ForPages(p.notebooks...)
	if err := b.prepareLive(ctx, p); err != nil {
		return nil, err
	}
	warnings, err := b.render(ctx, p, files)
	b.warnOf(warnings)
	return files, err
}

// render adds the pages to files, and the listed files that they link to.
func (b *Builder) render(ctx context.Context, p *plan, files site.Files) (warnings []string, err error) {
	if err := b.addFeet(ctx, p); err != nil {
		return nil, err
	}
	rendered, linked, err := b.renderLinking(ctx, p, nil)
	if err == nil && linked.misleads() {
		rendered, linked, err = b.renderLinking(ctx, p, linked.unlisted)
	}
	if err != nil {
		return nil, err
	}
	p.linked = linked.names
	maps.Copy(files, linked.files)
	for _, f := range rendered {
		files[f.Name] = f.HTML
		maps.Copy(files, f.Assets)
		warnings = append(warnings, f.Warnings...)
	}
	return warnings, ctx.Err()
}

// renderLinking renders the pages, and gathers the files that they link to under other names than the avoided ones.
func (b *Builder) renderLinking(ctx context.Context, p *plan, avoided []string) ([]reports.File, *linkedSet, error) {
	pages, linked := p.Site, newLinkedSet(p, avoided)
	if !b.Sanitize { // a notebook that is not trusted could list any file
		pages.Linked = linked.find
	}
	rendered, err := b.renderer.Render(ctx, pages)
	return rendered, linked, cmp.Or(err, linked.err)
}

// addCopies gives the pages the notebooks that readers download, and the questions that they can answer in them.
func (b *Builder) addCopies(ctx context.Context, p *plan, files site.Files) error {
	p.questions = map[string]live.Questions{}
	for i := range p.Pages {
		page := &p.Pages[i]
		if page.Download == "" {
			continue
		}
		nb, warnings := withhold.WithoutRemoved(page.Notebook)
		b.warnOf(warnings)
		resolved, _, err := b.renderer.Resolve(ctx, nb) // the page gives the warnings
		if err != nil {
			return err
		}
		if !b.Sanitize {
			p.questions[page.Name] = live.QuestionsOf(live.Source{Notebook: nb, Site: p.settings.ID, Name: page.Name}, resolved, b.Student)
		}
		setModelsApart(resolved, nb)
		question.NoteWordings(resolved)
		if page.Copy, err = notebook.Marshal(asCopy(resolved)); err != nil {
			return InputError{err}
		}
		files[page.Download] = page.Copy
	}
	return nil
}

// asCopy turns a result of [withhold.WithoutRemoved] into the notebook that readers download.
func asCopy(nb *notebook.Notebook) *notebook.Notebook {
	withhold.DropRemovedOutputs(nb)
	withhold.DropEmptied(nb)
	return nb
}

// execute gives the notebooks the outputs of running their present code, which
// the keys stand for. It gives each run's warnings, even if an earlier build made the run.
func (b *Builder) execute(ctx context.Context, p *plan, keys []string) error {
	outcomes := make([]outcome, len(p.notebooks))
	err := each(ctx, p.notebooks, func(ctx context.Context, i int) (err error) {
		toRun := p.notebooks[i].Clone()
		outcomes[i], err = b.runs.get(ctx, keys[i], func(ctx context.Context) (outcome, error) { return b.runOne(ctx, p, i, toRun) })
		if err == nil {
			takeResults(p.notebooks[i], outcomes[i].ran)
		}
		return err
	})
	_, refused := errors.AsType[InputError](err) // a refusal names the missing files itself
	for i, o := range outcomes {
		b.warnAt(p.notebooks[i], o.warningsIn(p.notebooks[i]))
		if p.student != nil && o.ran != nil && !refused {
			b.warnOfUnlisted(p.student, p.student.Sources[i], namesInCode)
		}
	}
	return err
}

// runOne runs nb, which is a copy of the plan's i-th notebook.
func (b *Builder) runOne(ctx context.Context, p *plan, i int, nb *notebook.Notebook) (o outcome, err error) {
	var typesetting sync.WaitGroup
	defer typesetting.Wait()
	prose := nb.Clone()
	b.painter.Prepare(prose)
	if b.renderer != nil {
		typesetting.Go(func() { b.renderer.Prepare(ctx, prose) })
	}
	if p.student == nil {
		o.warnings, err = b.run(ctx, nb, Folder(nb.Path), "")
	} else {
		source := p.student.Sources[i]
		source.Notebook = nb
		o.warnings, err = b.runStudent(ctx, p.student, source)
	}
	o.ran = nb
	return o, err
}
