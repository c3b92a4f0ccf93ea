// Package walkspec reads and writes the settings of a question about a piece on
// a board. The commands take them as flags and the playground in its address,
// with the same names, spellings and defaults.
package walkspec

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
)

// Edges and Methods are the values of those two settings.
var (
	Edges   = Words[knightlib.Edge]{knightlib.Legal, knightlib.Fall}
	Methods = Words[knightlib.Method]{knightlib.Walkers, knightlib.Split}
)

// A Question is a walk, or a search with the walk's board, piece and start.
type Question struct {
	knightlib.Walk
	To    knightlib.Square
	HasTo bool // whether To was given

	hasFrom bool
}

// New returns the usual question about a board.
func New(board knightlib.Board) Question {
	q := Question{Walk: knightlib.Walk{Turns: 20, Trials: 100_000, Seed: 1}}
	q.setBoard(board)
	return q
}

// Set reads one setting: board, leaper, from, to, block, edge, method, trials,
// turns or seed. Their order does not matter, and each block adds walls.
// Whether the settings fit together is for knightlib to say.
func (q *Question) Set(name, text string) (err error) {
	switch name {
	case "board":
		var board knightlib.Board
		if board, err = knightlib.ParseBoard(boardNumbers.ReplaceAllStringFunc(text, inDigits)); err == nil {
			q.setBoard(board)
		}
	case "leaper":
		q.Piece, err = knightlib.ParsePiece(text)
	case "from":
		q.From, err = parseSquare(text)
		q.hasFrom = true
	case "to":
		q.To, err = parseSquare(text)
		q.HasTo = true
	case "block":
		return q.Block(text)
	case "edge":
		q.Edge, err = Edges.parse(text)
	case "method":
		q.Method, err = Methods.parse(text)
	case "trials":
		q.Trials, err = number.Parse(text)
	case "turns":
		q.Turns, err = number.Parse(text)
	case "seed":
		q.Seed, err = number.Parse(text)
	default:
		err = fmt.Errorf("%q is not a setting", name)
	}
	return err
}

// Get writes a setting so that Set reads it back.
func (q Question) Get(name string) string {
	switch name {
	case "board":
		switch width, height := q.Board.Size(); {
		case !q.Board.Finite():
			return "inf"
		case width == height:
			return strconv.Itoa(width)
		default:
			return fmt.Sprintf("%dx%d", width, height)
		}
	case "leaper":
		if name := q.Piece.String(); !strings.HasPrefix(name, "(") {
			return name
		}
		return pair(q.Piece.Moves()[0])
	case "from":
		return pair(q.From)
	case "to":
		return pair(q.To)
	case "block":
		var walls []string
		for _, wall := range q.Board.Blocked() {
			walls = append(walls, pair(wall))
		}
		return strings.Join(walls, ";")
	case "edge":
		return q.Edge.String()
	case "method":
		return q.Method.String()
	case "trials":
		return short(q.Trials)
	case "turns":
		return strconv.Itoa(q.Turns)
	case "seed":
		return strconv.Itoa(q.Seed)
	}
	return ""
}

// Block adds walls. Each text is a square, or several with semicolons between them.
func (q *Question) Block(texts ...string) error {
	var walls []knightlib.Square
	for item := range strings.SplitSeq(strings.Join(texts, ";"), ";") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		if len(item) > 60 {
			return fmt.Errorf("%.20q… is not a square: put ; between squares", item)
		}
		wall, err := parseSquare(item)
		if err != nil {
			return fmt.Errorf("%w, and put ; between squares", err)
		}
		walls = append(walls, wall)
	}
	if len(walls) > 0 {
		q.Board = q.Board.Block(walls...)
	}
	return nil
}

// UseMap takes the board from a map, and the start and target too unless they were given.
func (q *Question) UseMap(m knightlib.Map) {
	q.setBoard(m.Board)
	var unmarked knightlib.Square
	if !q.hasFrom && m.Start != unmarked {
		q.From = m.Start
	}
	if !q.HasTo && m.Target != unmarked {
		q.To, q.HasTo = m.Target, true
	}
}

// Search returns the search from the question's start.
func (q Question) Search() knightlib.Search {
	return knightlib.Search{Board: q.Board, Piece: q.Piece, From: q.From}
}

// setBoard keeps the walls, and moves a start that was not given to its usual square.
func (q *Question) setBoard(board knightlib.Board) {
	if walls := q.Board.Blocked(); len(walls) > 0 {
		board = board.Block(walls...)
	}
	q.Board = board
	if !q.hasFrom {
		q.From = knightlib.Square{X: 1, Y: 1}
		if !q.Board.Finite() {
			q.From = knightlib.Square{}
		}
	}
}

// In a square a comma separates x from y. In a board's size it may mark thousands.
var (
	boardNumbers  = regexp.MustCompile(`\d[\d_.,eE+]*`)
	squareNumbers = regexp.MustCompile(`\d[\d_.eE+]*`)
)

func parseSquare(text string) (knightlib.Square, error) {
	return knightlib.ParseSquare(squareNumbers.ReplaceAllStringFunc(text, inDigits))
}

// inDigits rewrites a number such as 1e6 in plain digits, and leaves other text alone.
func inDigits(text string) string {
	if n, err := number.Parse(text); err == nil {
		return strconv.Itoa(n)
	}
	return text
}

// Words are values that are written by name.
type Words[T fmt.Stringer] []T

// Join returns the names with a separator between them.
func (w Words[T]) Join(separator string) string {
	names := make([]string, len(w))
	for i, value := range w {
		names[i] = value.String()
	}
	return strings.Join(names, separator)
}

func (w Words[T]) parse(text string) (T, error) {
	for _, value := range w {
		if strings.EqualFold(text, value.String()) {
			return value, nil
		}
	}
	return w[0], fmt.Errorf("choose %s", w.Join(" or "))
}

func pair(s knightlib.Square) string { return fmt.Sprintf("%d,%d", s.X, s.Y) }

// short writes a round number of a million or more as 1e6.
func short(n int) string {
	all := strconv.Itoa(n)
	if head := strings.TrimRight(all, "0"); len(all)-len(head) >= 6 {
		return fmt.Sprintf("%se%d", head, len(all)-len(head))
	}
	return all
}
