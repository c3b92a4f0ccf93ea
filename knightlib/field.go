package knightlib

import (
	"errors"
	"iter"
	"math"
	"slices"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
	"example.com/knightbook/knightlib/internal/tiles"
)

// A Field holds the distance from one square to all that a search reached.
// It takes about two bytes a square on an open board. Goroutines may share it.
// The zero Field has reached no square.
type Field struct {
	search Search
	origin Square // the square that tiles calls (0,0)
	tiles  *tiles.Search
}

// Field searches the whole of a finite board.
func (s Search) Field() (*Field, error) {
	if !s.Board.finite {
		return nil, errors.New("the infinite board has no whole field: search it Within a number of moves")
	}
	return s.Within(math.MaxInt)
}

// Within searches any board as far as the given number of moves.
func (s Search) Within(moves int) (*Field, error) {
	if err := checkStart(s.Board, s.Piece, s.From); err != nil {
		return nil, err
	}
	if err := limits.Check("moves", moves, 0, math.MaxInt, ""); err != nil {
		return nil, err
	}
	_, long := s.Piece.leap()
	f, err := s.newField(s.Board.window(s.From, s.From, 2*long*min(moves, maxCoordinate)))
	if err != nil {
		return nil, err
	}
	for moves > 0 && f.tiles.Grow() {
		moves--
	}
	return f, nil
}

// Search returns the search that made the field.
func (f *Field) Search() Search { return f.search }

// Distance returns the fewest moves to a square, or -1 if it was not reached.
func (f *Field) Distance(to Square) int {
	if f.tiles == nil {
		return -1
	}
	at := to.sub(f.origin)
	return f.tiles.Distance(at.X, at.Y)
}

// Route returns the route that [Search.Route] gives, or nil if the square was not reached.
func (f *Field) Route(to Square) []Square { return walkBack(f.search.Piece, f.Distance, to) }

// Rings returns the number of squares at each distance from 0. None is zero.
func (f *Field) Rings() []int {
	sizes := make([]int, f.ringCount())
	for d := range sizes {
		sizes[d] = f.tiles.RingSize(d)
	}
	return sizes
}

// Frontiers yields each distance from 0 with its squares, ordered by X and then Y.
func (f *Field) Frontiers() iter.Seq2[int, []Square] {
	return func(yield func(int, []Square) bool) {
		for d := range f.ringCount() {
			ring := make([]Square, 0, f.tiles.RingSize(d))
			for x, y := range f.tiles.Ring(d) {
				ring = append(ring, f.origin.Add(Square{x, y}))
			}
			slices.SortFunc(ring, Square.Compare)
			if !yield(d, ring) {
				return
			}
		}
	}
}

func (f *Field) ringCount() int {
	if f.tiles == nil {
		return 0
	}
	return f.tiles.Rings()
}

// newField returns a field for the window in which only the start is reached.
func (s Search) newField(w window) (*Field, error) {
	width, height := w.high.X-w.low.X+1, w.high.Y-w.low.Y+1
	if width > maxSearched/height {
		return nil, tooManySquares(width, height)
	}
	short, long := s.Piece.leap()
	t := tiles.New(width, height, short, long)
	for b := range s.Board.blocked {
		if w.holds(b) {
			t.Block(b.X-w.low.X, b.Y-w.low.Y)
		}
	}
	t.Start(s.From.X-w.low.X, s.From.Y-w.low.Y)
	return &Field{s, w.low, t}, nil
}

func tooManySquares(width, height int) error {
	return limits.Errorf("the search would cover %s x %s squares, but at most %s are possible",
		number.Commas(width), number.Commas(height), number.Commas(maxSearched))
}
