package exact

import "math/big"

// Solve returns the x for which Ax = b. Each row holds a row of A and then its
// entry of b. A must be positive definite, so that no pivot is zero.
//
// It is Bareiss's elimination, in which every division is exact. Rows with
// nothing to eliminate are not rescaled until they are needed, so a banded
// matrix costs little.
func Solve(rows [][]int) []*big.Rat {
	n := len(rows)
	a, scale := make([][]big.Int, n), make([]*big.Int, n)
	pivot := big.NewInt(1)
	for i, row := range rows {
		a[i], scale[i] = make([]big.Int, n+1), pivot
		for j, v := range row {
			a[i][j].SetInt64(int64(v))
		}
	}

	var left, right big.Int
	for k := range n {
		for j := k; j <= n; j++ {
			a[k][j].Quo(left.Mul(&a[k][j], pivot), scale[k])
		}
		pivot = &a[k][k]
		for i := k + 1; i < n; i++ {
			if a[i][k].Sign() == 0 {
				continue
			}
			for j := k + 1; j <= n; j++ {
				left.Sub(left.Mul(&a[i][j], pivot), right.Mul(&a[i][k], &a[k][j]))
				a[i][j].Quo(&left, scale[i])
			}
			scale[i] = pivot
		}
	}

	// The last pivot is the determinant, and each x times it is whole.
	whole, x := make([]big.Int, n), make([]*big.Rat, n)
	for i := n - 1; i >= 0; i-- {
		left.Mul(&a[i][n], pivot)
		for j := i + 1; j < n; j++ {
			left.Sub(&left, right.Mul(&a[i][j], &whole[j]))
		}
		x[i] = new(big.Rat).SetFrac(whole[i].Quo(&left, &a[i][i]), pivot)
	}
	return x
}
