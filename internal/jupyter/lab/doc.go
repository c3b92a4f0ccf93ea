// Package lab starts JupyterLab on a folder of Go notebooks, and registers the
// built-in kernel with Jupyter.
//
// All that a session needs is written to a folder of its own, which Jupyter is
// told to search first. The user's settings are read as usual and never changed.
//
// That folder lies in Knightbook's cache, and holds the kernel, the options, two small extensions
// and the list of open tabs. Token authentication stays on. Run as root, as in a container, it lets
// Jupyter run as root. The first visit to a folder opens its first notebook other than the
// starter, and later visits open the tabs that were left open.
//
// The chart library is fetched before JupyterLab starts. If that fails there is a warning, and charts
// load the library from a public server. The playground is compiled while JupyterLab starts.
//
// Either kernel is package kernel, with or without GoNB behind it. GoNB's PATH gains goimports and
// gopls, at pinned versions, if it lacks them. The browser's extension, in the folder browser, takes the
// controls of inputs from package live. It draws boards also in a notebook that is not trusted, from
// their data alone: the markup around them stays as JupyterLab has sanitised it.
//
// Package notebook reads and writes Markdown notebooks, through a server extension. A pair that
// Jupytext keeps is one notebook: either file opens with the text and the outputs, and saving writes
// both. Save As refuses a new .ipynb whose .md is already there. An .ipynb that is paired with a .md
// in another folder is left to Jupytext.
//
// [ClassifyMarkdown] decides which Markdown files open as notebooks. The server extension marks their
// contents models, and asks again only about files that have changed.
//
// The browser compares the hash of each open Markdown notebook with the file's, every second and
// before each save, and reloads a notebook that has no unsaved edit. Of a pair it follows the .md.
// Autosave writes only if there is an edit, or if a pair is in step with its file and has outputs to keep.
package lab
