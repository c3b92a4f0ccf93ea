// This program does what its argument names.
package main

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
)

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func wide(n int) int {
	if n < 2 {
		return n
	}
	return wide(n-1) + wide(n-2)
}

// work takes many kinds of jump: switches, labels, defers, iterators, goroutines and growing stacks.
func work() {
	defer func() { fmt.Fprintln(os.Stderr, recover()) }()
	counts, words := map[int]int{}, make(chan string)
	go func() {
		defer close(words)
		for _, word := range regexp.MustCompile(`(ab|c)+\d`).FindAllString(strings.Repeat("abc1 c2 x", 50), -1) {
			words <- word
		}
	}()
outer:
	for word := range words {
		for i, c := range word {
			switch {
			case c == 'b' && len(counts) > 2:
				continue outer
			case c == 'a':
				fallthrough
			default:
				counts[i*int(c)]++
			}
		}
	}
	fmt.Fprintln(os.Stderr, counts, depth(500_000), wide(20), new(big.Int).Binomial(200, 77), rand.New(rand.NewPCG(1, 2)).Float64())
	_ = slices.Sorted(maps.Keys(counts))[len(counts)]
}

func main() {
	switch os.Args[1] {
	case "work":
		work()
	case "chance":
		for key := range map[int]bool{1: true, 2: true, 3: true, 4: true, 5: true} {
			fmt.Fprintln(os.Stderr, key, rand.Int(), time.Now())
		}
	case "outside":
		_, file := os.ReadFile(os.Args[2])
		_, folder := os.ReadDir("/")
		fmt.Fprint(os.Stderr, file != nil, folder != nil, os.Environ())
	case "exit":
		os.Exit(7)
	case "loop":
		for {
		}
	case "calls":
		wide(100)
	case "copies":
		for a, b := make([]byte, 16<<20), make([]byte, 16<<20); ; {
			copy(a, b)
		}
	case "sleep":
		time.Sleep(time.Hour)
	case "memory":
		for all := [][]byte{}; ; {
			all = append(all, make([]byte, 64<<20))
		}
	case "output":
		for {
			fmt.Println("again")
		}
	}
}
