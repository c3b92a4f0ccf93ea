package plot

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
)

// A Diagram is a picture of squares: a chessboard or a heat map, perhaps
// animated, perhaps several side by side. It shows the whole of a finite board,
// and as much of the infinite one as it draws on.
type Diagram struct{ f drawing }

// Board returns a chessboard with its coordinates and its blocked squares.
func Board(b knightlib.Board) Diagram {
	l := figure.Layer{Kind: figure.Board, Squares: saved(b.Blocked())}
	if b.Finite() {
		w, h := b.Size()
		if min(w, h) < 1 || max(w, h) > figure.MaxCoordinate {
			return Diagram{failed("Board: a board cannot be %d x %d", w, h)}
		}
		l.Size = &[2]int{w, h}
	}
	return Diagram{still(figure.Diagram, "a diagram of the "+b.String(), fixed(l))}
}

// List returns a heading over a list of items, such as the queue of a search, to
// put [Beside] a board. Under a slider it keeps the room of its longest frame.
// The items that do not fit are counted.
func List[T any](heading string, items []T) Diagram {
	texts := labelsOf(items, labelDigits)
	return Diagram{still(figure.List, "a list", fixed(figure.Layer{Kind: figure.Items, Name: heading, Texts: texts}))}
}

func saved(squares []knightlib.Square) figure.Squares {
	return Each(squares, func(s knightlib.Square) figure.Square { return figure.Square(s) })
}

func (d Diagram) with(layers ...*source) Diagram { return Diagram{d.f.with(figure.Diagram, layers...)} }

func (d Diagram) add(kind figure.LayerKind, name string, squares ...knightlib.Square) Diagram {
	return d.with(fixed(figure.Layer{Kind: kind, Name: name, Squares: saved(squares)}))
}

// Knight puts the knight on a square.
func (d Diagram) Knight(s knightlib.Square) Diagram { return d.add(figure.Knight, "", s) }

// Pieces puts a "king", "queen", "rook", "bishop", "knight" or plain "counter"
// on each of the squares.
func (d Diagram) Pieces(name string, squares ...knightlib.Square) Diagram {
	piece, err := checkPiece("Pieces", name)
	return Diagram{d.f.failWith(err)}.with(fixed(figure.Layer{Kind: figure.Knight, Piece: piece, Squares: saved(squares)}))
}

// Piece draws one of the [Diagram.Pieces] in place of the knights that the
// diagram has so far, those of routes and trails included:
//
//	board.Trail(one).Piece("king").Trail(other).Piece("rook")
func (d Diagram) Piece(name string) Diagram {
	piece, err := checkPiece("Piece", name)
	return Diagram{d.f.failWith(err).edited(figure.Diagram, func(l *figure.Layer) {
		if l.Kind == figure.Knight || l.Kind == figure.Route || l.Kind == figure.Trail {
			l.Piece = cmp.Or(l.Piece, piece)
		}
	})}
}

func checkPiece(method, name string) (figure.Piece, error) {
	piece := figure.Piece(strings.ToLower(name))
	if !slices.Contains(figure.Pieces, piece) {
		return "", fmt.Errorf("plot.%s: cannot draw %q: choose one of %q", method, name, figure.Pieces)
	}
	return piece, nil
}

// Colour colours what was added last: a piece, ring, mark, route, trail, graph
// or arrows. For the colours, see [Chart.Colour].
func (d Diagram) Colour(colour string) Diagram {
	colour, err := checkColour(colour)
	f := d.f.framed(figure.Diagram, func(old frame) frame {
		last := len(old) - 1
		for old[last].kind == figure.Title || old[last].kind == figure.Note {
			last--
		}
		if slices.Contains([]figure.LayerKind{figure.Board, figure.Heat, figure.Ring, figure.Labels}, old[last].kind) {
			err = cmp.Or(err, errors.New("plot.Colour: it must follow what it colours: a piece, ring, mark, route, trail, graph or arrows"))
		}
		coloured := slices.Clone(old)
		coloured[last] = old[last].edited(func(l *figure.Layer) { l.Colour = colour })
		return coloured
	})
	return Diagram{f.failWith(err)}
}

// Home outlines the square where a walk starts, and leaves its colour and number in view.
func (d Diagram) Home(s knightlib.Square) Diagram { return d.add(figure.Home, "", s) }

// Target puts a ring on a square.
func (d Diagram) Target(s knightlib.Square) Diagram { return d.add(figure.Target, "", s) }

// Mark colours squares. Each name gets a colour of its own, the same in every
// frame, and an entry in the key unless it is empty. A later mark covers an earlier one.
func (d Diagram) Mark(name string, squares ...knightlib.Square) Diagram {
	return d.add(figure.Mark, name, squares...)
}

// Arrows draws an arrow from one square to each of the others.
func (d Diagram) Arrows(from knightlib.Square, to ...knightlib.Square) Diagram {
	return d.add(figure.Arrows, "", append([]knightlib.Square{from}, to...)...)
}

// Route draws a route and numbers its squares from 0. Unless the diagram has a
// knight or a target of its own, the knight stands on the first square and the
// last one has the ring. An empty route draws nothing.
func (d Diagram) Route(route []knightlib.Square) Diagram { return d.add(figure.Route, "", route...) }

