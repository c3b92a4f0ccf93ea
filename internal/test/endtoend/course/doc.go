// Package course tests that the built-in lessons are current, and that their site
// is complete and the same each time.
package course
