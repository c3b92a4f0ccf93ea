// Package editing tests editing and running cells in a live page.
package editing
