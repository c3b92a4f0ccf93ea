// Package releases gives today's command the lessons, course folders and sites of
// earlier releases.
package releases
