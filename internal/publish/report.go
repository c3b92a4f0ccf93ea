package publish

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/publish/compare"
	"example.com/knightbook/internal/site"
	"example.com/knightbook/internal/student/withhold"
	"example.com/knightbook/reports"
)

// Report builds the site and writes it to dir. If it fails before the pages are
// written, dir is as it was.
func Report(ctx context.Context, o Options, dir string) error {
	if dir == "" {
		return refuse("the output folder has no name")
	}
	if err := site.CheckDir(dir); err != nil {
		return InputError{err}
	}
	b, err := NewBuilder(o)
	if err != nil {
		return err
	}
	defer b.Reset()
	p, err := b.plan()
	if err != nil {
		return err
	}
	files, err := b.build(ctx, p)
	if err != nil {
		return err
	}

	sources := slices.Clone(p.sources)
	for _, path := range p.sources {
		sources = append(sources, notebook.OutputsPath(path))
	}
	sources = slices.AppendSeq(sources, maps.Keys(p.linked))
	leaveOriginals(p, files, dir)
	var pairs []*notebook.Notebook // Markdown notebooks whose .ipynb is the site's copy
	for _, page := range p.Pages {
		nb := page.Notebook
		if page.Download == "" || !disk.SameFile(notebook.OutputsPath(nb.Path), filepath.Join(dir, page.Download)) {
			continue
		}
		if err := servesAsCopy(page); err != nil {
			return err
		}
		if notebook.IsMarkdown(nb.Path) {
			pairs = append(pairs, nb)
		}
		delete(files, page.Download)
	}
	edited, err := site.Write(dir, files, sources)
	if _, ok := errors.AsType[*site.ConflictError](err); ok {
		return InputError{err}
	}
	for _, nb := range pairs {
		if err == nil && !notebook.OutputsAreCurrent(nb) {
			err = o.saveOutputs(nb)
		}
	}
	for _, path := range edited {
		o.Log.Warn(path + " is left from an earlier build; it has been edited, so it was not removed")
	}
	if err != nil {
		return err
	}
	if o.Readable != nil {
		o.Readable(len(p.Pages))
	}
	if p.live {
		if files, err = b.addKit(ctx, p, files); err == nil {
			leaveOriginals(p, files, dir)
			_, err = site.Write(dir, files, sources)
		}
		if err != nil {
			return fmt.Errorf("the pages are written, but not the compiler that runs their edited cells: %w", err)
		}
	}
	return nil
}

// leaveOriginals is for a site that is written into the folder of a file that it links to.
// If the site's copy would be the same, the author's file serves, and stays the author's.
func leaveOriginals(p *plan, files site.Files, dir string) {
	for path, name := range p.linked {
		if !disk.SameFile(path, filepath.Join(dir, name)) {
			continue
		}
		if original, err := os.ReadFile(path); err == nil && bytes.Equal(original, files[name]) {
			delete(files, name)
		}
	}
}

// servesAsCopy is for a site that is written into the notebook's own folder, where the notebook
// itself must serve as the page's download. It returns an error if the two would differ.
func servesAsCopy(page reports.Page) error {
	published := page.Notebook
	source, err := notebook.Read(published.Path)
	if err != nil {
		return InputError{err}
	}
	const conflict = "%s: the site's copy would overwrite this notebook, and differs from it in its %s"
	if !slices.EqualFunc(source.Cells, published.Cells, func(a, b notebook.Cell) bool { return a.Source == b.Source }) {
		return refuse(conflict+"; choose another folder with -o", notebook.OutputsPath(source.Path), "cells")
	}
	kept, _ := withhold.WithoutRemoved(published)
	if same, _ := sameContent(published, asCopy(kept)); !same {
		return refuse("%s: the page would link to this notebook, which has cells, outputs or notes that are removed from the page; choose another folder with -o", notebook.OutputsPath(source.Path))
	}
	if source.Diverged {
		return InputError{&notebook.EditedError{Path: notebook.OutputsPath(source.Path), From: source.Path}}
	}
	// The .ipynb of a Markdown notebook is written anew if it is missing or out of date.
	if notebook.OutputsAreCurrent(source) && len(compare.Outputs(source, published)) > 0 {
		return refuse(conflict+"; choose another folder with -o, or save the outputs first with check --update", notebook.OutputsPath(source.Path), "outputs")
	}
	return nil
}
