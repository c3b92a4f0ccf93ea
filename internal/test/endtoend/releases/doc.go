// Package releases runs the lessons of earlier releases on today's library.
package releases
