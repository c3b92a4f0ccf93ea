package knightlib

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/text/number"
)

// A Board is a rectangle or the infinite plane, perhaps with blocked squares,
// which a piece may jump over but not land on. The zero Board is the infinite
// one. A Board never changes, so goroutines may share it.
type Board struct {
	finite        bool
	width, height int
	blocked       map[Square]bool
}

// Infinite is the board without edges, whose squares are any two integers.
var Infinite Board

// Rect returns a board of width x height squares, from (1,1) to (width,height).
// A question about a board with a side below 1 is answered with an error.
func Rect(width, height int) Board {
	return Board{finite: true, width: width, height: height}
}

// ParseBoard reads a board written as "8", "8x12" or "inf".
func ParseBoard(text string) (Board, error) {
	t := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(text)), "×", "x")
	if t == "inf" || t == "infinite" {
		return Infinite, nil
	}
	ws, hs, both := strings.Cut(t, "x")
	if !both {
		hs = ws
	}
	w, errW := strconv.Atoi(strings.TrimSpace(ws))
	h, errH := strconv.Atoi(strings.TrimSpace(hs))
	if errW != nil || errH != nil {
		return Board{}, fmt.Errorf("%q is not a board: write 8, 8x12 or inf, with sides from 1 to 10^15", text)
	}
	b := Rect(w, h)
	return b, b.Check()
}

// Block returns a copy of the board with these squares blocked as well.
func (b Board) Block(squares ...Square) Board {
	blocked := make(map[Square]bool, len(b.blocked)+len(squares))
	maps.Copy(blocked, b.blocked)
	for _, s := range squares {
		blocked[s] = true
	}
	b.blocked = blocked
	return b
}

// Size returns the board's sides, or 0 and 0 for the infinite board.
func (b Board) Size() (width, height int) { return b.width, b.height }

// Finite reports whether the board is a rectangle, and not the infinite plane.
func (b Board) Finite() bool { return b.finite }

// Equal reports whether two boards have the same sides and the same blocked squares.
func (b Board) Equal(c Board) bool {
	return b.finite == c.finite && b.width == c.width && b.height == c.height && maps.Equal(b.blocked, c.blocked)
}

// largerThan reports whether b is finite and has more than so many squares, without overflow.
func (b Board) largerThan(squares int) bool { return b.finite && b.width > squares/b.height }

// Blocked returns the blocked squares, ordered by X and then Y.
func (b Board) Blocked() []Square { return slices.SortedFunc(maps.Keys(b.blocked), Square.Compare) }

// Open reports whether s is on the board and not blocked.
func (b Board) Open(s Square) bool { return b.holds(s) && !b.blocked[s] }

// Neighbours returns the open squares that p reaches from s in one move,
// in the order of [Piece.Moves].
func (b Board) Neighbours(p Piece, s Square) []Square {
	return b.appendNeighbours(nil, p.Moves(), s)
}

// String describes the board, as in "8 x 8 board with 2 blocked squares".
func (b Board) String() string {
	name := "infinite board"
	if b.finite {
		name = fmt.Sprintf("%d x %d board", b.width, b.height)
	}
	switch n := len(b.blocked); n {
	case 0:
		return name
	case 1:
		return name + " with 1 blocked square"
	default:
		return fmt.Sprintf("%s with %s blocked squares", name, number.Commas(n))
	}
}

func (b Board) appendNeighbours(dst, moves []Square, s Square) []Square {
	for _, m := range moves {
		if t := s.Add(m); b.Open(t) {
			dst = append(dst, t)
		}
	}
	return dst
}

func (b Board) holds(s Square) bool {
	return !b.finite || 1 <= s.X && s.X <= b.width && 1 <= s.Y && s.Y <= b.height
}

// plane reports whether this is the infinite board with nothing blocked.
func (b Board) plane() bool { return !b.finite && len(b.blocked) == 0 }

// Check returns the error that any question about the board would give: for a
// side that is out of range, or a blocked square that is off the board.
func (b Board) Check() error {
	if b.finite && (min(b.width, b.height) < 1 || max(b.width, b.height) > maxCoordinate) {
		return fmt.Errorf("a board cannot be %d x %d: each side must be from 1 to 10^15", b.width, b.height)
	}
	for s := range b.blocked {
		if b.holds(s) && s.inRange() {
			continue
		}
		for _, s := range b.Blocked() { // name the same square every time
			if err := b.checkHolds("blocked square", s); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkOpen returns an error if a piece cannot stand on s. The role, such as
// "start" or "target", names the square in the message.
func (b Board) checkOpen(role string, s Square) error {
	if b.blocked[s] {
		return fmt.Errorf("%s %v is blocked", role, s)
	}
	return b.checkHolds(role, s)
}

func (b Board) checkHolds(role string, s Square) error {
	switch {
	case !s.inRange():
		return fmt.Errorf("%s %v is too far out: coordinates end at ±10^15", role, s)
	case b.holds(s):
		return nil
	case min(s.X, s.Y) < 1:
		return fmt.Errorf("%s %v is off the %d x %d board: squares count from 1", role, s, b.width, b.height)
	}
	return fmt.Errorf("%s %v is off the %d x %d board", role, s, b.width, b.height)
}

// checkStart checks the board, the piece and the start, which every question has.
func checkStart(b Board, p Piece, from Square) error {
	if err := b.Check(); err != nil {
		return err
	}
	if err := p.Check(); err != nil {
		return err
	}
	err := b.checkOpen("start", from)
	if err != nil && b.finite && from == (Square{}) {
		return fmt.Errorf("%w, so start from a square such as (1,1)", err) // From was probably left out
	}
	return err
}
