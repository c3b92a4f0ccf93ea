package knightlib

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/knightbook/internal/text/number"
)

// A Piece is a leaper: it moves a squares one way and b squares the other,
// over whatever lies between. The zero Piece is the knight.
type Piece struct {
	short, long int
	set         bool // false for the knight, so that it is the zero value
}

// The leapers that have names.
var (
	Knight  = Leaper(1, 2)
	Camel   = Leaper(1, 3)
	Zebra   = Leaper(2, 3)
	Giraffe = Leaper(1, 4)
)

var pieceNames = map[Piece]string{Knight: "knight", Camel: "camel", Zebra: "zebra", Giraffe: "giraffe"}

// Leaper returns the (a,b) leaper. Each of a and b is from 0 to 1,000 and they
// are not both 0; a question about any other leaper is answered with an error.
func Leaper(a, b int) Piece {
	p := Piece{min(a, b), max(a, b), true}
	if p.short == 1 && p.long == 2 {
		return Piece{}
	}
	return p
}

// ParsePiece reads a leaper's name, such as "camel", or its leap, such as "1,3".
func ParsePiece(text string) (Piece, error) {
	t := strings.ToLower(strings.Trim(text, " \t()"))
	for p, name := range pieceNames {
		if t == name {
			return p, nil
		}
	}
	as, bs, _ := strings.Cut(t, ",")
	a, errA := strconv.Atoi(strings.TrimSpace(as))
	b, errB := strconv.Atoi(strings.TrimSpace(bs))
	if errors.Is(errA, strconv.ErrSyntax) || errors.Is(errB, strconv.ErrSyntax) {
		return Piece{}, fmt.Errorf("%q is not a piece: write a leap such as 1,2, or knight, camel, zebra or giraffe; "+
			"for a king, rook, bishop or queen, use King, Rook, Bishop or Queen in the Go package knightlib/markov", text)
	}
	p := Leaper(a, b) // a number that overflows is read as the largest one, which Check refuses
	return p, p.Check()
}

// String returns the piece's name, or else its leap, as in "(1,1) leaper".
func (p Piece) String() string {
	if name, ok := pieceNames[p]; ok {
		return name
	}
	return fmt.Sprintf("(%d,%d) leaper", p.short, p.long)
}

// Moves returns the piece's distinct moves, clockwise from the top. The
// knight's are (1,2), (2,1), (2,-1), (1,-2), (-1,-2), (-2,-1), (-2,1), (-1,2).
// A piece such as (1,1) or (0,2) has four. Simulations number moves in this order.
func (p Piece) Moves() []Square {
	a, b := p.leap()
	return mirrorImages(Square{a, b})
}

func (p Piece) leap() (short, long int) {
	if !p.set {
		return 1, 2
	}
	return p.short, p.long
}

// Check returns the error that any question about the piece would give, if its
// leap is one that [Leaper] does not allow.
func (p Piece) Check() error {
	switch short, long := p.leap(); {
	case short < 0 || long > maxLeap:
		return fmt.Errorf("leaper %d,%d: each part of a leap must be from 0 to %s", short, long, number.Commas(maxLeap))
	case long == 0:
		return errors.New("leaper 0,0 never moves: one part of a leap must be at least 1")
	}
	return nil
}

// canCover reports whether the piece can cover the step d, in any number of
// moves, on the open infinite board.
func (p Piece) canCover(d Square) bool {
	a, b := p.leap()
	g := gcd(a, b)
	if d.X%g != 0 || d.Y%g != 0 {
		return false
	}
	keepsColour := (a+b)/g%2 == 0
	return !keepsColour || (d.X+d.Y)/g%2 == 0
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
