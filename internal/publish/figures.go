package publish

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/pictures"
	"example.com/knightbook/internal/site"
	"example.com/knightbook/reports"
)

// Figures writes each figure of the notebooks to dir, as "png", "svg" or "gif",
// and returns the files' paths. A figure that cannot be drawn does not stop the others.
func Figures(ctx context.Context, o Options, dir, format string) (written []string, err error) {
	b, err := NewBuilder(o)
	if err != nil {
		return nil, err
	}
	defer b.Reset()
	draw := map[string]func(context.Context, string) ([]byte, error){
		"png": b.painter.PNG, "svg": b.painter.SVG, "gif": b.painter.GIF,
	}[format]
	if draw == nil {
		return nil, refuse("--format %s: the formats are png, svg and gif", format)
	}
	if dir == "" {
		return nil, refuse("the output folder has no name")
	}
	if err := site.CheckDir(dir); err != nil {
		return nil, InputError{err}
	}
	figures, err := b.figures(ctx)
	if err != nil {
		return nil, err
	}

	var failures []error
	for _, f := range figures {
		file, err := draw(ctx, f.json)
		if ctx.Err() != nil {
			return written, ctx.Err()
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", f.place, err))
			continue
		}
		path := filepath.Join(dir, f.name+"."+format)
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return written, err
		}
		if err := disk.WriteBytes(path, 0o644, file); err != nil {
			return written, err
		}
		written = append(written, path)
	}
	return written, errors.Join(failures...)
}

type namedFigure struct{ name, place, json string }

// figures runs the notebooks, unless their saved outputs are wanted, and returns
// the figures that their pages would show.
func (b *Builder) figures(ctx context.Context) ([]namedFigure, error) {
	p, err := b.plan()
	if err != nil {
		return nil, err
	}
	if p.notebooks = p.notebooks[:len(p.Pages)]; !b.NoExecute {
		b.Log.Begin(len(p.notebooks))
		if err := b.execute(ctx, p, p.runKeys()); err != nil {
			return nil, err
		}
	}
	var figures []namedFigure
	places := map[string]string{}
	for _, page := range p.Pages {
		for _, f := range figuresOf(page) {
			if other, taken := places[f.name]; taken {
				return nil, refuse("%s: its figure would be named %s, as is the one at %s; give it another label", f.place, f.name, other)
			}
			figures, places[f.name] = append(figures, f), f.place
		}
	}
	return figures, nil
}

func figuresOf(page reports.Page) (figures []namedFigure) {
	for i, c := range page.Notebook.Cells {
		if c.HasTag("remove-cell") || c.HasTag("remove-output") {
			continue
		}
		first := len(figures)
		for _, o := range c.Outputs {
			for _, e := range pictures.Figures(o.Data) {
				label := c.Label(notebook.FigureLabel, len(figures)-first)
				if label == "" {
					label = strconv.Itoa(len(figures) + 1)
				}
				figures = append(figures, namedFigure{page.Name + "-" + label, page.Notebook.Place(i+1, 0), e.JSON})
			}
		}
	}
	return figures
}

// addPictures gives the notebooks' figures their still pictures.
func (o Options) addPictures(ctx context.Context, painter *pictures.Painter, notebooks ...*notebook.Notebook) error {
	for _, nb := range notebooks {
		warnings, err := painter.Add(ctx, nb)
		if err != nil {
			return err
		}
		o.warnOf(warnings)
	}
	return nil
}
