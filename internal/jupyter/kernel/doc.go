// Package kernel is a Jupyter kernel for Go cells: version 5.3 of the Jupyter
// messaging protocol, as a thin layer over package run.
//
// Requests on the shell channel are answered one by one. Those on the control
// channel, and the heartbeat, are answered at once, also while a cell runs.
// Widgets and input boxes are not supported.
//
// The kernel drops messages that are malformed or wrongly signed, and exits when Jupyter does. Its
// cells build against the checkout or course folder that holds the notebook, or else against the
// library in the program.
//
// It sends the figures' script as a hidden output before the first figure, except under "knightbook
// lab", whose page has the script. A figure's still picture is drawn after the cell has ended, so
// Shift-Enter does not wait for it.
package kernel
