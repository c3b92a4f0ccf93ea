// Package publishing tests when a site is live, and what its pages can import.
package publishing
