package knightlib

import (
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"
)

// TestMain seeds the property tests. Give -rapid.seed to try other cases.
func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	must(0, flag.Set("rapid.checks", "300"))
	must(0, flag.Set("rapid.nofailfile", "true"))
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func drawPiece(t *rapid.T, longest int) Piece {
	if rapid.Bool().Draw(t, "knight") {
		return Knight
	}
	return Leaper(rapid.IntRange(0, longest).Draw(t, "a"), rapid.IntRange(1, longest).Draw(t, "b"))
}

// drawScene draws a finite board with walls, a piece, and two open squares.
func drawScene(t *rapid.T, side, leap int) (s Search, to Square) {
	width, height := rapid.IntRange(1, side).Draw(t, "width"), rapid.IntRange(1, side).Draw(t, "height")
	square := rapid.Custom(func(t *rapid.T) Square {
		return Square{rapid.IntRange(1, width).Draw(t, "x"), rapid.IntRange(1, height).Draw(t, "y")}
	})
	s = Search{Rect(width, height), drawPiece(t, leap), square.Draw(t, "from")}
	to = square.Draw(t, "to")
	most := width * height / 3
	for _, wall := range rapid.SliceOfN(square, rapid.IntRange(0, most).Draw(t, "walls"), most).Draw(t, "blocked") {
		if wall != s.From && wall != to {
			s.Board = s.Board.Block(wall)
		}
	}
	return s, to
}
