package exact

import (
	"context"
	"math/big"
)

// A Plane counts an (a,b) leaper's walks on the open infinite board without a grid.
//
// With S(x) = x + 1/x, one move is the polynomial S(x^a)S(y^b) + S(x^b)S(y^a),
// and the walks of t moves to (X,Y) are the coefficient of x^X y^Y in its tth
// power. Choosing the k moves that come from the first product leaves two
// independent walks along a line. A leaper with four moves has each of them
// twice in the polynomial, so there are always 8^t walks in all.
type Plane struct {
	a, b   int
	pascal [][]big.Int // the first half of each row
}

// NewPlane prepares for walks of up to so many turns. It needs a <= b and b > 0.
func NewPlane(a, b, turns int) *Plane {
	p := &Plane{a, b, make([][]big.Int, turns+1)}
	for n := range p.pascal {
		row := make([]big.Int, n/2+1)
		size := n/64 + 2
		words := make([]big.Word, size*len(row)) // one allocation a row
		row[0].SetInt64(1)
		for k := 1; k < len(row); k++ {
			row[k].SetBits(words[k*size:k*size:(k+1)*size]).Add(p.choose(n-1, k-1), p.choose(n-1, k))
		}
		p.pascal[n] = row
	}
	return p
}

func (p *Plane) choose(n, k int) *big.Int { return &p.pascal[n][min(k, n-k)] }

// Walks returns how many of the 8^turns walks end at (x,y).
func (p *Plane) Walks(ctx context.Context, turns, x, y int) (*big.Int, error) {
	var total, term big.Int
	alongX := p.lines(ctx, turns, x)
	alongY := alongX
	if y != x {
		alongY = p.lines(ctx, turns, y)
	}
	for k := range alongX {
		term.Mul(&alongX[k], &alongY[turns-k])
		total.Add(&total, term.Mul(&term, p.choose(turns, k)))
	}
	return &total, ctx.Err()
}

// lines returns, for each k, the number of ways in which k steps of ±a and
// turns-k steps of ±b add up to x. It stops early if ctx ends.
func (p *Plane) lines(ctx context.Context, turns, x int) []big.Int {
	ways := make([]big.Int, turns+1)
	var term big.Int
	for k := 0; k <= turns && ctx.Err() == nil; k++ {
		rest := turns - k
		for i := 0; i <= k; i++ { // i short steps and j long ones go forward
			if x == 0 && 2*i > k { // a mirror image, counted below
				break
			}
			twiceJB := x - p.a*(2*i-k) + p.b*rest
			j := twiceJB / (2 * p.b)
			if twiceJB%(2*p.b) != 0 || j < 0 || j > rest {
				continue
			}
			ways[k].Add(&ways[k], term.Mul(p.choose(k, i), p.choose(rest, j)))
			if x == 0 && 2*i < k {
				ways[k].Add(&ways[k], &term)
			}
		}
	}
	return ways
}
