package dataset

import (
	"cmp"
	"slices"
)

// A Group is the rows that share a key.
type Group[K cmp.Ordered, Row any] struct {
	Key  K
	Rows []Row // at least one, in their first order
}

// GroupBy returns the groups in the order of their keys. Keys that are NaN make
// one group, which comes first. To group by a bool or by two fields, make a
// string of them, as with fmt.Sprint.
func GroupBy[Row any, K cmp.Ordered](rows []Row, key func(Row) K) []Group[K, Row] {
	var groups []Group[K, Row]
	indexes := map[K]int{}
	indexOfNaN := -1 // which a map never finds
	for _, r := range rows {
		k := key(r)
		i, known := indexes[k]
		isNaN := k != k
		if isNaN && indexOfNaN >= 0 {
			i, known = indexOfNaN, true
		}
		if !known {
			i, indexes[k] = len(groups), len(groups)
			groups = append(groups, Group[K, Row]{Key: k})
		}
		if isNaN {
			indexOfNaN = i
		}
		groups[i].Rows = append(groups[i].Rows, r)
	}
	slices.SortFunc(groups, func(a, b Group[K, Row]) int { return cmp.Compare(a.Key, b.Key) })
	return groups
}
