// Package figure defines the form in which a figure is saved in a notebook: a
// <knight-figure> element that holds a [Document] as JSON. Package plot writes
// it, and the browser code and the tools read it.
//
// The types in knightlib/plot/browser/schema.d.ts and the colours in
// palette.js are generated from this package.
package figure

import (
	"encoding/json"
)

//go:generate go test -run TestBrowserFilesAreCurrent -update .

const (
	// Version is the format that figures are saved in. Notebooks keep their figures,
	// so every earlier format stays readable. A change that an older script would
	// misread needs a new number.
	Version = 3

	// MaxValues is the most squares and points that one figure holds.
	MaxValues = 3_000_000
	// MaxSide is the most squares along one side of a diagram.
	MaxSide = 2_000
	// MaxCoordinate is what the browser's numbers hold, with room for a margin.
	MaxCoordinate = 1 << 52
)

// A Document is a figure's data: panels side by side, perhaps under a slider.
type Document struct {
	Version     int     `json:"version"`
	Description string  `json:"description"`
	Slider      *Slider `json:"slider,omitempty"`
	Columns     int     `json:"columns,omitempty"` // The most panels in a row.
	Shared      bool    `json:"shared,omitempty"`  // The panels share their axes, and the entries that all their keys have.
	Panels      []Panel `json:"panels"`
}

// A Slider chooses the frame that each panel shows.
type Slider struct {
	Name   string   `json:"name"`
	Steps  []int    `json:"steps"`
	Labels []string `json:"labels,omitempty"` // Shown in place of the steps.
	Start  int      `json:"start"`            // Index of the step that is shown first.
}

// A Panel is one picture of a figure, with all its frames.
type Panel struct {
	Style
	Layers []Layer `json:"layers"` // Each distinct layer, once.
	Frames [][]int `json:"frames"` // For each step, indices into layers, from the bottom up. A single frame serves every step.
}

// A Style is what all frames of a panel share.
type Style struct {
	Kind    PanelKind `json:"kind"`
	Percent bool      `json:"percent,omitempty"`
	Digits  int       `json:"digits,omitempty"` // Significant digits to show, if the usual few would not tell the values apart.

	Window  *Window     `json:"window,omitempty"` // Every diagram has one.
	Letters bool        `json:"letters,omitempty"`
	Scale   Scale       `json:"scale,omitempty"`
	Limits  *[2]float64 `json:"limits,omitempty"` // The ends of the colour scale or of the y axis.
	Legend  string      `json:"legend,omitempty"`
	Masked  string      `json:"masked,omitempty"` // Why squares are masked.

	XName   string      `json:"xName,omitempty"`
	YName   string      `json:"yName,omitempty"`
	XLimits *[2]float64 `json:"xLimits,omitempty"`
	LogX    bool        `json:"logX,omitempty"`
	LogY    bool        `json:"logY,omitempty"`

	Option json.RawMessage `json:"option,omitempty"` // Only in figures of earlier releases, in place of an option layer.
}

// A Window is the part of a board that is drawn, edges included.
type Window struct {
	Left   int `json:"left"`
	Bottom int `json:"bottom"`
	Right  int `json:"right"`
	Top    int `json:"top"`
}

// A Layer is one thing that is drawn. Its kind says which fields it uses.
type Layer struct {
	Kind   LayerKind `json:"kind"`
	Name   string    `json:"name,omitempty"`
	Colour string    `json:"colour,omitempty"` // One of the palette's names, or #rrggbb.

	Size    *[2]int  `json:"size,omitempty"`    // Width and height of a finite board.
	Squares Squares  `json:"squares,omitempty"` // Runs of four numbers: x, y, dy, n stand for n squares (x,y), (x,y+dy), ...
	Masked  Squares  `json:"masked,omitempty"`
	Piece   Piece    `json:"piece,omitempty"` // What is drawn in place of the knight.
	Texts   []string `json:"texts,omitempty"` // Labels of squares, categories along x, or the items of a list.
	Values  Numbers  `json:"values,omitempty"`
	Total   int      `json:"total,omitempty"` // A heat map's values, or the hits of a histogram or of stairs, are counts out of this many.

	X       []float64 `json:"x,omitempty"`
	Low     Numbers   `json:"low,omitempty"`
	High    Numbers   `json:"high,omitempty"`
	Hits    []int     `json:"hits,omitempty"`
	Trials  []int     `json:"trials,omitempty"`
	Dashed  bool      `json:"dashed,omitempty"`
	Width   float64   `json:"width,omitempty"`   // Of a histogram's bins, whose middles are x.
	Whole   bool      `json:"whole,omitempty"`   // The bins hold whole numbers.
	Lengths []int     `json:"lengths,omitempty"` // How many of the values each path takes.

	Edges [][2]float64 `json:"edges,omitempty"` // Of each bin, in place of width if they differ. Those of whole numbers lie halfway between two.

	Option json.RawMessage `json:"option,omitempty"` // The options of a go-echarts chart in this frame.
}

// Len is how many of [MaxValues] the layer takes.
func (l Layer) Len() int {
	return 1 + max(len(l.Squares)+len(l.Masked), len(l.Values), len(l.Low), len(l.Texts))
}
