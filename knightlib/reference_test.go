package knightlib

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"testing"
)

// A referenceCase is a question with its answer and that answer's source.
type referenceCase struct {
	Kind, Source, Note string
	Width, Height      int
	Infinite           bool
	Leaper             *[2]int
	Blocked            [][2]int
	From, To           [2]int
	Turns, Moves       int
	Want               any
}

func TestReferenceCases(t *testing.T) {
	data, err := os.ReadFile("testdata/reference.json")
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Cases []referenceCase }
	if err := json.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	if len(file.Cases) != 145 {
		t.Fatalf("read %d cases, want 145", len(file.Cases))
	}
	for i, c := range file.Cases {
		t.Run(fmt.Sprint(i, "_", c.Kind), func(t *testing.T) {
			got := c.answer()
			if r, ok := got.(*big.Rat); ok && r != nil {
				got = r.RatString()
			}
			if fmt.Sprint(got) != fmt.Sprint(c.Want) {
				t.Errorf("got %v for %+v", got, c)
			}
		})
	}
}

func (c referenceCase) answer() any {
	w := Walk{From: Square{c.From[0], c.From[1]}, Turns: c.Turns}
	if !c.Infinite {
		w.Board = Rect(c.Width, c.Height)
	}
	for _, b := range c.Blocked {
		w.Board = w.Board.Block(Square{b[0], b[1]})
	}
	if c.Leaper != nil {
		w.Piece = Leaper(c.Leaper[0], c.Leaper[1])
	}
	search, to := Search{w.Board, w.Piece, w.From}, Square{c.To[0], c.To[1]}
	switch c.Kind {
	case "distance":
		return must(search.Distance(to))
	case "path_count":
		return must(search.CountRoutes(to))
	case "ring_size":
		return append(must(search.Within(c.Moves)).Rings(), 0)[c.Moves]
	case "closed_walks", "walk_count":
		w.Edge = Fall
		chance := must(w.Chance(to))
		return chance.Mul(chance, new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(3*c.Turns))))
	case "first_return":
		return must(w.FirstReturn())[c.Turns]
	case "survival":
		w.Edge = Fall
		return must(w.Exact()).Survivors(c.Turns)
	case "mean_return":
		return must(w.MeanReturn())
	case "mean_hitting":
		return must(w.MeanHitting(to))[w.From]
	}
	return "an unknown kind"
}
