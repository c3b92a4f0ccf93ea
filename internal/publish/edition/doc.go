// Package edition changes the text of a notebook for those who will get it. It sets
// parameters, takes secrets out for students, and leaves out what is tagged as removed.
// It reads and writes no file.
package edition
