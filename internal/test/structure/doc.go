// Package structure tests the module as a whole: that its exported API keeps
// every release's, that its imports point one way, and that the links in its
// manual resolve.
package structure
