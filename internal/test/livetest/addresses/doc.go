// Package addresses tests a reader's work on pages of one name at several addresses of a host.
package addresses
