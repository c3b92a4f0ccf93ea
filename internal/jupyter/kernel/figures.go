package kernel

import (
	"context"
	"crypto/rand"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/knightbook/internal/pictures"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/knightlib/plot"
)

// ScriptVariable names the environment variable which says that the notebook's
// page loads [FigureScript] by itself, as under "knightbook lab".
const ScriptVariable = "KNIGHTBOOK_PAGE_DRAWS"

// FigureScript returns the JavaScript of plot.Setup, which lets figures draw.
func FigureScript() string {
	markup, _ := plot.Setup().HTML() // it never fails
	_, script, _ := strings.Cut(markup, "<script>")
	return strings.TrimSuffix(script, "</script>")
}

// figures is what the kernel knows of figures from cell to cell.
type figures struct {
	painter pictures.Painter
	turn    sync.Mutex // one picture is drawn at a time, which leaves a core to the next cell

	// stops ends the drawing for a cell, by its id, once its outputs are gone.
	stops   map[string]context.CancelFunc
	drawing sync.WaitGroup

	// The request whose output holds the script, if one does.
	holder *message
}

// A figureSink stands before a cell's output. It sends the script ahead of a
// figure that would lack it, and gives each figure its still picture.
type figureSink struct {
	*output
	figures *figures
	request *message
	undrawn []run.Display // the figures that were sent without a picture, in their last versions
}

func (f *figures) sink(request *message, out *output) *figureSink {
	// A page that was opened again may not have run the saved script, and a
	// cell that runs again or is deleted loses its outputs.
	if h := f.holder; h != nil && (h.client != request.client || request.replaces(h.cellID)) {
		f.holder = nil
	}
	for id, stop := range f.stops {
		if request.replaces(id) {
			stop()
			delete(f.stops, id)
		}
	}
	return &figureSink{output: out, figures: f, request: request}
}

// Display implements [run.Sink].
func (s *figureSink) Display(d run.Display) {
	s.undrawn = slices.DeleteFunc(s.undrawn, func(old run.Display) bool { return old.ID == d.ID })
	if d.Data[display.SetupMIME] != nil {
		s.figures.holder = s.request
	} else if pictures.IsFigure(d.Data) {
		s.sendScript()
		if data, metadata, ok := s.figures.painter.Remembered(d.Data); ok {
			d = withPicture(d, data, metadata)
		} else {
			if d.ID == "" {
				d.ID = rand.Text()
			}
			s.undrawn = append(s.undrawn, d)
		}
	}
	s.output.Display(d)
}

func (s *figureSink) sendScript() {
	if s.figures.holder != nil || os.Getenv(ScriptVariable) != "" {
		return
	}
	s.figures.holder = s.request
	s.output.Display(run.Display{Metadata: object{}, Data: object{
		display.HTMLMIME: "<script>" + FigureScript() + "</script>", display.TextMIME: "", display.SetupMIME: "1",
	}})
}

// headStart is how long the browser has the processor to itself for a new
// figure, before the kernel starts to draw its still picture.
const headStart = 250 * time.Millisecond

// finish sees to the pictures once the cell has ended. An editor, which names
// its cells, takes them at any time, so it does not wait, and only the end of
// the kernel stops them. Other clients hear nothing after the reply.
func (s *figureSink) finish(kernel, cell context.Context) {
	switch f := s.figures; {
	case len(s.undrawn) == 0:
	case s.request.cellID == "":
		s.draw(cell)
	default:
		ctx, stop := context.WithCancel(kernel)
		f.stops[s.request.cellID] = stop
		f.drawing.Go(func() {
			select {
			case <-time.After(headStart):
				s.draw(ctx)
			case <-ctx.Done():
			}
		})
	}
}

// draw sends the figures again with their pictures. One that cannot be drawn stays as it is.
func (s *figureSink) draw(ctx context.Context) {
	s.figures.turn.Lock()
	defer s.figures.turn.Unlock()
	for _, d := range s.undrawn {
		if ctx.Err() != nil {
			return
		}
		if data, metadata, err := s.figures.painter.Illustrate(ctx, d.Data); err == nil {
			d.Update = true
			s.output.Display(withPicture(d, data, metadata))
		}
	}
}

func withPicture(d run.Display, data, metadata object) run.Display {
	maps.Copy(metadata, d.Metadata)
	d.Data, d.Metadata = data, metadata
	return d
}
