package knightlib

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// A Map is a board as drawn in text. Start and Target are (0,0), which is on
// no finite board, if the text does not mark them.
type Map struct {
	Board         Board
	Start, Target Square
}

// ParseMap reads a board with one line for each row, top row first: '.' is an
// open square, '#' a blocked one, and S and T are open squares that mark the
// start and the target. Case, line endings, a byte order mark, blank lines
// around the map and spaces around a row make no difference.
func ParseMap(text string) (Map, error) {
	rows, firstLine := mapRows(text)
	if len(rows) == 0 {
		return Map{}, errors.New("the map is empty: draw each row with . for an open square and # for a blocked one")
	}
	m := Map{Board: Rect(len(rows[0]), len(rows))}
	m.Board.blocked = map[Square]bool{}
	for i, row := range rows {
		if err := m.readRow(row, len(rows)-i); err != nil {
			return Map{}, fmt.Errorf("line %d: %w", firstLine+i, err)
		}
	}
	return m, nil
}

func (m *Map) readRow(row string, y int) error {
	for i, c := range row { // i counts squares, as the first character longer than a byte is an error
		s := Square{i + 1, y}
		switch c {
		case '.':
		case '#':
			m.Board.blocked[s] = true
		case 'S', 's', 'T', 't':
			mark := &m.Start
			if c = unicode.ToUpper(c); c == 'T' {
				mark = &m.Target
			}
			if *mark != (Square{}) {
				return fmt.Errorf("square %d is a second %c, but a map has at most one", s.X, c)
			}
			*mark = s
		default:
			return fmt.Errorf("square %d is %q, but a map has only . # S and T", s.X, c)
		}
	}
	if len(row) != m.Board.width {
		return fmt.Errorf("the row has %d squares, but the first row has %d", len(row), m.Board.width)
	}
	return nil
}

// mapRows returns the trimmed rows of a map and the line number of the first.
func mapRows(text string) (rows []string, firstLine int) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(decodeText(text))
	rows, firstLine = strings.Split(strings.TrimRightFunc(text, unicode.IsSpace), "\n"), 1
	for i := range rows {
		rows[i] = strings.TrimSpace(rows[i])
	}
	for len(rows) > 0 && rows[0] == "" {
		rows, firstLine = rows[1:], firstLine+1
	}
	return rows, firstLine
}

// decodeText drops a byte order mark, and converts the UTF-16 that it may announce.
// It does without x/text, which every cell would have to download and link.
func decodeText(text string) string {
	var order binary.ByteOrder
	switch {
	case strings.HasPrefix(text, "\xff\xfe"):
		order = binary.LittleEndian
	case strings.HasPrefix(text, "\xfe\xff"):
		order = binary.BigEndian
	default:
		return strings.TrimPrefix(text, "\ufeff")
	}
	var units []uint16
	for b := []byte(text[2:]); len(b) >= 2; b = b[2:] {
		units = append(units, order.Uint16(b))
	}
	return string(utf16.Decode(units))
}
