// Package notebook reads and writes Jupyter notebooks: .ipynb files, and
// Jupytext's Markdown format, whose outputs lie in an .ipynb beside it.
//
// It reads formats 3 and 4 and writes format 4, laid out as Jupyter lays it
// out, so that a saved notebook differs only where its content does. Fields,
// cells and outputs that it does not know are kept. Wherever a value is decoded
// JSON, its numbers are of type [encoding/json.Number], which keeps their digits.
//
// Both formats are read in UTF-8 or UTF-16, with or without a byte order mark, and with any
// line ends. A broken file is refused with its line and the cause. In Markdown the faults are a
// fence, region or front matter that is never closed; broken YAML; options that cannot be read;
// merge conflict marks; and a solution tag on a line that opens no cell. What stands under
// jupyter in the front matter is the notebook's metadata, and unknown keys are kept.
//
// The values of a cell's {go} expressions lie in its metadata under user_expressions, and in the
// .ipynb of a Markdown notebook under execution.user_expressions.
//
// # Pairs
//
// A Markdown notebook and its .ipynb are a pair. A cell gets its saved outputs only while its
// code is unchanged, and prose gets its computed values only while all the code above it is.
//
// An edit is any change to the .md, and any change to the text, tags or metadata of the .ipynb.
// What Jupyter writes by itself is no edit: outputs, the kernel's description, default options
// and empty cells. Two checksums in the .ipynb tell which file was edited. An .ipynb that another
// program wrote has none, so there a difference in its cells counts as an edit.
//
// Converting keeps the outputs of unchanged cells in an .ipynb that is already there, and their
// layout in a .md. A pasted picture's file is named from the notebook's file and the picture's
// content, as in dice-1a2b3c4d.png, so saving again makes no second copy. No picture's file is
// replaced or removed.
//
// # Where Jupytext differs
//
// In a Jupyter that the user starts, Jupytext reads Markdown notebooks. Version 1.19 opens the
// pairs that "check --update" has saved, and differs from this package in four ways.
//
//   - It makes a cell of a fence in sh, bash, python, html and some other languages, which we
//     only show. Both show a fence that has .noeval.
//   - It saves a cell that begins with %%bash, %%sh or %%script as a fence of that language, where
//     we save a go fence. Both keep a cell that is written as !command.
//   - It only shows a ~~~go fence, which we run. Both run a fence of backticks.
//   - It loses a pasted picture unless the notebook is paired. Both keep a link to a file.
//
// Whoever saved the file, only its go fences run here. A cell that Jupytext has made of a shown
// fence in the .ipynb counts as no edit, and converting leaves the fence shown.
package notebook
