// Package coursefolder tests the folder that "knightbook new" writes, and how
// "knightbook lab" finds it.
package coursefolder
