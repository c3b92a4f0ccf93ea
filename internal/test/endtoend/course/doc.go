// Package course tests that the built-in lessons are current, that their site
// is complete, and that their solutions get full marks.
package course
