//go:build !amd64 || purego

package sim

import "example.com/knightbook/knightlib/internal/random"

// Without AVX2 the portable loops count every trial.
type vectorTables struct{}

func newVectorTables(*Job, Point, int) *vectorTables { return nil }

func (*vectorTables) countFinal(*[1 << 16]uint32, random.Source, int) int { return 0 }

func (*vectorTables) pairKeys(*pairKeys, random.Source, int) int { return 0 }
