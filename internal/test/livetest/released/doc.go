// Package released tests that what each release stored for a reader still opens.
// The samples in testdata were made by those releases, and must never be updated.
package released
