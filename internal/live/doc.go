// Package live makes a page's cells run in the reader's browser.
//
// A cell with inputs is compiled when the site is built, and its program goes
// into the page: see [Prepare]. For editing, Go's own compiler and linker lie
// beside the pages: see [Kit]. docs/publishing.md describes both for their users.
//
//	gowasm      builds programs for the browser, and runs them in a worker
//	cellwasm    turns edited cells into programs, and completes names, in the browser
//	browser     the page's script, the editor, and Markdown
//
// # How it works
//
// A page on disk cannot fetch its neighbours, so each file beside it is a script that holds gzipped
// WebAssembly as text. Go cannot be interrupted while it computes, so Stop ends the worker. The compiler
// starts to load when an editor opens, and builds the cell whenever the reader stops typing, so Run often
// finds its program ready. The editor is CodeMirror 6, and Marked reads Markdown outputs. The compiler and
// linker are kept in the folder "live" of Knightbook's cache, which is held under 300 MB.
//
// Suggestions and help come from package assist, in a second cellwasm that stays alive in a worker of its own.
// It starts when an editor gets the focus, and reads the outlines of the packages that the page offers.
//
// Package exercise is built for the page with a wrapper that sends each verdict apart from the cell's
// output. That also serves the copy of the package in an older course folder.
//
// # Inputs and editing
//
// Each cell's inputs are its own, and the last change wins. An output turns grey while it is out of date,
// and a figure's own slider keeps its place. An address can hold only numbers, and each is brought within
// its input's range. Whether a cell can run in a browser is read from the notebook's own code, so if an
// imported package reads a file that the page lacks, the reader sees that package's error.
//
// A page holds its [Files], and unpacks them when a cell is first about to run. Each run starts from them as
// they were published. Their digest ends that of every cell, so no stored result outlives a change of them.
//
// In an exercise the editor opens at the answer, with any // YOUR CODE HERE selected. A cell that does not
// compile keeps the declarations that it had. A package of the author's that only solutions use stays out
// of a student edition, unless a published cell imports it.
//
// # When an exercise is done
//
// If the published cell declares the answer above %%, its check is all that stands below %%. The reader's
// own statements above the check run first, in a block of their own, so they cannot shadow a name or reach
// the check's variables. If the cell declares nothing, or has its solution below %%, its check is the
// statements that use package exercise, or else the last statement, and they run after the reader's.
//
// If the reader changes the check, adds to it or removes it, Run runs the published one as well, and says
// if it fails. The reader may move or copy a check, unchanged, to other cells. The exercise is then judged
// in the cells that have its check, each with the declarations above it, and one that passes is enough.
//
// Exercises with only hidden checks are counted apart. The index follows a change of the code once the page
// has been opened.
//
// # Questions
//
// To the page, a question is a cell whose text is the answer: it is published empty and never runs. So it
// is stored, matched and downloaded as code is. See [Questions]. A page without an editor carries any edits
// of its code along unseen, in storage and in downloads. The site's copy and a download both note the text around
// each answer, so a file still loads exactly after the author has reworded a question.
//
// # Which work a page opens
//
// Tabs of one page stay in step. A page opens the work that was done at its address, and changes no other.
// Where there is none yet, it starts from a copy of the latest work on the same notebook.
//
// A page of the same file name is the same notebook if its site had the same id. Where neither site has an
// id, more than half of the shorter notebook's code cells must have the same code in both, comments and
// layout aside. A loaded file is judged by its code in the same way, and one that is not the same notebook is
// loaded only if the reader insists. The end of the page offers to copy any other work on a notebook of that
// name that fits a cell, and work on the same code under another name, as after the author renames the file.
//
// When a site moves, the work at its last two addresses is kept. An older copy is deleted once all its edits
// have been copied onward to cells with the same published code.
//
// # How an edit finds its cell
//
// In a new edition, and from a loaded file, an edit goes to a cell by the first of these that fits:
//
//  1. The cell's id, which .ipynb files have.
//  2. Its code, without comments and layout.
//  3. The names that it declares above %%.
//
// An answer finds a question in the same way: by its id, its text, or more than half of its words.
//
// These are the published cell's, which a download records. If the author has changed that cell, the reader
// keeps their version, and is told until they have seen the new one with Reset. An edit that finds no cell,
// even one that was reset, becomes a cell of the reader's own, where it stood. The author's cells keep the
// page's order, even if a file has moved them.
//
// Loading runs nothing, and shows the file's tables and figures as text until their cells run, since its HTML
// could come from anyone. Prose that the reader wrote in Jupyter, outside a question, stays in the file alone, and the page says so.
//
// Work that release 0.2.0 stored opens by the same rules, as that of a site without an id. That release's
// downloads do not record what the reader changed, and nor does the site's plain copy of a notebook. There a
// cell that differs from the page's counts as an edit, and the page says that it may be an older text of the
// author's. It never replaces an edit in the page, but waits behind "Previous edit". Only a 0.2.0 download of a
// Markdown notebook proves, by its ids, which cells are untouched.
//
// # On a strict host
//
// If the host blocks workers or WebAssembly, the page says so at its top and at any cell that is run, and the
// saved outputs stay. Browsers do not tell a page of a blocked download, so after each download the page offers
// the notebook as text to copy. In a frame, edits count as not downloaded until the reader presses "I have the
// file". If the browser cannot store edits, the page says so, and asks before it closes.
package live
