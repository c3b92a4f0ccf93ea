// Package kernel is a Jupyter kernel for Go cells: version 5.3 of the Jupyter
// messaging protocol, over package run or over GoNB.
//
// Requests on the shell channel are answered one by one. Those on the control
// channel, and the heartbeat, are answered at once, also while a cell runs.
//
// Cells run on one of two engines. The built-in one has no widgets and no input boxes.
// The other starts GoNB and relays the messages; see [Options.GoNB]. With either, long text
// is folded, an error or an interrupt drops the queue, and figures get still pictures.
//
// A control of "knightbook lab" runs a cell by a request whose metadata has the key
// knightbookInputs, with an object from labels to numbers. The values hold for that run alone.
// Unless the kernel has run a cell of that id or text before, it answers with the error NotRun.
//
// The kernel drops messages that are malformed or wrongly signed, and exits when Jupyter does. Its
// cells build against the checkout or course folder that holds the notebook, or else against the
// library in the program.
//
// It sends the figures' script as a hidden output before the first figure, except under "knightbook
// lab", whose page has the script. A figure's still picture is drawn after the cell has ended, so
// Shift-Enter does not wait for it.
package kernel
