package pictures

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/protocol/figure"
)

const pngMIME = "image/png"

// markupForms are the forms of an output that can hold a picture.
var markupForms = []string{display.HTMLMIME, display.MarkdownMIME}

// Under a still picture, a line tells the reader how to get the live figure.
const (
	notebookHint = "<small>A still picture. In Jupyter, run this cell for the live figure; on GoNB, run " + figure.SetupCall + " first.</small>"
	pageHint     = "<small>A still picture. The live figure needs JavaScript.</small>"
)

// Figures returns the figures in the forms of an output.
func Figures(data map[string]any) []figure.Element {
	markup, _ := data[display.HTMLMIME].(string)
	return figure.Find(markup)
}

// IsFigure reports whether the forms of an output hold a figure.
func IsFigure(data map[string]any) bool { return len(Figures(data)) > 0 }

// Illustrate returns a figure's output with its picture.
func (p *Painter) Illustrate(ctx context.Context, data map[string]any) (newData, metadata map[string]any, err error) {
	return illustrate(data, func(json string) (picture, error) { return p.picture(ctx, json) })
}

// Remembered is like [Painter.Illustrate], but gives up rather than draw.
func (p *Painter) Remembered(data map[string]any) (newData, metadata map[string]any, ok bool) {
	newData, metadata, err := illustrate(data, func(json string) (picture, error) {
		if pic, ok := recall(json); ok {
			return pic, nil
		}
		return picture{}, errors.New("not drawn yet")
	})
	return newData, metadata, err == nil
}

// fallback matches the paragraph that opens a figure, and that the live figure removes.
var fallback = regexp.MustCompile(`(?s)^<[^>]*>\s*<figure[^>]*>\s*(<p[ >].*?</p>)`)

// A slot is the part of an output's markup that a picture replaces.
type slot struct {
	start, end int
	json       string // of the figure
	hint       string
}

// slotsIn returns the slots in one form of an output, in their order.
func slotsIn(data map[string]any, mime string) []slot {
	markup, _ := data[mime].(string)
	if mime != display.HTMLMIME || !IsFigure(data) {
		return snippetSlots(markup)
	}
	var slots []slot
	for _, e := range Figures(data) {
		if m := fallback.FindStringSubmatchIndex(markup[e.Start:e.End]); m != nil {
			slots = append(slots, slot{e.Start + m[2], e.Start + m[3], e.JSON, notebookHint})
		}
	}
	return slots
}

func hasSlots(data map[string]any) bool {
	return slices.ContainsFunc(markupForms, func(mime string) bool { return len(slotsIn(data, mime)) > 0 })
}

// illustrate saves each picture twice. Viewers that show HTML prefer it, and
// find the picture there. Those that cannot, such as Word and LaTeX, take the PNG.
func illustrate(data map[string]any, pictureOf func(json string) (picture, error)) (newData, metadata map[string]any, err error) {
	newData, metadata = maps.Clone(data), map[string]any{}
	for _, mime := range markupForms {
		markup, _ := data[mime].(string)
		for _, s := range slices.Backward(slotsIn(data, mime)) {
			pic, err := pictureOf(s.json)
			if err != nil {
				return nil, nil, err
			}
			encoded := base64.StdEncoding.EncodeToString(pic.png)
			markup = markup[:s.start] + pic.paragraph(encoded, s.hint) + markup[s.end:]
			newData[mime], newData[pngMIME] = markup, encoded
			metadata[pngMIME] = map[string]any{"width": pic.width, "alt": pic.description}
		}
	}
	return newData, metadata, nil
}

func (pic picture) paragraph(encoded, hint string) string {
	return fmt.Sprintf(`<p class="kf-still" style="text-align:center"><img alt="%s" width="%d" height="%d" style="max-width:100%%;height:auto" `+
		`src="data:image/png;base64,%s"><br>%s</p>`, html.EscapeString(pic.description), pic.width, pic.height, encoded, hint)
}

// Add gives every figure in the notebook its picture, in place of any that it
// has. One that cannot be drawn is left as it is, with a warning. The error is
// the context's.
func (p *Painter) Add(ctx context.Context, nb *notebook.Notebook) (warnings []string, err error) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // one may be waiting for ECharts
	failures := make([][]error, len(nb.Cells))
	for i := range nb.Cells {
		outputs := slices.Clone(nb.Cells[i].Outputs) // they may be shared with a remembered run
		nb.Cells[i].Outputs, failures[i] = outputs, make([]error, len(outputs))
		for k := range outputs {
			if hasSlots(outputs[k].Data) {
				group.Go(func() error {
					failures[i][k] = p.addTo(ctx, &outputs[k])
					return ctx.Err()
				})
			}
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	noteFigureCode(nb)
	var told []error // so that a missing ECharts gives one warning
	for i, errs := range failures {
		for _, err := range errs {
			if err != nil && !slices.Contains(told, err) {
				told = append(told, err)
				warnings = append(warnings, fmt.Sprintf("%s: a figure gets no still picture: %v", nb.Place(i+1, 0), err))
			}
		}
	}
	return warnings, nil
}

func (p *Painter) addTo(ctx context.Context, o *notebook.Output) error {
	data, added, err := p.Illustrate(ctx, o.Data)
	if err != nil {
		return err
	}
	metadata := map[string]any{}
	maps.Copy(metadata, o.Metadata)
	maps.Copy(metadata, added)
	o.Data, o.Metadata = data, metadata
	return nil
}

// ForPages rewords the line under each picture for the reader of a page, who has no cell to run.
func ForPages(notebooks ...*notebook.Notebook) {
	for _, nb := range notebooks {
		for _, c := range nb.Cells {
			for _, o := range c.Outputs {
				if markup, _ := o.Data.Text(display.HTMLMIME); strings.Contains(markup, notebookHint) {
					o.Data[display.HTMLMIME] = strings.ReplaceAll(markup, notebookHint, pageHint)
				}
			}
		}
	}
}
