// Deep recurses in many ways, as deep as its first argument says. A second names one of the others.
package main

import (
	"fmt"
	"iter"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
)

func plain(n int) int {
	if n == 0 {
		return 0
	}
	return plain(n-1) + n%7
}

func even(n int) bool { return n == 0 || odd(n-1) }
func odd(n int) bool  { return n != 0 && even(n-1) }

type list struct{ next interface{ length() int } }

func (l *list) length() int {
	if l.next == nil {
		return 1
	}
	return 1 + l.next.length()
}

func generic[T int | float64](n T) T {
	if n <= 0 {
		return 0
	}
	return 1 + generic(n-1)
}

type square struct{ x, y int }

var leaps = []square{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}

func moves(s square, side int) iter.Seq[square] {
	return func(yield func(square) bool) {
		for _, l := range leaps {
			to := square{s.x + l.x, s.y + l.y}
			if min(to.x, to.y) >= 0 && max(to.x, to.y) < side && !yield(to) {
				return
			}
		}
	}
}

func search(s square, side int, seen map[square]bool) {
	seen[s] = true
	for to := range moves(s, side) {
		if !seen[to] {
			search(to, side, seen)
		}
	}
}

func reaches(n int) bool { return n == 0 || slices.ContainsFunc([]int{n - 1}, reaches) }

func large(n int) int {
	var room [5000]int
	room[n%len(room)] = n
	if n == 0 {
		return plain(20_000)
	}
	return large(n-1) + room[n%7]
}

var left, returned int

// frameless has no arguments, results or variables.
func frameless() {
	if left > 0 {
		left--
		frameless()
		returned++
	}
}

var kept []byte

// littering keeps the garbage collector at work on its own stack.
func littering(n int) int {
	if n == 0 {
		return 0
	}
	kept = make([]byte, 200)
	return littering(n-1) + 1
}

func falling(n int) {
	if n == 0 {
		panic("the bottom")
	}
	falling(n - 1)
}

func endless(n int) int { return endless(n+1) + 1 }
func bare()             { bare() }

// crowd holds ten goroutines n calls deep at the same time.
func crowd(n int) {
	arrived := make(chan bool)
	var sink func(n int)
	sink = func(n int) {
		if n == 0 {
			arrived <- true
			select {}
		}
		sink(n - 1)
	}
	for range 10 {
		go sink(n)
		<-arrived
	}
}

// resting leaves 100 goroutines that have each been n calls deep, and are no longer.
func resting(n int) {
	done := make(chan int)
	for range 100 {
		go func() { done <- plain(n); select {} }()
		<-done
		runtime.GC()
	}
}

// twice goes n calls deep, and then ten times as deep in another goroutine.
func twice(n int) {
	done := make(chan int)
	plain(n)
	go func() { done <- plain(10 * n) }()
	<-done
}

func fibonacci(n int) int {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

var ways = map[string]func(n int) any{
	"plain":    func(n int) any { return plain(n) },
	"mutual":   func(n int) any { return even(n) },
	"generic":  func(n int) any { return generic(float64(n)) },
	"callback": func(n int) any { return reaches(n) },
	"large":    func(n int) any { return large(n / 1000) },
	"interface": func(n int) any {
		l := &list{}
		for range n {
			l = &list{l}
		}
		return l.length()
	},
	"closure": func(n int) any {
		var down func()
		steps := 0
		down = func() {
			if steps++; steps < n {
				down()
			}
		}
		down()
		return steps
	},
	"search": func(n int) any {
		side, seen := 1, map[square]bool{}
		for side*side < n {
			side++
		}
		search(square{}, side, seen)
		return len(seen)
	},
	"frameless": func(n int) any { left = n; frameless(); return returned },
	// The stack is already large, so nothing but the guard empties the host's.
	"again": func(n int) any { return plain(n) + plain(n) + littering(n) + littering(n) },
	"shrunk": func(n int) any {
		sum := plain(n)
		runtime.GC()
		return sum + littering(n)
	},
	"recovered": func(n int) (cause any) {
		defer func() { cause = fmt.Sprint(recover(), plain(n)) }()
		falling(n)
		return nil
	},
	"goroutines": func(n int) any {
		sums := make(chan int)
		for range 3 {
			go func() { sums <- littering(n / 3) }()
		}
		return <-sums + <-sums + <-sums
	},
	"pulled": func(n int) any {
		next, stop := iter.Pull(func(yield func(int) bool) {
			for yield(plain(n)) {
			}
		})
		defer stop()
		first, _ := next()
		between := plain(n)
		second, _ := next()
		return first + between + second
	},
	"library": func(n int) any {
		var nested any
		for range n / 50 {
			nested = []any{nested}
		}
		return len(fmt.Sprint(nested))
	},
}

// These are run only by name.
var others = map[string]func(n int){
	"endless":   func(n int) { endless(n) },
	"bare":      func(int) { bare() },
	"fibonacci": func(n int) { fibonacci(n) },
	"crowd":     crowd,
	"resting":   resting,
	"twice":     twice,
}

func main() {
	n, _ := strconv.Atoi(os.Args[1])
	if len(os.Args) > 2 {
		others[os.Args[2]](n)
		return
	}
	for _, way := range slices.Sorted(maps.Keys(ways)) {
		fmt.Fprintln(os.Stderr, way, ways[way](n))
	}
}
