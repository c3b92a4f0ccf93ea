// Package install tests that a command installed from a clone publishes the same
// course, byte for byte, as one that was built elsewhere.
package install
