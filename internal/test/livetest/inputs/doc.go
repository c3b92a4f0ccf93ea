// Package inputs tests the sliders and other inputs of a published page.
package inputs
