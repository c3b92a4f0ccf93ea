// Package agreement tests that Run All, mark and the page's Done give generated hand-ins the same verdicts.
package agreement
