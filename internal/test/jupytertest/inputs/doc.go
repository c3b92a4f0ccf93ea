// Package inputs tests the controls of inputs under "knightbook lab", on both kernels.
package inputs
