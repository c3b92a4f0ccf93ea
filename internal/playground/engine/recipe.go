package engine

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
)

// command returns the command line that gives the same answer.
func (s Settings) command() string {
	words := []string{"knightbook", "walk"}
	if s.tab == paths {
		words = []string{"knightbook", "path", "--count"}
	}
	fields := s.Fields()
	for _, name := range names[s.tab] {
		for value := range strings.FieldsFuncSeq(fields[name], func(r rune) bool { return r == ';' }) {
			words = append(words, "--"+name, value)
		}
	}
	return strings.Join(words, " ")
}

func (s Settings) pathsCell(moves int) string {
	field := "search.Field()"
	if !s.Board.Finite() {
		field = fmt.Sprintf("search.Within(%d)", s.depth(moves))
	}
	return fmt.Sprintf(`%%%%
board := %s
from, to := %s, %s
search := knightlib.Search{Board: board, Piece: %s, From: from}
fmt.Println("moves:", show.Must(search.Distance(to)))
fmt.Println("routes:", show.Must(search.CountRoutes(to)))
route := show.Must(search.Route(to))
show.Figure(plot.Frontiers(show.Must(%s)).Route(route).Target(to))`,
		s.boardCode(), squareCode(s.From), squareCode(s.To), s.pieceCode(), field)
}

func (s Settings) walksCell(figure string) string {
	w := s.Walk
	return fmt.Sprintf(`%%%%
board := %s
walk := knightlib.Walk{
	Board: board, Piece: %s, From: %s,
	Edge: %s, Method: %s,
	Trials: %s, Turns: %d, Seed: %d,
}
counts := show.Must(walk.Run(context.Background()))
fmt.Println("simulated:", counts.Home(walk.Turns))
fmt.Println("exact:", show.Must(walk.Chance(walk.From)).RatString())
show.Figure(%s)`,
		s.boardCode(), s.pieceCode(), squareCode(w.From), exported(s.Get("edge")), exported(s.Get("method")),
		number.Group(strconv.Itoa(w.Trials), "_"), w.Turns, w.Seed, figure)
}

func (s Settings) boardCode() string {
	code := "knightlib.Infinite"
	if width, height := s.Board.Size(); s.Board.Finite() {
		code = fmt.Sprintf("knightlib.Rect(%d, %d)", width, height)
	}
	walls := s.Board.Blocked()
	if len(walls) == 0 {
		return code
	}
	var list strings.Builder
	for i, wall := range walls {
		gap := " "
		if i%8 == 0 {
			gap = "\n\t"
		}
		fmt.Fprintf(&list, "%s{%d, %d},", gap, wall.X, wall.Y)
	}
	return code + ".Block([]knightlib.Square{" + list.String() + "\n}...)"
}

func (s Settings) pieceCode() string {
	if name := s.Piece.String(); !strings.HasPrefix(name, "(") {
		return exported(name)
	}
	leap := s.Piece.Moves()[0]
	return fmt.Sprintf("knightlib.Leaper(%d, %d)", leap.X, leap.Y)
}

func squareCode(s knightlib.Square) string {
	return fmt.Sprintf("knightlib.Square{X: %d, Y: %d}", s.X, s.Y)
}

// exported returns knightlib's name for a word, such as knightlib.Camel for "camel".
func exported(word string) string { return "knightlib." + strings.ToUpper(word[:1]) + word[1:] }
