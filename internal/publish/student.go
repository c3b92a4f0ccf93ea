package publish

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/listed"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/student"
	"example.com/knightbook/internal/student/withhold"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/reports"
)

// StudentEdition turns the notebooks into those that students open in Jupyter, and returns
// them with their files. It is the edition that a student site is made from.
// Of the options it heeds Paths, Embedded, Parameters, NoExecute, Timeout and Log.
func StudentEdition(ctx context.Context, o Options, notebooks []*notebook.Notebook) (*student.Edition, error) {
	o.Student = true
	b := &Builder{Options: o}
	defer b.Reset()
	p := &plan{notebooks: notebooks}
	var err error
	if p.settings, err = o.siteSettings(pathsOf(notebooks)); err != nil {
		return nil, err
	}
	if _, err := b.edit(p); err != nil {
		return nil, err
	}
	if o.NoExecute {
		for _, source := range p.student.Sources {
			b.warnOfUnlisted(p.student, source, namesInCode)
		}
	} else {
		o.Log.Begin(len(notebooks))
		if err := b.execute(ctx, p, p.runKeys()); err != nil {
			return nil, err
		}
		if err := b.addPictures(ctx, &b.painter, notebooks...); err != nil {
			return nil, err
		}
		b.scratch.ReadBack(p.student)
	}
	b.warnOf(b.scratch.LeftOut(p.student, student.Code, student.Listed, student.Picture))
	renderer := reports.New(reports.Options{FigureScript: plot.Script}) // it numbers figures as a site's does
	for _, source := range p.student.Sources {
		published, warnings := withhold.WithoutRemoved(source.Notebook)
		b.warnOfUnlisted(p.student, student.Source{Notebook: published, Dir: source.Dir}, func(c notebook.Cell) []string {
			return slices.DeleteFunc(linkedData(c), func(name string) bool { return p.student.WhyWithheld(source.Dir, name) != "" }) // see above
		})
		b.warnOf(warnings)
		if published, warnings, err = renderer.Resolve(ctx, published); err != nil {
			return nil, err
		}
		b.warnOf(warnings)
		source.Cells, source.Metadata = asCopy(published).Cells, published.Metadata
		course.RestoreMetadata(source.Notebook)
	}
	return p.student, nil
}

// makeStudent turns the plan's notebooks into their student edition.
func (b *Builder) makeStudent(p *plan) (err error) {
	sources := make([]student.Source, len(p.notebooks))
	for i, nb := range p.notebooks {
		sources[i] = student.Source{Notebook: nb, Dir: Folder(nb.Path), PictureDir: disk.Canonical(filepath.Dir(nb.Path))}
	}
	if p.student, err = student.Make(b.Embedded, sources, p.settings); err != nil {
		return InputError{err}
	}
	return nil
}

// workPath returns where the work on a site finds one of the author's folders, which is
// absolute. A student edition finds it in the scratch folder.
func (b *Builder) workPath(dir string) string {
	if b.Student {
		return b.scratch.Path(dir)
	}
	return dir
}

// runStudent runs a notebook of the student edition, and says which files it has missed.
func (b *Builder) runStudent(ctx context.Context, e *student.Edition, source student.Source) ([]cell.Place, error) {
	warnings, failure := b.run(ctx, source.Notebook, b.scratch.Path(source.Dir), b.scratch.TempDir())
	if ctx.Err() != nil {
		return warnings, failure
	}
	cellError, _ := errors.AsType[*run.CellError](failure)
	for i, c := range source.Cells {
		if e.PassesUnchecked(c) {
			return warnings, refuse("%s: the starter is called correct, now that a package has lost its hidden lines; "+
				"keep a case of the check visible, or move the check to a cell tagged hidden-check", source.Place(i+1, 0))
		}
		var missed []string
		if cellError != nil && cellError.Cell == i+1 {
			missed = student.MissedIn(failure.Error())
		}
		if !c.HasTag("raises-exception") && !c.HasTag("skip-execution") {
			missed = append(missed, student.Missed(c)...)
		}
		if unlisted := b.scratch.Unlisted(source, missed); unlisted != nil {
			return warnings, refuse("%s: this cell needs %s", source.Place(i+1, 0), adviceToList(e, source, unlisted))
		}
	}
	if cellError != nil {
		return warnings, fmt.Errorf("%w\nThis is the student edition: it runs without the solutions and with only the listed files, and a region counts as one line", failure)
	}
	return warnings, failure
}

// warnOfUnlisted names the teacher's files that the cells seem to name, and that students do
// not get. A cell that ignores its errors gives no other sign of them.
func (b *Builder) warnOfUnlisted(e *student.Edition, source student.Source, named func(notebook.Cell) []string) {
	for i, c := range source.Cells {
		names := slices.DeleteFunc(named(c), func(name string) bool { return len(name) > maxMention || !strings.ContainsAny(name, "./") })
		if c.HasTag("raises-exception") {
			continue
		}
		start, unlisted := source.Place(i+1, 0)+": this cell names ", []string{}
		for _, name := range b.scratch.Unlisted(source, names) {
			// A cell may name a result only to say where it goes, so there is no line to paste for one.
			if reason := e.WhyWithheld(source.Dir, name); reason != "" {
				b.Log.Warn(start + name + ", which is left out, as " + reason)
			} else {
				unlisted = append(unlisted, name)
			}
		}
		if len(unlisted) > 0 {
			b.Log.Warn(start + adviceToList(e, source, unlisted))
		}
	}
}

func adviceToList(e *student.Edition, source student.Source, names []string) string {
	why := ""
	for _, name := range names {
		if reason := e.WhyWithheld(source.Dir, name); reason != "" {
			why += " " + name + " is left out, as " + reason + "."
		}
	}
	return strings.Join(names, " and ") + ", which students do not get." + why + " If the cell is for you alone, tag it solution. " + listed.Advice(source.Notebook, "students", names...)
}

// linkedData returns the files that prose links to, other than notebooks and their pages.
func linkedData(c notebook.Cell) []string {
	if c.Type != notebook.Markdown {
		return nil
	}
	return slices.DeleteFunc(linkedFiles([]string{c.Source}), func(name string) bool {
		return notebook.IsMarkdown(name) || slices.Contains([]string{notebook.Ext, ".html"}, filepath.Ext(name))
	})
}

// StudentFiles returns the student edition of one notebook, for the files that go with it.
// It leaves the notebook as it is, and runs nothing. Of the options it heeds Paths, Embedded and Log.
func StudentFiles(o Options, nb *notebook.Notebook) (_ *student.Edition, err error) {
	b, p := &Builder{Options: o}, &plan{notebooks: []*notebook.Notebook{nb.Clone()}}
	if p.settings, err = o.siteSettings([]string{nb.Path}); err != nil {
		return nil, err
	}
	err = b.makeStudent(p)
	return p.student, err
}
