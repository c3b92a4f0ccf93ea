// Package playground builds playground.html: one offline page in which the
// reader runs knightlib itself, compiled to WebAssembly.
//
// Package engine answers the reader's questions, wasm is the program around it,
// and browser holds the page. docs/library.md describes its addresses.
//
// The engine is compiled from the same source that the lessons' cells use, and runs in the same worker as
// the cells of live pages. The page's JavaScript only moves text between the form, the worker and
// <knight-figure>, and a new setting cancels the old run. The same source and Go version give the same
// bytes. The page needs WebAssembly, workers and DecompressionStream, and is tested in Chromium.
//
// A click or a tap on a square uses the chosen tool, and the knight and the target can be dragged. With the
// keyboard, Tab reaches the board, the arrow keys move and Space chooses; squares can also be typed. On a
// phone a swipe over the board scrolls the page, unless the tool is walls. Another board keeps the walls that
// fit, and the browser's Back undoes any change. On the infinite board the picture widens to hold a route
// that passes beyond the squares that can be chosen.
//
// Settings that follow a ? alone are moved behind the #. An unknown setting, a bad value or one past a limit
// gets a message that names it, above the default settings.
package playground
