// Package match tells which cell of one version of a notebook is which of
// another: the one with its id, else with its code, else with the names that it
// declares. Code is compared without its comments and layout, and need not compile.
//
// A live page does the same for stored edits and loaded files, in
// browser/match.js. The tests hold the two together.
package match

import (
	"cmp"
	"slices"
)

// A Mark is what a cell is known by.
type Mark struct {
	ID    string   // "" if it has none
	Code  string   // its tokens, with a space between each two
	Names []string // those declared above its %% line; a method's is "Type.name"
}

// MarkOf returns the mark of a code cell.
func MarkOf(id, source string) Mark {
	tokens := scan(source)
	return Mark{id, plainCode(tokens), declaredNames(tokens)}
}

// measures tell how alike two cells are, from 0 to 1. Each has its turn before the next.
var measures = []func(a, b Mark) float64{
	func(a, b Mark) float64 { return oneIf(a.ID != "" && a.ID == b.ID) },
	func(a, b Mark) float64 { return oneIf(a.Code == b.Code) },
	func(a, b Mark) float64 {
		shared := 0.0
		for _, name := range a.Names {
			shared += oneIf(slices.Contains(b.Names, name))
		}
		return shared / max(1, float64(len(a.Names)+len(b.Names))-shared)
	},
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Cells returns for each cell of from the index of its partner in to, or -1. No
// cell has two partners. Cells that are equally alike pair in their order, from
// below the last pair above them.
func Cells(from, to []Mark) []int {
	type candidate struct {
		i, j               int
		likeness, backward float64
	}
	partners := slices.Repeat([]int{-1}, len(from))
	taken := make([]bool, len(to))
	for _, measure := range measures {
		var candidates []candidate
		above := -1
		for i, a := range from {
			if partners[i] >= 0 {
				above = partners[i]
				continue
			}
			for j, b := range to {
				if likeness := measure(a, b); likeness > 0 {
					candidates = append(candidates, candidate{i, j, likeness, oneIf(j < above)})
				}
			}
		}
		slices.SortStableFunc(candidates, func(p, q candidate) int {
			return cmp.Or(cmp.Compare(q.likeness, p.likeness), cmp.Compare(p.backward, q.backward))
		})
		for _, c := range candidates {
			if partners[c.i] < 0 && !taken[c.j] {
				partners[c.i], taken[c.j] = c.j, true
			}
		}
	}
	return partners
}
