// Package plot turns values into figures, for show.Figure to put in a cell.
//
// A [Diagram] is a picture of squares. [Board] draws a chessboard and [Heat] a
// heat map, and their methods add one layer each:
//
//	show.Figure(plot.Board(board).Route(route).Caption("One shortest route."))
//
// [Frontiers], [Spread], [Difference], [Compare] and [HeatByTurn] make diagrams
// straight from the results of knightlib and markov.
//
// A [Chart] has two axes. [Line], [Points], [Bars], [Stairs], [Band], [Curve],
// [HLine] and [VLine] make one series each, and [Chart.And] lays them over each other:
//
//	turns := plot.Range(1, 20)
//	home := plot.Line("simulated", turns, plot.Each(turns, counts.Home))
//	show.Figure(home.And(plot.Points("exact", turns, plot.Each(turns, exact.Home))).Percent())
//
// [Histogram], [Waits], [ECDF] and [Paths] draw samples, and [Chart.Law] adds the exact law.
// [ECharts] makes a figure of a chart from go-echarts.
//
// [Animate] and [Sweep] put any figures under a slider. [Beside] and [Grid] put
// them side by side.
//
// Figures are values: a method returns a new figure and leaves the old one as
// it was. A mistake in building one is kept until HTML, or show.Figure, reports it.
//
// A figure's HTML is a <knight-figure> element that holds its data as JSON. In a
// live notebook the output of [Setup] defines that element; a page includes [Script].
//
// # The bins of a histogram
//
// Whole numbers get a bar each if they span at most 120, or at most 1,000 with 20 samples
// a bar. Other samples get a round width near the narrower of Sturges's rule and that of
// Freedman and Diaconis. Where whole numbers share a bar, its height and the law's are
// both the mean chance of one number. A sample that is NaN or infinite is an error.
//
// Under [Chart.LogX], the same rules choose bins that are equally wide on that axis, unless
// whole numbers get a bar each, [Chart.Bins] sets a width, or the samples lie within a
// factor of two. A bar's height is still its share divided by its width, so a law fits.
// Add [Chart.LogY] to compare the bars of a long tail.
//
// # Trails and heat maps
//
// A trail's squares show the number of each visit, or the first and last of more than
// three visits. Dots take the place of numbers if there are more than three trails, or
// if a trail has over 40 moves.
//
// On the infinite board, a heat map of percentages is cropped to the squares above 1/400
// of a frame's peak, as fainter ones cannot be seen. [Diagram.Log] and [Diagram.Window] show
// the rest, and the CSV always has it. [Diagram.Limits] on a logarithmic scale must start
// above 0. The [Spread] of a Final walk has no slider.
//
// # Panels
//
// A method on the result of [Beside] or [Grid] applies to every frame, and to every panel of
// its own kind. Grids do not nest: within Beside or another Grid, a grid is taken apart
// into its panels.
//
// # Charts from go-echarts
//
// A heat map gets a colour bar that fits its data, unless you set one. A chart with lines
// shows its values wherever the pointer is along the axis, unless you set the tooltip's
// Trigger, or a Formatter for several series. The CSV's columns take the names of the axes,
// of a radar's indicators or of a dataset's header. Links, remote images and the toolbox's
// data view and save button are dropped, and tooltips are plain text.
//
// # Precision
//
// Floats are rounded, because their last bits differ between processors and saved outputs
// must not. They get more digits, up to 15, where those are needed to show the range of values.
//
//	In                    Significant digits                    Kept of the range
//	a chart and its CSV   8 (6 in a tooltip)                    5 digits
//	a heat map            5                                     3 digits
//	show.Table            6, and two decimals from 100,000 up   2 digits, by column
//
// Typed or measured values such as 1700000000.1 also get the digits that keep them apart.
// Up to 2^53, a whole part is never rounded to zeros. Values within one part in 10^13 count
// as equal. A go-echarts chart's data is kept as it is given.
//
// # What a reader can do
//
// Pointing at or touching a square, or any place along a chart, shows its values. So do the
// arrow keys, after Tab has reached a picture. On a phone the tooltip follows a finger that
// drags sideways, or rests a moment and then drags; a swipe up or down scrolls.
//
// The slider takes the mouse, touch, the arrow keys, Home and End. Nothing plays until Play
// is pressed. Play begins at the first step, or where the reader has left the slider, and
// with reduced motion it takes one step a second. Figures print in light colours, at the
// slider's current step. In the CSV, text that a spreadsheet would run as a formula gets a
// leading apostrophe.
//
// # In a page of your own
//
// Include [Script] once, in a script element, with the text of echarts.min.js as its argument.
// Then add each figure's HTML, which holds its caption, its fallback text and its data. The
// element never turns that JSON into markup or code, and has no ids.
//
// Package internal/protocol/figure defines the JSON and the palette, and go generate there
// writes schema.d.ts and palette.js. A figure is saved in the newest format, and every
// earlier format stays readable.
//
// ECharts draws the charts. Boards and heat maps are SVG of our own, because ECharts has no
// chessboard and draws a shape for each square, where a slider over thousands of squares
// needs only one path for each colour.
package plot
