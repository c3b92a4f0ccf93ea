// Package engine is the part of the playground that runs in the browser: it
// reads the settings in an address and answers them with knightlib.
package engine

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"example.com/knightbook/internal/playground/walkspec"
	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
)

// The playground's limits keep every answer within what a phone can draw.
const (
	maxAddress = 32_000 // bytes, which is room for a wall on every square
	maxSide    = 60
	maxReach   = 15 // of a coordinate on the infinite board
	maxLeap    = 6
	maxTurns   = 60
	maxWalled  = 30 // turns on the infinite board with walls, where exact chances need the whole grid
	maxWalkers = 1_000_000_000
	maxSplit   = 1_000_000_000_000_000
)

// The page's tabs.
const (
	paths = "paths"
	walks = "walks"
)

// names lists each tab's settings, in the order in which they are read and written.
var names = map[string][]string{
	paths: {"board", "leaper", "from", "to", "block"},
	walks: {"board", "leaper", "from", "block", "edge", "method", "trials", "turns", "seed"},
}

// Settings are one question for the playground.
type Settings struct {
	tab string
	walkspec.Question
}

// Parse reads the part of an address after the #, such as "paths?board=30&to=30,30".
// A setting that is absent or empty has its default.
func Parse(address string) (Settings, error) {
	tab, values, err := split(address)
	if err != nil {
		return Settings{}, err
	}
	s := Settings{tab, walkspec.New(knightlib.Infinite)}
	if tab == paths {
		s.Question = walkspec.New(knightlib.Rect(8, 8))
	}
	for _, name := range names[tab] {
		if values[name] == "" {
			continue
		}
		err := s.Set(name, values[name])
		if err == nil {
			err = s.checkLimit(name)
		}
		if err != nil {
			return Settings{}, fmt.Errorf("%s: %w", name, err)
		}
	}
	if !s.HasTo {
		s.To = knightlib.Square{X: 7, Y: 7}
		if s.Board.Finite() {
			s.To.X, s.To.Y = s.Board.Size()
		}
	}
	switch {
	case !s.Board.Open(s.From):
		return Settings{}, fmt.Errorf("from: there is a wall on %v", s.From)
	case tab == walks && !s.Board.Finite() && len(s.Board.Blocked()) > 0 && s.Turns > maxWalled:
		return Settings{}, fmt.Errorf("turns: with walls on the infinite board the playground takes at most %d", maxWalled)
	case tab == paths && !s.Board.Open(s.To):
		return Settings{}, fmt.Errorf("to: there is a wall on %v", s.To)
	}
	return s, nil
}

// split takes an address apart. It does not use url.ParseQuery, which refuses semicolons.
func split(address string) (tab string, values map[string]string, err error) {
	if len(address) > maxAddress {
		return "", nil, fmt.Errorf("it is too long: %s characters, where the most is %s", number.Commas(len(address)), number.Commas(maxAddress))
	}
	tab, query, _ := strings.Cut(strings.TrimPrefix(address, "#"), "?")
	if tab = cmp.Or(strings.ToLower(tab), paths); names[tab] == nil {
		return "", nil, fmt.Errorf("%.40q is not a tab: begin with #paths? or #walks?, then give the settings", tab)
	}
	values = map[string]string{}
	for pair := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' }) {
		name, escaped, _ := strings.Cut(pair, "=")
		value, err := url.PathUnescape(escaped)
		_, repeated := values[name]
		switch {
		case !slices.Contains(names[tab], name):
			return "", nil, fmt.Errorf("%.40q is not a setting of %s: there are %s", name, tab, strings.Join(names[tab], ", "))
		case err != nil:
			return "", nil, fmt.Errorf("%s: %w", name, err)
		case repeated && name == "block":
			value = values[name] + ";" + value
		case repeated:
			return "", nil, fmt.Errorf("%s is given twice", name)
		case len(value) > 60 && name != "block":
			return "", nil, fmt.Errorf("%s: %.20q… is too long", name, value)
		}
		values[name] = strings.TrimSpace(value)
	}
	return tab, values, nil
}

// checkLimit holds a setting to what the playground can draw.
func (s Settings) checkLimit(name string) error {
	switch name {
	case "board":
		if width, height := s.Board.Size(); max(width, height) > maxSide {
			return fmt.Errorf("the playground's largest is %d x %[1]d; the commands take larger ones", maxSide)
		}
	case "leaper":
		if longLeap(s.Piece) > maxLeap {
			return fmt.Errorf("the playground's longest leap is %d; the commands take longer ones", maxLeap)
		}
	case "from":
		return s.checkSquares(s.From)
	case "to":
		return s.checkSquares(s.To)
	case "block":
		return s.checkSquares(s.Board.Blocked()...)
	case "trials":
		if s.Method == knightlib.Walkers && s.Trials > maxWalkers && s.Trials <= maxSplit {
			return fmt.Errorf("the playground follows at most %s walkers; the split method takes up to 10^15", number.Commas(maxWalkers))
		}
		return between(s.Get(name), s.Trials, 1, maxSplit)
	case "turns":
		return between(s.Get(name), s.Turns, 0, maxTurns)
	}
	return nil
}

func (s Settings) checkSquares(squares ...knightlib.Square) error {
	width, height := s.Board.Size()
	for _, sq := range squares {
		switch {
		case !s.Board.Finite() && distanceOut(sq) > maxReach:
			return fmt.Errorf("%v is too far out: on the infinite board the playground's squares end at ±%d", sq, maxReach)
		case s.Board.Finite() && (min(sq.X, sq.Y) < 1 || sq.X > width || sq.Y > height):
			return fmt.Errorf("%v is off the %d x %d board, whose squares count from 1", sq, width, height)
		}
	}
	return nil
}

func distanceOut(s knightlib.Square) int { return max(s.X, -s.X, s.Y, -s.Y) }

func longLeap(p knightlib.Piece) int { return p.Moves()[0].Y }

func between(text string, n, least, most int) error {
	if n < least || n > most {
		return fmt.Errorf("%s is not from %s to %s", text, number.Commas(least), number.Commas(most))
	}
	return nil
}
