// Package livetest publishes sites with the command, and uses them in Chromium as
// a reader does. The tests are in the packages below it, one for each job.
package livetest
