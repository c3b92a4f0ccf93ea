// Package gonb tests what a user of real GoNB meets first.
package gonb
