// Package storedwork tests that a live page keeps a reader's work: in the
// browser's storage, across editions, and as a file to hand in.
package storedwork
