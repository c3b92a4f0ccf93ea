// Package leaks plants secrets in generated courses, and searches all that students get for them.
package leaks
