package knightlib

import (
	"fmt"
	"strings"
	"testing"
)

func checkParser[T any](t *testing.T, parse func(string) (T, error), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		value, err := parse(text)
		if err == nil && fmt.Sprint(value) != want || err != nil && !strings.Contains("error: "+err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %s", text, value, err, want)
		}
	}
}

func TestParsers(t *testing.T) {
	checkParser(t, ParseSquare, map[string]string{
		"a1": "(1,1)", "H8": "(8,8)", "z26": "(26,26)", "1,2": "(1,2)", " (-1, +2) ": "(-1,2)",
		"": "not a square", "a": "not a square", "a-1": "not a square", "1,2,3": "not a square", "(1,2": "not a square",
		"99999999999999999999,1": "too far out", "1,1000000000000001": "too far out",
	})
	checkParser(t, ParseBoard, map[string]string{
		"8": "8 x 8 board", "8X12": "8 x 12 board", "8 × 3": "8 x 3 board", "INF": "infinite board",
		"0": "cannot be 0 x 0", "-3x2": "cannot be -3 x 2", "8x": "not a board", "8,8": "not a board", "8 8": "not a board",
		"99999999999999999999": "not a board",
	})
	checkParser(t, ParsePiece, map[string]string{
		"Knight": "knight", "2,1": "knight", "(3, 1)": "camel", "2,0": "(0,2) leaper",
		"0,0": "never moves", "-1,2": "from 0 to 1,000", "1,99999999999999999999": "from 0 to 1,000", "rook": "not a piece",
	})
}

func FuzzParsers(f *testing.F) {
	for _, text := range []string{"a1", "(1, -2)", "8x12", "camel", "1e3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := ParseSquare(text); err == nil && must(ParseSquare(s.String())) != s {
			t.Errorf("square %q does not read back", text)
		}
		if b, err := ParseBoard(text); err == nil && !b.Open(Square{1, 1}) {
			t.Errorf("board %q has no square", text)
		}
		if p, err := ParsePiece(text); err == nil && len(p.Moves()) != 4 && len(p.Moves()) != 8 {
			t.Errorf("piece %q has moves %v", text, p.Moves())
		}
	})
}
