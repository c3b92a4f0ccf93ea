package engine

import (
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
)

// An Answer is all that the page shows for one question. Only Figures is HTML.
type Answer struct {
	Facts   []Fact     `json:"facts"`
	Figures []string   `json:"figures"`
	Route   string     `json:"route"`
	Table   [][]string `json:"table"` // with its headings first; nil for paths
	Cell    string     `json:"cell"`
	Command string     `json:"command"`
}

// A Fact is one number of the answer, with a line of detail.
type Fact struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Detail string `json:"detail"`
}

// Answer works the question out. A simulation tells progress, which may be nil, how far it is.
func (s Settings) Answer(progress func(done, total int)) (Answer, error) {
	if s.tab == paths {
		return s.answerPaths()
	}
	return s.answerWalks(progress)
}

func (a *Answer) draw(figure interface{ HTML() (string, error) }) error {
	text, err := figure.HTML()
	if err == nil {
		a.Figures = append(a.Figures, text)
	}
	return err
}

func (s Settings) answerPaths() (Answer, error) {
	search := s.Search()
	route, err := search.Route(s.To)
	if err != nil {
		return Answer{}, err
	}
	routes, err := search.CountRoutes(s.To)
	if err != nil {
		return Answer{}, err
	}
	moves := len(route) - 1
	field, err := s.field(search, moves)
	if err != nil {
		return Answer{}, err
	}

	distance := Fact{"Fewest moves", strconv.Itoa(moves), fmt.Sprintf("from %v to %v", search.From, s.To)}
	if moves < 0 {
		distance.Value = "no way"
	}
	a := Answer{
		Facts:   []Fact{distance, {"Shortest routes", number.Group(routes.String(), ","), ""}},
		Route:   strings.Join(plot.Each(route, knightlib.Square.String), " "),
		Cell:    s.pathsCell(moves),
		Command: s.command(),
	}
	figure := plot.Frontiers(field).Route(route).Target(s.To).
		Caption("One shortest route, over the search that found it. Press Play to see the frontier grow from the start.")
	if 0 <= moves && moves < len(field.Rings()) {
		figure = figure.StartAt(moves)
	}
	if !s.Board.Finite() {
		reach := maxReach
		for _, sq := range route {
			reach = max(reach, distanceOut(sq))
		}
		figure = figure.Window(knightlib.Square{X: -reach, Y: -reach}, knightlib.Square{X: reach, Y: reach})
	}
	err = a.draw(figure)
	return a, err
}

func (s Settings) field(search knightlib.Search, moves int) (*knightlib.Field, error) {
	if !s.Board.Finite() {
		return search.Within(s.depth(moves))
	}
	return search.Field()
}

// depth is how many moves of a search on the infinite board are drawn.
func (s Settings) depth(moves int) int {
	leap := longLeap(s.Piece)
	if moves < 0 {
		moves = 2 * maxReach / leap
	}
	return min(moves, 10*maxReach/leap)
}

func (s Settings) answerWalks(progress func(done, total int)) (Answer, error) {
	w := s.Walk
	w.Progress = progress
	counts, err := w.Run(context.Background())
	if err != nil {
		return Answer{}, err
	}
	chances, err := s.homeChances()
	if err != nil {
		return Answer{}, err
	}

	turns := plot.Range(0, w.Turns)
	home := plot.Each(turns, counts.Home)
	last := home[w.Turns]
	share, detail, _ := strings.Cut(last.String(), " ")
	a := Answer{
		Facts: []Fact{
			{fmt.Sprintf("Home after turn %d, simulated", w.Turns), share, detail},
			{"Exact chance", percent(chances[w.Turns]), chances[w.Turns].RatString()},
		},
		Table:   [][]string{{"Turn", "Walks at home", "Simulated", "Exact"}},
		Cell:    s.walksCell("plot.Spread(counts)"),
		Command: s.command(),
	}
	if w.Edge == knightlib.Fall {
		share, detail, _ := strings.Cut(counts.Survivors(w.Turns).String(), " ")
		a.Facts = append(a.Facts, Fact{"Still on the board", share, detail})
	}
	for turn, e := range home {
		simulated := big.NewRat(int64(e.Hits), int64(e.Trials))
		a.Table = append(a.Table, []string{strconv.Itoa(turn), number.Commas(e.Hits), percent(simulated), percent(chances[turn])})
	}
	first := min(1, w.Turns) // turn 0 is always 100%, which would flatten the rest
	line := plot.Line("simulated", turns[first:], home[first:]).And(plot.Points("exact", turns[first:], chances[first:]))
	err = a.draw(plot.Spread(counts).Caption("Where the walks stand after each turn. Drag the slider, or press Play."))
	if err != nil { // long leaps can reach more squares than one figure holds
		a.Cell = s.walksCell("plot.Spread(counts).At(walk.Turns)")
		err = a.draw(plot.Spread(counts).At(w.Turns).Caption("Where the walks stand after the last turn. All the turns would be too much to draw."))
	}
	if err == nil {
		err = a.draw(line.Axes("turn", "share at home").Percent().Caption("The share of walks at home, with its 95% interval, against the exact chance."))
	}
	return a, err
}

// homeChances returns the exact chance of being home after each turn.
func (s Settings) homeChances() ([]*big.Rat, error) {
	w := s.Walk
	if s.Board.Finite() || len(w.Board.Blocked()) > 0 {
		exact, err := w.Exact()
		if err != nil {
			return nil, err
		}
		return plot.Each(plot.Range(0, w.Turns), exact.Home), nil
	}
	chances := make([]*big.Rat, w.Turns+1) // the open plane has a formula, which needs no grid
	for turn := range chances {
		var err error
		w.Turns = turn
		if chances[turn], err = w.Chance(w.From); err != nil {
			return nil, err
		}
	}
	return chances, nil
}

func percent(share *big.Rat) string {
	f, _ := share.Float64()
	text := strconv.FormatFloat(100*f, 'g', 7, 64)
	if rounded, _ := strconv.ParseFloat(text, 64); rounded > 1e-12 { // without an exponent, as estimates are written
		text = strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return text + "%"
}
