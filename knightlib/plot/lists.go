package plot

import (
	"cmp"
	"math"
	"strconv"

	"example.com/knightbook/knightlib"
)

// squares is a list in JSON as runs of four numbers: x, y, dy and n stand for
// (x,y), (x,y+dy) and so on, n in all. A column of a heat map is one run.
type squares []knightlib.Square

func (ss squares) MarshalJSON() ([]byte, error) {
	b := []byte{'['}
	for len(ss) > 0 {
		n, dy := 1, 0
		if len(ss) > 1 && ss[1].X == ss[0].X {
			dy = ss[1].Y - ss[0].Y
		}
		for n < len(ss) && ss[n].X == ss[0].X && ss[n].Y-ss[n-1].Y == dy {
			n++
		}
		for _, v := range []int{ss[0].X, ss[0].Y, dy, n} {
			if len(b) > 1 {
				b = append(b, ',')
			}
			b = strconv.AppendInt(b, int64(v), 10)
		}
		ss = ss[n:]
	}
	return append(b, ']'), nil
}

func byColumn(a, b knightlib.Square) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// numbers is a list in JSON, with null for NaN.
type numbers []float64

func (ns numbers) MarshalJSON() ([]byte, error) {
	b := []byte{'['}
	for i, n := range ns {
		if i > 0 {
			b = append(b, ',')
		}
		switch {
		case math.IsNaN(n):
			b = append(b, "null"...)
		case whole(n):
			b = strconv.AppendInt(b, int64(n), 10)
		default:
			b = strconv.AppendFloat(b, n, 'g', -1, 64)
			if end := len(b); end > 4 && string(b[end-4:end-1]) == "e-0" {
				b = append(b[:end-2], b[end-1])
			}
		}
	}
	return append(b, ']'), nil
}
