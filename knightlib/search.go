package knightlib

import (
	"context"
	"math/big"
	"slices"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
)

// A Search asks for the fewest moves from one square.
//
// The knight's distance on a board with nothing blocked takes constant time.
// Every other question is a breadth-first search of the part of the board that
// can matter, which may have up to 400 million squares.
type Search struct {
	Board Board
	Piece Piece
	From  Square
}

// Distance returns the fewest moves to a square, or -1 if there is no way.
func (s Search) Distance(to Square) (int, error) {
	distance, err := s.distancesFor(to)
	if err != nil {
		return 0, err
	}
	return distance(to), nil
}

// Route returns one shortest route to a square, with both its ends, or nil if
// there is no way. A route may have up to a million moves.
func (s Search) Route(to Square) ([]Square, error) {
	distance, err := s.distancesFor(to)
	if err != nil {
		return nil, err
	}
	if err := limits.Check("moves", distance(to), -1, maxRoute, "in a route that is written out"); err != nil {
		return nil, err
	}
	return walkBack(s.Piece, distance, to), nil
}

// CountRoutes returns the number of shortest routes to a square: 0 if there is
// no way, and 1 if it is the start. The work grows as moves² times the lesser of
// the moves and the board's shorter side, which may come to 10^11: that allows
// 4,641 moves on any board, and more on a narrow one.
func (s Search) CountRoutes(to Square) (*big.Int, error) {
	return s.CountRoutesContext(context.Background(), to)
}

// CountRoutesContext is like CountRoutes, but gives up with the context's error when ctx ends.
func (s Search) CountRoutesContext(ctx context.Context, to Square) (*big.Int, error) {
	distance, err := s.distancesFor(to)
	if err != nil {
		return nil, err
	}
	d := distance(to)
	if d < 0 {
		return new(big.Int), nil
	}
	breadth := d
	if s.Board.finite {
		breadth = min(d, s.Board.width, s.Board.height)
	}
	if float64(d)*float64(d)*float64(breadth) > maxRouteWork {
		return nil, limits.Errorf("routes of %s moves are too many to count; up to 4,641 moves work on any board", number.Commas(d))
	}

	// Work back from the target, ring by ring. The routes from a square are the
	// sum of those from its neighbours in the next ring out.
	routes, moves := map[Square]*big.Int{to: big.NewInt(1)}, s.Piece.Moves()
	for ; d > 0; d-- {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		nearer := make(map[Square]*big.Int, len(routes))
		for at, n := range routes {
			for _, m := range moves {
				if before := at.Add(m); distance(before) == d-1 {
					addTo(nearer, before, n)
				}
			}
		}
		routes = nearer
	}
	return routes[s.From], nil
}

func addTo(counts map[Square]*big.Int, s Square, n *big.Int) {
	if sum := counts[s]; sum != nil {
		sum.Add(sum, n)
	} else {
		counts[s] = new(big.Int).Set(n)
	}
}

// walkBack finds a route from its end: each square has a neighbour that is one
// move nearer to the start.
func walkBack(p Piece, distance func(Square) int, to Square) []Square {
	d, moves := distance(to), p.Moves()
	if d < 0 {
		return nil
	}
	route := make([]Square, d+1)
	for route[d] = to; d > 0; d-- {
		i := slices.IndexFunc(moves, func(m Square) bool { return distance(route[d].Add(m)) == d-1 })
		route[d-1] = route[d].Add(moves[i])
	}
	return route
}

// distancesFor returns a function that gives the fewest moves to the target, and
// to every square on a shortest route to it. For other squares it may give too
// many moves, or -1.
func (s Search) distancesFor(to Square) (func(Square) int, error) {
	if err := checkStart(s.Board, s.Piece, s.From); err != nil {
		return nil, err
	}
	if err := s.Board.checkOpen("target", to); err != nil {
		return nil, err
	}
	if s.Piece == Knight && len(s.Board.blocked) == 0 {
		return s.openKnightDistance, nil
	}
	if s.plainlyUnreachable(to) {
		return func(Square) int { return -1 }, nil
	}
	f, err := s.searchTo(to)
	if err != nil {
		return nil, err
	}
	return f.Distance, nil
}

