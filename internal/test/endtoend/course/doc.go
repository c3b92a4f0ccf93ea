// Package course tests that the built-in lessons are current, and that their
// site is complete.
package course
