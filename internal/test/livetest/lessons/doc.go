// Package lessons runs every cell of the built-in lessons in their live pages.
package lessons
