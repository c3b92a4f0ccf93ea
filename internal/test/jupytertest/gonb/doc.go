// Package gonb runs the lessons on real GoNB.
package gonb
