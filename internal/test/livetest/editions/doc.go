// Package editions tests that a reader's work follows its notebook through new
// editions and new addresses, and stays apart from other sites'.
package editions
