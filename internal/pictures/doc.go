// Package pictures draws pictures of figures without a browser, and puts them in
// outputs, for wherever scripts do not run.
//
// It runs the live figure's own drawing code in goja, which gives SVG. Package
// raster paints that. Pictures are remembered on disk by the figure's hash, so
// that an unchanged figure costs one small read.
//
// The drawing code runs on stand-ins for the page's elements (knightlib/plot/browser/still*.js),
// with ECharts in its server-side mode, and the text is painted in the Go fonts. A figure gives the
// same bytes on every build on one kind of processor.
//
// Pictures stay in the folder "pictures" of Knightbook's cache, under a hash of the figure's data and
// the drawing code, until they have been unused for 60 days or the folder has 200 MB.
//
// ECharts takes about a second to load. That happens while the cells build
// if a cell that shows a figure is new, and else only when a chart has to be drawn; boards and heat
// maps do not use it. A board takes about 30 µs a square.
//
// An output holds its picture twice. Viewers that show HTML find it in text/html, and those that do
// not, such as pandoc for Word, take image/png. The lessons' pictures are 8 to 45 KB each, and take
// 2.7 times that in a notebook. Where the figures' script runs, the live figure takes the picture's
// place, and elsewhere a line under the picture says how to get the live one. The alternative text
// gives the kind of figure, its titles, axes, key and notes, and the step that is shown.
//
// A go-echarts chart that is shown with RenderSnippet also gets a picture, in Knightbook's colours,
// unless its options hold JavaScript or it uses the SVG renderer.
//
// After a change to knightlib/plot/browser, run "go generate ./knightlib/plot ./internal/pictures".
// After a change to how raster paints, raise its Version.
package pictures
