// Package nbclient tests the installed built-in kernel with nbclient, on every
// lesson.
package nbclient
