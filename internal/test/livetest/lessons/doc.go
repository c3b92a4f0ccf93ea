// Package lessons runs every cell of the built-in lessons in the page. Chromium
// needs about a minute for each, so the packages below this one share them out.
package lessons
