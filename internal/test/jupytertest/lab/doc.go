// Package lab tests the built-in kernel through the controls of JupyterLab, and
// how both end.
package lab
