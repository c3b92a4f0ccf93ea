// Package files tests that a page's cells find the notebook's listed files.
package files
