//go:build unix

// Ours does the peers' work with knightlib, and reports it as they do.
//
//	ours final|all|split TRIALS TURNS [WORKERS]
//	ours board|walls|boardfinal SIDE TRIALS TURNS
//	ours return|hitting SIDE TRIALS TURNS
//	ours first-return TURNS
//	ours bfs SIDE
//	ours birthday|secretary|stick|coupons TRIALS [WORKERS]
//
// Seconds are CPU time, set-up included, or wall time if WORKERS is given.
//
// Bench also builds this file against the released library, so it may use
// nothing that was added since.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"example.com/knightbook/knightlib"
)

// puzzles are the jobs of puzzles.go, which the released library is built without.
var puzzles = map[string]func(trials int) float64{}

var corner = knightlib.Square{X: 1, Y: 1}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: see go doc ./bench/ours")
	}
	job := os.Args[1]
	var sizes []int
	for _, arg := range os.Args[2:] {
		sizes = append(sizes, must(strconv.Atoi(arg)))
	}
	clock, workers := cpuTime, 1
	if onPlane(job) && len(sizes) == 3 || puzzles[job] != nil && len(sizes) == 2 {
		start := time.Now()
		clock, workers = func() time.Duration { return time.Since(start) }, sizes[len(sizes)-1]
	}
	runtime.GOMAXPROCS(workers)

	began := clock()
	check := work(context.Background(), job, sizes)
	seconds := (clock() - began).Seconds()

	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	must(os.Stdout.Write(must(json.Marshal(map[string]any{"seconds": seconds, "check": check, "bytes": memory.TotalAlloc}))))
}

func onPlane(job string) bool { return job == "final" || job == "all" || job == "split" }

// work does a job, and returns the answer by which it is compared with a peer.
func work(ctx context.Context, job string, sizes []int) float64 {
	switch n := sizes[0]; {
	case puzzles[job] != nil:
		return puzzles[job](n)
	case job == "bfs":
		board := knightlib.Rect(n, n).Block(knightlib.Square{X: n / 2, Y: n/2 + 1})
		return float64(must(knightlib.Search{Board: board, From: corner}.Field()).Distance(knightlib.Square{X: n, Y: n}))
	case job == "first-return":
		chance, _ := must(knightlib.Walk{Turns: n}.FirstReturn())[n].Float64()
		return chance
	case onPlane(job) && len(sizes) >= 2:
		w := knightlib.Walk{Trials: n, Turns: sizes[1], Seed: 1, Final: job == "final"}
		if job == "split" {
			w.Method = knightlib.Split
		}
		return must(w.Run(ctx)).Home(w.Turns).Share()
	case len(sizes) == 3:
		return workOnBoard(ctx, job, n, knightlib.Walk{Board: knightlib.Rect(n, n), From: corner, Trials: sizes[1], Turns: sizes[2], Seed: 1})
	}
	log.Fatal("usage: see go doc ./bench/ours")
	return 0
}

func workOnBoard(ctx context.Context, job string, side int, w knightlib.Walk) (check float64) {
	switch job {
	case "return":
		check, _ = must(w.ReturnTimes(ctx)).Mean()
		return check
	case "hitting":
		check, _ = must(w.HittingTimes(ctx, knightlib.Square{X: side, Y: side})).Mean()
		return check
	case "walls":
		w.Board = w.Board.Block(walls(side)...)
	case "boardfinal":
		w.Final = true
	case "board":
	default:
		log.Fatalf("unknown job %q", job)
	}
	return must(w.Run(ctx)).Home(w.Turns).Share()
}

// walls returns a tenth of the squares, evenly scattered, without the corner.
func walls(side int) (squares []knightlib.Square) {
	for x := 1; x <= side; x++ {
		for y := 1; y <= side; y++ {
			if (x+3*y)%10 == 0 {
				squares = append(squares, knightlib.Square{X: x, Y: y})
			}
		}
	}
	return squares
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
