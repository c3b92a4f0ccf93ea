// Package live makes a page's cells run in the reader's browser.
//
// A cell with inputs is compiled when the site is built, and its program goes
// into the page: see [Prepare]. For editing, Go's own compiler and linker lie
// beside the pages: see [Kit]. docs/live.md describes both for their users.
//
//	gowasm      builds programs for the browser, and runs them in a worker
//	cellwasm    turns edited cells into programs, in the browser
//	browser     the page's script, the editor, and Markdown
//	playground  the library in a page of its own
package live
