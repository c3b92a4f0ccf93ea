//go:build !amd64 || purego

package sim

import "example.com/knightbook/knightlib/internal/random"

// Without AVX2 the portable loop counts every trial.
type vectorTables struct{}

func newVectorTables(*Job, Point, int) *vectorTables { return nil }

func (*vectorTables) count(*[1 << 16]uint32, random.Source, int) int { return 0 }
