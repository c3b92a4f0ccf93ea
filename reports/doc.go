// Package reports turns notebooks that hold their outputs into a site of
// self-contained HTML pages: one for each notebook, and an index.
//
// It runs no cell and writes no page to disk. It reads the pictures that a
// notebook names, and the pinned browser libraries, which go into the user's
// cache when a page first needs them. The same input gives the same bytes.
//
// A notebook becomes a page in three stages:
//
//  1. Parsing (parse.go). Each piece of Markdown or HTML becomes a tree of its
//     own, so that no stray tag reaches the page around it. The files that it
//     names are embedded, and it is sanitised if that was asked for.
//  2. Reading (read.go). Each tree is set (set.go): formulas are typeset, code
//     is highlighted, figures and footnotes are numbered, and references become
//     links. The result is an article, which is plain values (article.go).
//  3. Layout (layout.go). Package templates writes each article as a page.
//
// To make pages from your own program:
//
//	nb, err := reports.Read("walk.ipynb")
//	site := reports.Site{Title: "Puzzles", Pages: []reports.Page{{Notebook: nb, Name: "walk"}}}
//	files, err := reports.New(reports.Options{FigureScript: plot.Script}).Render(ctx, site)
//
// Each file has its Name, HTML and Warnings. The last is the index.
//
// docs/writing.md gives the syntax that an author can use. The sections below say in full
// what a page makes of it.
//
// # The page
//
// A page has the title, a table of the two highest levels of headings, the cells, and links
// to the previous and next page. It follows the reader's light or dark theme, and has a button
// for the other. A table that is too wide scrolls, and keeps its first column in view. The
// page prints in black on white, with the folds that the reader opened and no trace of the
// others. It carries a compressed copy of its notebook, because a browser saves no
// neighbouring file for a page that was opened from disk.
//
// The title also stands in the index and in links to the page; where several notebooks have
// one title, their file names are added. The authors and the date stand above the title. In
// English prose a date such as 2026-03-04 is spelled out, and any other text stays as typed.
// The description stands under the title (in a lesson, only where the window has room), in
// the index and in link previews; without one, the last two show the start of the first
// paragraph. If the site has a URL, a link preview also has the page's first figure that is
// not folded away, from the file NAME.preview.png. Where nothing can be typeset, as in a
// browser's tab, a formula reads as plain text: $\alpha^2$ is α².
//
// # Prose
//
// An HTML tag that is left open ends with its cell. A link's definition holds in every cell.
// A link to an anchor that its page lacks gets a warning. A link to a notebook or .html page
// that is not in the site becomes plain text, with one warning a page. A raw cell is plain
// text, unless its format is HTML or Markdown. Speaker notes that are never closed reach to
// the end, with a warning. Quarto's syntax gets no warning inside code.
//
// A cell of prose that is tagged exercise gets a place for the reader's answer, which a [Page.Foot] can make
// into a box. Its model answer is folded below that, in the author's own details element if there is one.
//
// Footnotes are numbered through the page and listed at its end. Where several cells use one
// name, a mark takes the text in its own cell, else the next below, else the last above. A
// mark with no text, or a text with no mark, gets a warning.
//
// A missing picture, or a file that is no picture, becomes a note and a warning. A frame is
// embedded with its pictures, but not its own scripts and style sheets, which get a warning.
// A picture that is given a size keeps its shape, and an unknown attribute gets a warning.
// The text in its brackets is its caption, in Markdown, if it is a numbered figure, and
// otherwise its alt text.
//
// Markdown does not touch what is inside a formula, so $a*b*c$, \{, \\ and $|x|$ in a table
// all work. A formula may span lines, but not a blank line, and it ends within its list item,
// table cell, heading or HTML element. A dollar sign in code is text. The rule for dollar signs
// is the same in titles, outputs, show.Math and cells that run in the page. TeX that KaTeX
// refuses is shown as typed, with a warning. A page carries MathML for screen readers, and
// only the fonts that it uses.
//
// # Labels and captions
//
// A page leaves out the lines that give a cell's label and caption. Any other option leaves
// them in view and gets a warning, as does a caption that none of the cell's outputs takes. A
// fig-cap replaces the figure's own caption. A table's own caption, such as the count of rows
// left out, follows its tbl-cap. The caption of a Markdown table needs no label if a blank line
// stands above it.
//
// In a cell with several figures, the labels go to them in order. Further figures take the last
// label and a number: fig-wait, fig-wait-2. A reference that leads nowhere is shown in red,
// with a warning.
//
// # Stand-ins and resolved copies
//
// In Markdown, a page replaces the text of a span that has a data-ref, a data-go or a data-label.
// A stand-in whose label or value is missing keeps its typed text, and gets a warning.
//
// [Renderer.Resolve] (resolve.go) rewrites a notebook's Markdown for other viewers. It takes its
// places from the parser and its numbers from a reading of the page that typesets nothing.
//
//   - A reference or value becomes text, in a span with entities where Markdown could mistake it.
//     One that the page cannot resolve stays as typed, as does all that is in code.
//   - An equation's label becomes a \tag. A figure's or table's becomes "Figure 1." before its
//     caption. The braces of a heading or a labelled picture go, and with them any size.
//   - Each label leaves a data-label span, so a page made from the copy has the same numbers and anchors.
//   - If a reference to a figure or table was replaced, the notebook's metadata gets the
//     numbers of all that are labelled: "knightbook": {"numbers": {"fig-walk": 1}}.
//   - A fig-cap or tbl-cap with a reference is resolved in "captions" there, under its typed text.
//
// # Code
//
// Code cells are highlighted in the notebook's language, fenced code in the language that it
// names, and the body of a %%bash or %%writefile cell in its own. Lines that speak to the
// kernel, such as %%, %env and !ls, are grey. Each block has a copy button. A long line wraps
// under its own indentation; on a phone the block scrolls instead.
//
// # Outputs
//
// Streams and tracebacks look as they would in a terminal: 16, 256 and 24-bit colours, bold,
// underline and the like, carriage returns, backspaces, and the codes that move the cursor or
// erase. A colour that would be hard to read in the reader's theme is made darker or lighter.
// Markup in a stream is text. Long lines wrap, unless the output is set in columns. A long
// output scrolls in its box, and prints in full.
//
// Of a displayed value, the page takes the first of these forms that it has:
//
//  1. application/javascript or text/javascript is run, with element naming its place in the page.
//  2. text/html is shown with its scripts. Its formulas are typeset, except within the class
//     mathjax_ignore.
//  3. text/markdown is shown as a Markdown cell is, and text/latex as formulas.
//  4. image/svg+xml, image/png, image/jpeg, image/gif, image/webp or image/bmp is a picture, with
//     the width, height, alt and needs_background of the output's metadata.
//  5. application/json is indented and highlighted.
//  6. application/pdf becomes a link to download it.
//  7. text/plain is shown as a stream is.
//
// # Outputs made for another viewer
//
// What the page cannot show gets a visible note and a warning, and one output never spoils the rest.
//
//   - An output that draws with ECharts, as go-echarts' RenderSnippet and Render do, is drawn
//     offline by the page's own ECharts, no wider than the page, and on white in the dark theme.
//   - An output loses its scripts if it loads a library from the network or through RequireJS, or
//     calls one that an earlier output would have loaded, even for readers who are online. A note
//     gives the address. Then comes its picture, else its HTML without scripts, else its text. A
//     library is recognised by reading the script, so one whose address is computed can be missed.
//   - An output that has only a form for another program, such as a widget, becomes a note, and
//     its text if it has any.
//   - A script that fails while the page loads leaves a note with the error. The build cannot
//     warn of this.
//   - An output's style sheet applies to that output alone. Linked and imported sheets are left out.
//   - A transparent picture or an inline SVG stands on white in the dark theme.
//   - Text on a background colour is dark or light to suit that colour, in both themes.
//   - Dark text with no background is lightened in the dark theme until it can be read. So it is
//     in a Markdown cell's style attributes and <font> elements.
//
// Scripts and style sheets in a Markdown or raw cell are the author's own, and reach the whole page.
//
// # Sanitising
//
// Sanitising applies to Markdown cells, raw cells and every output. It keeps:
//
//   - text, lists, tables, formulas and code, with their colours, emphasis and alignment;
//   - links within the site, and to http:, https: and mailto: addresses;
//   - attachments, pictures in or below the notebook's folder, and SVG as a picture;
//   - Knightbook's figures, which are only data.
//
// It removes:
//
//   - scripts, event handlers and JavaScript outputs;
//   - all other links, such as javascript: ones;
//   - pictures from the web or from any other folder, also by way of a symbolic link;
//   - scripts, animation and foreign content in SVG;
//   - style sheets, and styles that place or size a box;
//   - frames, forms, sound and film.
package reports
