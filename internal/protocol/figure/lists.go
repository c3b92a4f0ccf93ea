package figure

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
)

// A Square is a place on a board.
type Square struct{ X, Y int }

// Squares is a list in JSON as runs of four numbers: x, y, dy and n stand for
// (x,y), (x,y+dy) and so on, n in all. A column of a heat map is one run.
type Squares []Square

// MarshalJSON writes the runs.
func (ss Squares) MarshalJSON() ([]byte, error) {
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

// UnmarshalJSON reads the runs.
func (ss *Squares) UnmarshalJSON(data []byte) error {
	var r runs
	if err := json.Unmarshal(data, &r); err != nil {
		return err
	}
	n, err := r.count()
	if err != nil {
		return err
	}
	*ss = make(Squares, 0, n)
	for run := range slices.Chunk(r, 4) {
		for k := range run[3] {
			*ss = append(*ss, Square{run[0], run[1] + k*run[2]})
		}
	}
	return nil
}

type runs []int

// count returns how many squares the runs stand for.
func (r runs) count() (n int, err error) {
	for run := range slices.Chunk(r, 4) {
		if len(run) < 4 || run[3] < 0 {
			return 0, errors.New("a list of squares is damaged")
		}
		if run[3] > MaxValues-n {
			return 0, errTooLarge
		}
		n += run[3]
	}
	return n, nil
}

// Numbers is a list in JSON, with null for NaN.
type Numbers []float64

// MarshalJSON writes each number in few bytes.
func (ns Numbers) MarshalJSON() ([]byte, error) {
	b := []byte{'['}
	for i, n := range ns {
		if i > 0 {
			b = append(b, ',')
		}
		switch {
		case math.IsNaN(n):
			b = append(b, "null"...)
		case n == math.Trunc(n) && math.Abs(n) <= 1<<53:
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

// UnmarshalJSON reads null as NaN.
func (ns *Numbers) UnmarshalJSON(data []byte) error {
	var list []*float64
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	*ns = make(Numbers, len(list))
	for i, n := range list {
		if (*ns)[i] = math.NaN(); n != nil {
			(*ns)[i] = *n
		}
	}
	return nil
}
