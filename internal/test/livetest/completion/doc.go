// Package completion tests the suggestions and the help of a page's editor.
package completion
