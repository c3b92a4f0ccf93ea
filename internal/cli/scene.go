package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/knightbook/knightlib"
)

// maxMapBytes is the size of the largest map file: about 5,000 x 5,000 squares.
const maxMapBytes = 32 << 20

// sceneFlags are the flags that all questions share.
type sceneFlags struct {
	board    parsedFlag[knightlib.Board]
	piece    parsedFlag[knightlib.Piece]
	from, to parsedFlag[knightlib.Square]
	blocked  []string
	mapFile  string
	json     bool
}

// A scene is what a question is about.
type scene struct {
	knightlib.Search
	to    knightlib.Square
	hasTo bool
}

// addSceneFlags adds the shared flags to a command, with the given default board.
func addSceneFlags(cmd *cobra.Command, board string) *sceneFlags {
	f := &sceneFlags{
		board: parsedFlag[knightlib.Board]{text: board, kind: "SIZE", parse: parseBoard},
		piece: parsedFlag[knightlib.Piece]{text: "knight", kind: "A,B", parse: knightlib.ParsePiece},
		from:  parsedFlag[knightlib.Square]{kind: "SQUARE", parse: parseSquare},
	}
	f.to = f.from
	f.board.value, _ = parseBoard(board)
	flags := cmd.Flags()
	flags.Var(&f.board, "board", "the board: 8, 8x12 or inf")
	flags.Var(&f.piece, "leaper", "the piece: a leap such as 1,3, or knight, camel, zebra or giraffe")
	flags.Var(&f.from, "from", "the start, as X,Y or a1 (default 1,1, or 0,0 on the infinite board)")
	flags.StringArrayVar(&f.blocked, "block", nil, "a `SQUARE` that cannot be landed on; may be repeated")
	flags.StringVar(&f.mapFile, "map", "", "read the board from a `FILE` of . # S and T, top row first")
	flags.BoolVar(&f.json, "json", false, "answer in JSON")
	return f
}

func (f *sceneFlags) addTarget(cmd *cobra.Command, usage string) { cmd.Flags().Var(&f.to, "to", usage) }

func (f *sceneFlags) scene() (scene, error) {
	m := knightlib.Map{Board: f.board.value}
	if f.mapFile != "" {
		if f.board.set {
			return scene{}, errors.New("--map and --board both give the board: use one of them")
		}
		var err error
		if m, err = readMap(f.mapFile); err != nil {
			return scene{}, err
		}
	}
	blocked := make([]knightlib.Square, len(f.blocked))
	for i, text := range f.blocked {
		var err error
		if blocked[i], err = parseSquare(text); err != nil {
			return scene{}, fmt.Errorf("--block: %w (give the flag once for each square)", err)
		}
	}
	if len(blocked) > 0 {
		m.Board = m.Board.Block(blocked...)
	}
	var unmarked knightlib.Square
	if width, _ := m.Board.Size(); width > 0 && m.Start == unmarked {
		m.Start = knightlib.Square{X: 1, Y: 1}
	}
	return scene{
		Search: knightlib.Search{Board: m.Board, Piece: f.piece.value, From: f.from.or(m.Start)},
		to:     f.to.or(m.Target),
		hasTo:  f.to.set || m.Target != unmarked,
	}, nil
}

func readMap(path string) (knightlib.Map, error) {
	file, err := os.Open(path)
	if err != nil {
		return knightlib.Map{}, fmt.Errorf("--map: %w", err)
	}
	defer file.Close()
	var text strings.Builder
	if _, err := io.Copy(&text, io.LimitReader(file, maxMapBytes+1)); err != nil {
		return knightlib.Map{}, fmt.Errorf("--map: %w", err)
	}
	if text.Len() > maxMapBytes {
		return knightlib.Map{}, fmt.Errorf("%s: a map may have at most %d MB", path, maxMapBytes>>20)
	}
	m, err := knightlib.ParseMap(text.String())
	if err != nil {
		return knightlib.Map{}, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func (s scene) needTarget() error {
	if !s.hasTo {
		return errors.New("which square is the target? Give --to SQUARE, or a --map with a T")
	}
	return nil
}

func (s scene) walk() knightlib.Walk {
	return knightlib.Walk{Board: s.Board, Piece: s.Piece, From: s.From}
}

func (s scene) infinite() bool {
	width, _ := s.Board.Size()
	return width == 0
}

// name writes a square as chess players do where the board allows it.
func (s scene) name(sq knightlib.Square) string {
	if s.lettered() {
		return fmt.Sprintf("%c%d", 'a'+sq.X-1, sq.Y)
	}
	return sq.String()
}

func (s scene) lettered() bool {
	width, height := s.Board.Size()
	return width > 0 && max(width, height) <= 26
}

// String introduces an answer: "A knight on a1 of the 8 x 8 board".
func (s scene) String() string {
	return fmt.Sprintf("A %v on %s of the %v", s.Piece, s.name(s.From), s.Board)
}
