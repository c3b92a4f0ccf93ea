package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/playground/walkspec"
	"example.com/knightbook/knightlib"
)

// maxMapBytes is the size of the largest map file: about 5,000 x 5,000 squares.
const maxMapBytes = 32 << 20

// A scene is the question that a command was asked.
type scene struct{ walkspec.Question }

// sceneFlags are a command's flags that describe its scene.
type sceneFlags struct {
	cmd *cobra.Command
	walkspec.Question
	blocked []string
	mapFile string
	json    bool
}

// addSceneFlags adds the flags that all questions share, with the given default board.
func addSceneFlags(cmd *cobra.Command, board knightlib.Board) *sceneFlags {
	f := &sceneFlags{cmd: cmd, Question: walkspec.New(board)}
	f.add("board", "SIZE", "the board: 8, 8x12 or inf")
	f.add("leaper", "A,B", "the piece: a leap such as 1,3, or knight, camel, zebra or giraffe")
	f.add("from", "SQUARE", "the start, as X,Y or a1 (default 1,1, or 0,0 on the infinite board)")
	flags := cmd.Flags()
	flags.StringArrayVar(&f.blocked, "block", nil, "a `SQUARE` that cannot be landed on; may be repeated")
	flags.StringVar(&f.mapFile, "map", "", "read the board from a `FILE` of . # S and T, top row first")
	flags.BoolVar(&f.json, "json", false, "answer in JSON")
	return f
}

// add gives the command the flag for one of the question's settings.
func (f *sceneFlags) add(name, kind, usage string) {
	f.cmd.Flags().Var(settingFlag{&f.Question, name, kind}, name, usage)
}

func (f *sceneFlags) addTarget(usage string) { f.add("to", "SQUARE", usage) }

func (f *sceneFlags) addTurns() { f.add("turns", "N", "the number of turns") }

func (f *sceneFlags) addEdge() {
	f.add("edge", walkspec.Edges.Join("|"), "pick among the legal moves, or among all and fall off")
}

// addFixedEdge lets a script name the only edge rule that a question has.
func (f *sceneFlags) addFixedEdge(rule knightlib.Edge) {
	f.Edge = rule
	f.add("edge", f.Get("edge"), "the edge rule, which cannot be another here")
}

func (f *sceneFlags) scene() (scene, error) {
	q := f.Question
	if f.mapFile != "" {
		if f.cmd.Flags().Changed("board") {
			return scene{}, errors.New("--map and --board both give the board: use one of them")
		}
		m, err := readMap(f.mapFile)
		if err != nil {
			return scene{}, err
		}
		q.UseMap(m)
	}
	if err := q.Block(f.blocked...); err != nil {
		return scene{}, fmt.Errorf("--block: %w, or give the flag once for each square", err)
	}
	return scene{q}, nil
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
	if !s.HasTo {
		return errors.New("which square is the target? Give --to SQUARE, or a --map with a T")
	}
	return nil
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
