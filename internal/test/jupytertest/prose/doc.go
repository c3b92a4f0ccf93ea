// Package prose reads the lessons, and the copies of an author's notebook, as a
// JupyterLab without Knightbook's extensions shows them.
package prose
