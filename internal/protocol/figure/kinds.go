package figure

// A PanelKind says what draws a panel.
type PanelKind string

// The kinds of panel.
const (
	Diagram PanelKind = "diagram"
	Chart   PanelKind = "chart"
	ECharts PanelKind = "echarts"
	List    PanelKind = "list"
)

// A LayerKind says what a layer is.
type LayerKind string

// The layers of any panel.
const (
	Title LayerKind = "title"
	Note  LayerKind = "note"
)

// The layers of a diagram. Each frame begins with a Board.
const (
	Board  LayerKind = "board"
	Heat   LayerKind = "heat"
	Ring   LayerKind = "ring" // the distance that a search has reached
	Mark   LayerKind = "mark"
	Labels LayerKind = "labels"
	Graph  LayerKind = "graph"
	Arrows LayerKind = "arrows"
	Route  LayerKind = "route"
	Trail  LayerKind = "trail"
	Knight LayerKind = "knight" // or the layer's Piece
	Target LayerKind = "target"
	Home   LayerKind = "home"
)

// The layers of a chart.
const (
	Line      LayerKind = "line"
	Curve     LayerKind = "curve"
	Points    LayerKind = "points"
	Bars      LayerKind = "bars"
	Band      LayerKind = "band"
	HLine     LayerKind = "hline"
	VLine     LayerKind = "vline"
	Intervals LayerKind = "intervals" // that cover the true value
	Misses    LayerKind = "misses"    // intervals that do not
	Histogram LayerKind = "histogram"
	Stairs    LayerKind = "stairs"
	Paths     LayerKind = "paths"
)

// The layers of a list and of a go-echarts chart.
const (
	Items  LayerKind = "items"
	Option LayerKind = "option"
)

var layerKinds = []LayerKind{
	Title, Note,
	Board, Heat, Ring, Mark, Labels, Graph, Arrows, Route, Trail, Knight, Target, Home,
	Line, Curve, Points, Bars, Band, HLine, VLine, Intervals, Misses, Histogram, Stairs, Paths,
	Items, Option,
}

// A Scale maps a heat map's values to colours. The zero value is linear.
type Scale string

// The scales.
const (
	Log       Scale = "log"
	Diverging Scale = "diverging"
	Rings     Scale = "rings"
)

// A Piece is a shape that stands on a square.
type Piece string

// The pieces.
const (
	KnightPiece  Piece = "knight"
	KingPiece    Piece = "king"
	QueenPiece   Piece = "queen"
	RookPiece    Piece = "rook"
	BishopPiece  Piece = "bishop"
	CounterPiece Piece = "counter"
)

// Pieces lists every piece.
var Pieces = []Piece{KnightPiece, KingPiece, QueenPiece, RookPiece, BishopPiece, CounterPiece}