// plainlyUnreachable reports whether a quick check shows that there is no way.
// On the infinite board it finds every such case, so a search there always ends.
func (s Search) plainlyUnreachable(to Square) bool {
	if !s.Piece.canCover(to.sub(s.From)) {
		return true
	}
	if s.Board.finite {
		return s.Board.largerThan(minPenCheck) && s.walledApart(to)
	}
	if pen := enclosure(s.Board, s.Piece, s.From); pen != nil {
		return !pen[to]
	}
	return enclosure(s.Board, s.Piece, to) != nil
}

// A pen is a small region that walls close off. On a finite board of more than
// minPenCheck squares, looking for a pen of up to maxPen squares around either
// end is cheap beside a search that would fail.
const (
	minPenCheck = 10_000_000
	maxPen      = 10_000
)

// walledApart reports whether a pen holds the start or the target but not both,
// or the board is too narrow for the knight to get there even with nothing blocked.
func (s Search) walledApart(to Square) bool {
	open := Search{Board: Rect(s.Board.Size()), From: s.From}
	if s.Piece == Knight && open.openKnightDistance(to) < 0 {
		return true
	}
	if pen := flood(s.Board, s.Piece, s.From, maxPen); pen != nil {
		return !slices.Contains(pen, to)
	}
	return flood(s.Board, s.Piece, to, maxPen) != nil
}

// searchTo guesses a number of moves, searches the window that holds every
// route of that length, and guesses again until the target is found within it.
func (s Search) searchTo(to Square) (*Field, error) {
	short, long := s.Piece.leap()
	dx, dy := abs(to.X-s.From.X), abs(to.Y-s.From.Y)
	guess := max(max(dx, dy)/long, (dx+dy)/(short+long)) + 8
	for {
		w := s.Board.window(s.From, to, long*guess)
		f, err := s.newField(w)
		if err != nil {
			return nil, err
		}
		// Unless the window is the whole board, stop at twice the guess: a route that
		// long may have a shorter one outside the window, so widening is better.
		whole := s.Board.fills(w)
		for rings := 0; f.Distance(to) < 0 && (whole || rings < 2*guess) && f.tiles.Grow(); {
			rings++
		}
		switch d := f.Distance(to); {
		case 0 <= d && d <= guess, whole:
			return f, nil
		case d > guess:
			guess = d
		case s.Board.largerThan(maxSearched) && w.area() > maxDetour:
			// There may be no way, which only a search of the whole board would show.
			return nil, tooManySquares(s.Board.width, s.Board.height)
		default:
			guess *= 2
		}
	}
}

// openKnightDistance is the knight's distance on a board with nothing blocked.
func (s Search) openKnightDistance(to Square) int {
	b := s.Board
	if !b.holds(to) {
		return -1
	}
	dx, dy := abs(to.X-s.From.X), abs(to.Y-s.From.Y)
	far, near := max(dx, dy), min(dx, dy)
	narrow := min(b.width, b.height)
	switch {
	case far == 0:
		return 0
	case narrow == 1:
		return -1
	case narrow == 2 && (far%2 != 0 || far/2%2 != near): // every move goes two along and changes row
		return -1
	case (narrow == 3 || narrow == 4) && far <= 4:
		f, _ := s.searchTo(to) // the edges are in the way, but the window is tiny
		return f.Distance(to)
	case far == 1 && near == 0:
		return 3
	case far == 2 && near == 2, far == 1 && (b.corner(to) || b.corner(s.From)):
		return 4
	}
	// A move covers at most 2 along one axis and 3 along both, and changes colour.
	moves := max((far+1)/2, (far+near+2)/3)
	return moves + (moves+far+near)%2
}

func (b Board) corner(s Square) bool {
	return b.finite && (s.X == 1 || s.X == b.width) && (s.Y == 1 || s.Y == b.height)
}
