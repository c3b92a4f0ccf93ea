// Package done tests when a live page counts an exercise as done.
package done
