package markov

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/internal/limits"
)

const (
	maxSlidingSide = 1_000 // of a board on which a piece slides
	maxMove        = 1_000 // in either direction, as for a leaper
)

// King returns the chain of a king that picks evenly among its legal moves.
//
// As for every chain on a board, a piece with no legal move stays put, and a
// mistake such as a start off the board is the error of any question asked.
func King(b knightlib.Board, from knightlib.Square) Chain[knightlib.Square] {
	return piece{board: b, moves: evenly(straight(), diagonal())}.chain(from)
}

// Rook returns the chain of a rook that picks evenly among the squares it can
// move to. It cannot pass a blocked square, and needs a finite board with sides
// of at most 1,000.
func Rook(b knightlib.Board, from knightlib.Square) Chain[knightlib.Square] {
	return piece{board: b, moves: evenly(straight()), slides: true}.chain(from)
}

// Bishop is like [Rook], along the diagonals.
func Bishop(b knightlib.Board, from knightlib.Square) Chain[knightlib.Square] {
	return piece{board: b, moves: evenly(diagonal()), slides: true}.chain(from)
}

// Queen is like [Rook], along the diagonals too.
func Queen(b knightlib.Board, from knightlib.Square) Chain[knightlib.Square] {
	return piece{board: b, moves: evenly(straight(), diagonal()), slides: true}.chain(from)
}

// Leaper returns the chain of a knight or another leaper that picks evenly among
// its legal moves. It has the chances of a [knightlib.Walk] under the Legal
// rule, but a seed gives other trials.
func Leaper(b knightlib.Board, from knightlib.Square, p knightlib.Piece) Chain[knightlib.Square] {
	return piece{board: b, moves: evenly(p.Moves()), mistake: p.Check()}.chain(from)
}

// Weighted returns the chain of a piece that jumps by the given moves, and picks
// among the legal ones in proportion to their weights. A move may be (0,0), to
// rest for a turn, and goes at most 1,000 squares along each axis.
func Weighted(b knightlib.Board, from knightlib.Square, weights map[knightlib.Square]int) Chain[knightlib.Square] {
	p := piece{board: b}
	for move, weight := range weights {
		p.moves = append(p.moves, Step[knightlib.Square]{move, weight})
	}
	slices.SortFunc(p.moves, func(m, n Step[knightlib.Square]) int { return m.To.Compare(n.To) })
	for _, m := range p.moves {
		if m.Weight < 0 {
			p.mistake = fmt.Errorf("move %v has weight %d, but a weight cannot be negative", m.To, m.Weight)
		} else if min(m.To.X, m.To.Y) < -maxMove || max(m.To.X, m.To.Y) > maxMove {
			p.mistake = limits.Errorf("move %v goes more than %s squares", m.To, number.Commas(maxMove))
		}
	}
	return p.chain(from)
}

// Torus joins the opposite edges of the finite board of a chain that [King] or
// one of its kin made, so that a move off one side comes in on the other. Two
// jumps that land on the same square both count. A sliding piece counts each
// square once, and cannot come round to its own. Of c it takes only the piece
// and the start, so a Next of your own must wrap the result, not c.
func Torus(c Chain[knightlib.Square]) Chain[knightlib.Square] {
	if c.piece == nil {
		return piece{mistake: errors.New("a torus needs a chain made by King, Rook, Bishop, Queen, Leaper or Weighted")}.chain(c.From)
	}
	p := *c.piece
	p.wraps = true
	return p.chain(c.From)
}

// A piece holds the rules of a chain on a board.
type piece struct {
	board   knightlib.Board
	moves   []Step[knightlib.Square] // each To is an offset
	slides  bool                     // it may repeat a move, until something is in the way
	wraps   bool                     // the board is a torus
	mistake error
}

func straight() []knightlib.Square { return knightlib.Leaper(0, 1).Moves() }
func diagonal() []knightlib.Square { return knightlib.Leaper(1, 1).Moves() }

func evenly(lists ...[]knightlib.Square) (moves []Step[knightlib.Square]) {
	for _, move := range slices.Concat(lists...) {
		moves = append(moves, Step[knightlib.Square]{move, 1})
	}
	return moves
}

func (p piece) chain(from knightlib.Square) Chain[knightlib.Square] {
	width, height := p.board.Size()
	p.mistake = cmp.Or(p.mistake, p.board.Check())
	switch {
	case p.mistake != nil:
	case p.wraps && !p.board.Finite():
		p.mistake = errors.New("a torus needs a finite board")
	case p.slides && !p.board.Finite():
		p.mistake = errors.New("a rook, bishop or queen needs a finite board: on the infinite one it has endlessly many moves")
	case p.slides && max(width, height) > maxSlidingSide:
		p.mistake = limits.Errorf("a rook, bishop or queen needs a board with sides of at most %s, not the %v", number.Commas(maxSlidingSide), p.board)
	}
	return Chain[knightlib.Square]{From: from, Next: p.next, piece: &p}
}

func (p piece) check(from knightlib.Square) error {
	if p.mistake != nil {
		return p.mistake
	}
	_, err := knightlib.Search{Board: p.board, From: from}.Within(0) // for the library's own words on a bad start
	return err
}

func (p piece) next(from knightlib.Square) (steps []Step[knightlib.Square]) {
	if p.mistake != nil {
		return nil
	}
	if p.slides {
		return p.slide(from)
	}
	for _, m := range p.moves {
		if to := p.after(from, m.To); p.board.Open(to) {
			steps = append(steps, Step[knightlib.Square]{to, m.Weight})
		}
	}
	return steps
}

func (p piece) slide(from knightlib.Square) (steps []Step[knightlib.Square]) {
	from = p.after(from, knightlib.Square{})
	var seen map[knightlib.Square]bool // only on a torus can two lines meet
	if p.wraps {
		seen = map[knightlib.Square]bool{}
	}
	for _, m := range p.moves {
		for to := p.after(from, m.To); p.board.Open(to) && to != from; to = p.after(to, m.To) {
			if !seen[to] {
				steps = append(steps, Step[knightlib.Square]{to, m.Weight})
			}
			if p.wraps {
				seen[to] = true
			}
		}
	}
	return steps
}

// after returns the square that a move leads to, which need not be on the board.
func (p piece) after(from, move knightlib.Square) knightlib.Square {
	to := from.Add(move)
	if width, height := p.board.Size(); p.wraps {
		to.X, to.Y = ((to.X-1)%width+width)%width+1, ((to.Y-1)%height+height)%height+1
	}
	return to
}
