// Package sheets tests the live pages of small notebooks: publishing them, editing
// cells, moving inputs, and what addresses, new editions and strict hosts do to them.
package sheets
