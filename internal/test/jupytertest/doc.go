// Package jupytertest runs the command with real Jupyter, and works JupyterLab in
// Chromium as a user does. The tests are in the packages below it, one for each
// job.
package jupytertest
