//go:build unix

// Ours does the peers' work with knightlib, and reports it as they do.
//
//	ours final|all|split TRIALS TURNS [WORKERS]
//	ours bfs N
//
// Seconds are CPU time, set-up included, or wall time if WORKERS is given.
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

func main() {
	log.SetFlags(0)
	var sizes []int
	for _, arg := range os.Args[min(2, len(os.Args)):] {
		sizes = append(sizes, must(strconv.Atoi(arg)))
	}
	clock, workers := cpuTime, 1
	if len(sizes) == 3 {
		start := time.Now()
		clock, workers = func() time.Duration { return time.Since(start) }, sizes[2]
	}
	runtime.GOMAXPROCS(workers)

	var check float64
	began := clock()
	switch {
	case len(sizes) == 1 && os.Args[1] == "bfs":
		n := sizes[0]
		board := knightlib.Rect(n, n).Block(knightlib.Square{X: n / 2, Y: n/2 + 1})
		field := must(knightlib.Search{Board: board, From: knightlib.Square{X: 1, Y: 1}}.Field())
		check = float64(field.Distance(knightlib.Square{X: n, Y: n}))
	case len(sizes) >= 2:
		w := knightlib.Walk{Trials: sizes[0], Turns: sizes[1], Seed: 1, Final: os.Args[1] == "final", Workers: workers}
		if os.Args[1] == "split" {
			w.Method = knightlib.Split
		}
		check = must(w.Run(context.Background())).Home(w.Turns).Share()
	default:
		log.Fatal("usage: ours final|all|split TRIALS TURNS [WORKERS], or ours bfs N")
	}
	seconds := (clock() - began).Seconds()

	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	must(os.Stdout.Write(must(json.Marshal(map[string]any{"seconds": seconds, "check": check, "bytes": memory.TotalAlloc}))))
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
