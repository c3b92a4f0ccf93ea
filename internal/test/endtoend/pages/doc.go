// Package pages tests the links, figures and accessibility of the course's pages
// in Chromium.
package pages
