// Package browsers tests a reader's work in Firefox and in WebKit.
package browsers