// Trail draws a walk that may cross itself and revisit squares, older moves
// fainter. Unless the diagram has a knight or a target of its own, the first
// square has the ring and the knight stands on the last. Several trails, or
// several routes, get a colour each.
func (d Diagram) Trail(walk []knightlib.Square) Diagram { return d.add(figure.Trail, "", walk...) }

// Graph joins every two squares of a finite board that are one move of the piece apart.
func (d Diagram) Graph(p knightlib.Piece) Diagram {
	if err := p.Check(); err != nil {
		return Diagram{d.f.fail("Graph: %w", err)}
	}
	graphs := map[*source]*source{}
	return Diagram{d.f.framed(figure.Diagram, func(old frame) frame {
		board := old[0]
		if graphs[board] == nil {
			graphs[board] = lazy(figure.Graph, func(s style) (figure.Layer, error) {
				b, err := board.layer(s)
				if err != nil {
					return b, err
				}
				return graph(b, p)
			})
		}
		return slices.Concat(old, frame{graphs[board]})
	})}
}

func graph(board figure.Layer, p knightlib.Piece) (figure.Layer, error) {
	const maxSquares = 10_000
	l, size := figure.Layer{Kind: figure.Graph}, board.Size
	if size == nil || size[0] > maxSquares/size[1] {
		return l, fmt.Errorf("plot.Graph: the board must be finite, with at most %s squares", number.Commas(maxSquares))
	}
	walls := Each(board.Squares, func(s figure.Square) knightlib.Square { return knightlib.Square(s) })
	open := knightlib.Rect(size[0], size[1]).Block(walls...)
	for x := range size[0] {
		for y := range size[1] {
			s := knightlib.Square{X: x + 1, Y: y + 1}
			for _, t := range open.Neighbours(p, s) {
				if open.Open(s) && s.Compare(t) < 0 {
					l.Squares = append(l.Squares, figure.Square(s), figure.Square(t))
				}
			}
		}
	}
	return l, nil
}

// Labels writes on squares. It takes any map whose keys are squares, such as a
// map[knightlib.Square]int of distances. Floats keep three significant digits,
// or more if all would look alike; NaN and nil write nothing.
func (d Diagram) Labels(labels any) Diagram {
	m := reflect.ValueOf(labels)
	square := reflect.TypeFor[knightlib.Square]()
	if m.Kind() != reflect.Map || !m.Type().Key().ConvertibleTo(square) {
		return Diagram{d.f.fail("Labels: want a map whose keys are squares, got %T", labels)}
	}
	values := map[knightlib.Square]any{}
	for it := m.MapRange(); it.Next(); {
		s, _ := it.Key().Convert(square).Interface().(knightlib.Square)
		values[s] = it.Value().Interface()
	}
	squares := slices.SortedFunc(maps.Keys(values), knightlib.Square.Compare)
	texts := labelsOf(Each(squares, func(s knightlib.Square) any { return values[s] }), labelDigits)
	return d.with(fixed(figure.Layer{Kind: figure.Labels, Squares: saved(squares), Texts: texts}))
}

// Window shows the rectangle that has these two squares as opposite corners.
func (d Diagram) Window(corner, opposite knightlib.Square) Diagram {
	if !inRange(figure.Square(corner)) || !inRange(figure.Square(opposite)) {
		return Diagram{d.f.fail("Window: %v to %v is too far out to draw", corner, opposite)}
	}
	w := grow(grow(nil, figure.Square(corner)), figure.Square(opposite))
	return d.styled(func(s *style) { s.Window = w })
}

// Letters names the columns a, b, c as chess does, on a board up to 26 wide.
func (d Diagram) Letters() Diagram { return d.styled(func(s *style) { s.Letters = true }) }

func (d Diagram) styled(change func(*style)) Diagram {
	return Diagram{d.f.styled(figure.Diagram, change)}
}

// Title puts a heading above the picture. Each frame may have its own.
func (d Diagram) Title(text string) Diagram {
	return Diagram{d.f.written(figure.Diagram, figure.Title, text)}
}

// Note puts a line under the picture, such as the queue at this step of a search.
func (d Diagram) Note(text string) Diagram {
	return Diagram{d.f.written(figure.Diagram, figure.Note, text)}
}

// Caption sets the plain text under the whole figure.
func (d Diagram) Caption(text string) Diagram {
	d.f.caption = text
	return d
}

// Steps sets the value that the slider shows for each frame.
func (d Diagram) Steps(values ...int) Diagram { return Diagram{d.f.stepped(values)} }

// StartAt sets the step at which the slider first stands, and which is printed.
func (d Diagram) StartAt(step int) Diagram { return Diagram{d.f.startAt("StartAt", step)} }

// At returns one step of an animated diagram, without the slider.
func (d Diagram) At(step int) Diagram { return Diagram{d.f.at(step)} }

// Beside puts figures of any kind to the right of the diagram, as the function
// [Beside] does with those of one kind. The result's methods change only its diagrams.
func (d Diagram) Beside(others ...Figure) Diagram { return Diagram{d.f.beside(others)} }

func (d Diagram) drawing() drawing { return d.f }

// HTML returns the figure as a <knight-figure> element, or the first mistake in building it.
func (d Diagram) HTML() (string, error) { return d.f.html() }

// String describes the figure and gives its caption.
func (d Diagram) String() string { return d.f.text() }
