// Package gonblessons runs every notebook of the course on real GoNB.
package gonblessons
