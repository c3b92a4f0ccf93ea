// Package withhold takes out of a notebook's text what its readers must not get: the solutions
// and hidden checks for students, and for everyone what is tagged as removed.
// It reads and writes no file.
package withhold
