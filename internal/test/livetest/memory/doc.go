// Package memory tests that a live page stays small enough after many runs.
package memory
