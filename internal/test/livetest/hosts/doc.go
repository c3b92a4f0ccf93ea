// Package hosts tests a live page on hosts that restrict what a page may do.
package hosts
