// Package coursefolder tests the folder that "knightbook new" writes, how
// "knightbook lab" finds it, and that the folders of earlier releases still work.
package coursefolder
