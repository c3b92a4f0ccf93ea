// Bench runs Knightbook and its peers in turn, and prints the ratios as Markdown.
// Run it from the top of the repository, on an idle machine:
//
//	go run ./bench [-runs 7] [-only Final] [-release FOLDER]
//
// The peers need gcc, g++, python3 with NumPy, Numba and SciPy, R with dplyr and
// tidyr, and Jupyter with GoNB. It says which of them are not installed. The rows
// against the release build it from Git's history, or from the folder given.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
)

// A comparison is some work, and the command lines that do it. Each of ours is
// compared with each of the peers.
type comparison struct {
	work        string
	ours, peers []entry
}

type entry struct{ program, args string }

func each(args string, programs ...string) (entries []entry) {
	for _, p := range programs {
		entries = append(entries, entry{p, args})
	}
	return entries
}

const vector, portable, released = "knightlib", "knightlib, portable", "knightlib, released"

// againstNumba compares walks from a corner. The arguments are the side, the trials and the turns.
func againstNumba(work, args string) comparison {
	return comparison{work, each("board "+args, vector, portable), each(args, "board_numba.py")}
}

// withWalls compares the same walks with a tenth of the squares blocked, so its ratio is their cost.
func withWalls(work, args string) comparison {
	return comparison{work, each("board "+args, vector), each("walls "+args, vector)}
}

func againstRelease(work, args string) comparison {
	return comparison{work, each(args, vector), each(args, released)}
}

// puzzle compares an experiment of package chance with Numba's. The arguments are its name and the trials.
func puzzle(work, args string) comparison {
	return comparison{"Experiment: " + work, each(args, vector), each(args, "experiment_numba.py")}
}

func puzzleOnTwoCores(work, args string) comparison {
	return comparison{"Experiment: " + work + ", two workers against one (wall)", each(args+" 2", vector), each(args+" 1", vector)}
}

var comparisons = []comparison{
	{"Final square, 20 turns, 10^8 trials", each("final 100000000 20", vector, portable),
		each("final 100000000 20", "walk_numba.py", "walk_limit.c", "walk_numpy.py")},
	{"Every turn, 20 turns, 10^7 trials", each("all 10000000 20", vector, portable),
		each("all 10000000 20", "walk_numba.py", "walk_limit.c", "walk_numpy.py")},
	{"Every turn, 10^5 trials", each("all 100000 20", vector, portable), each("all 100000 20", "walk.R")},
	{"Two workers against one, final square (wall)", each("final 1000000000 20 2", vector), each("final 1000000000 20 1", vector)},
	{"Two workers against one, every turn (wall)", each("all 200000000 20 2", vector), each("all 200000000 20 1", vector)},
	{"Splitting 10^15 trials against R's 10^5", each("split 1000000000000000 20", vector), each("all 100000 20", "walk.R")},
	againstNumba("Real board, 8 x 8, 20 turns, 10^7 trials", "8 10000000 20"),
	againstNumba("Real board, 30 x 30, 20 turns, 10^7 trials", "30 10000000 20"),
	againstNumba("Real board, 300 x 300, 20 turns, 10^7 trials", "300 10000000 20"),
	againstNumba("Real board, 300 x 300, 200 turns, 10^6 trials", "300 1000000 200"),
	withWalls("Real board, 8 x 8, without walls against with", "8 10000000 20"),
	withWalls("Real board, 30 x 30, without walls against with", "30 10000000 20"),
	withWalls("Real board, 300 x 300, without walls against with", "300 10000000 20"),
	againstRelease("Real board, 8 x 8, return times, 3 x 10^5 trials", "return 8 300000 1000000"),
	againstRelease("Real board, 8 x 8, hitting times, 3 x 10^5 trials", "hitting 8 300000 1000000"),
	againstRelease("First return, exact, 2,000 turns", "first-return 2000"),
	{"Distance field, 4000 x 4000", each("bfs 4000", vector), each("4000", "bfs_queue.cpp", "bfs_scipy.py")},
	puzzle("birthdays, 10^7 trials", "birthday 10000000"),
	puzzle("secretary, 2 x 10^6 trials", "secretary 2000000"),
	puzzle("broken stick, 10^8 trials", "stick 100000000"),
	puzzle("coupons, 10^6 trials", "coupons 1000000"),
	puzzleOnTwoCores("birthdays", "birthday 20000000"),
	puzzleOnTwoCores("secretary", "secretary 4000000"),
	puzzleOnTwoCores("broken stick", "stick 200000000"),
	puzzleOnTwoCores("coupons", "coupons 2000000"),
	{"Publishing lesson 2 after an edit (wall)", each("02-random-walk", "knightbook report"), each("02-random-walk", "nbconvert on GoNB")},
	{"Marking 100 different hand-ins of lesson 2 (wall, one run)", each("02-random-walk 100", ourMarker), each("02-random-walk 100", peerMarker)},
}

// growth lists jobs of ours at two sizes, the second about ten times the first.
var growth = [][2]string{
	{"final 100000000 20", "final 1000000000 20"},
	{"all 10000000 20", "all 100000000 20"},
	{"final 1000000 200", "final 1000000 2000"},
	{"all 1000000 20", "all 1000000 200"},
	{"split 100000000000000 20", "split 1000000000000000 20"},
	{"bfs 4000", "bfs 12649"},
}

func main() {
	runs := flag.Int("runs", 7, "runs of each program, of which the median counts")
	only := flag.String("only", "", "run just the rows whose work holds this text, or Growth; separate several with |")
	release := flag.String("release", releaseCommit, "the release to compare with, as a Git revision or a folder")
	flag.Parse()
	if err := run(max(*runs, 1), *only, *release); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(runs int, only, release string) error {
	chosen := func(work string) bool {
		return slices.ContainsFunc(strings.Split(only, "|"), func(text string) bool { return strings.Contains(work, text) })
	}
	rows := slices.DeleteFunc(slices.Clone(comparisons), func(c comparison) bool { return !chosen(c.work) })
	if len(rows) == 0 && !chosen("Growth") {
		return fmt.Errorf("no row holds the text %q", only)
	}
	dir, err := os.MkdirTemp("", "knightbook-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := bench{programs(dir, release), runs}
	if err := b.programs[vector].prepare(); err != nil {
		return fmt.Errorf("run this from the top of the repository: %w", err)
	}
	b.prepare(rows)

	fmt.Println("\n| Work | Ours | Time | Peer | Time | Peer / ours |\n| --- | --- | --- | --- | --- | --- |")
	for _, c := range rows {
		err = cmp.Or(err, b.compare(c))
	}
	if chosen("Growth") {
		err = cmp.Or(err, b.grow())
	}
	return err
}

type bench struct {
	programs map[string]program
	runs     int
}

// prepare builds or finds the programs that the rows need, and names those that are missing.
func (b bench) prepare(rows []comparison) {
	needed := map[string]bool{}
	for _, c := range rows {
		for _, e := range slices.Concat(c.ours, c.peers) {
			needed[e.program] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		if err := b.programs[name].prepare(); err != nil {
			fmt.Printf("Not installed: %s (%v)\n", name, err)
		}
	}
}

// measure runs the entries that are installed, in turn so that they meet the
// same noise, and returns the median run of each.
func (b bench) measure(entries []entry) (map[entry]result, error) {
	all := map[entry][]result{}
	for range b.runs {
		for _, e := range entries {
			if len(all[e]) > 0 && (e.program == ourMarker || e.program == peerMarker) {
				continue
			}
			if p := b.programs[e.program]; p.prepare() == nil {
				r, err := p.run(strings.Fields(e.args))
				if err != nil {
					return nil, fmt.Errorf("%s %s: %w", e.program, e.args, err)
				}
				all[e] = append(all[e], r)
			}
		}
	}
	medians := map[entry]result{}
	for e, results := range all {
		slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.Seconds, b.Seconds) })
		medians[e] = results[len(results)/2]
	}
	return medians, nil
}

func (b bench) compare(c comparison) error {
	results, err := b.measure(slices.Concat(c.ours, c.peers))
	if err != nil {
		return err
	}
	for _, o := range c.ours {
		for _, p := range c.peers {
			ours, peer := results[o], results[p]
			if ours.Seconds == 0 || peer.Seconds == 0 {
				continue
			}
			if math.Abs(ours.Check-peer.Check) > tolerance(p) {
				return fmt.Errorf("%s: %s answers %v, but %s %v", c.work, o.program, ours.Check, p.program, peer.Check)
			}
			fmt.Printf("| %s | %s | %s | %s | %s | %.2f |\n", c.work, o.program, ours.time(), p.program, peer.time(), peer.Seconds/ours.Seconds)
		}
	}
	return nil
}

// tolerance returns by how much a peer's answer may differ from ours.
func tolerance(peer entry) float64 {
	switch {
	case peer.program == released:
		return 0
	case strings.HasPrefix(peer.args, "walls"):
		return math.Inf(1) // it answers another question
	case strings.HasPrefix(peer.args, "coupons"):
		return 0.5 // two means of 10^6 trials differ with a standard error of 0.09
	}
	return 0.002 // a share near 0.6% has a standard error of 0.00025 at 10^5 trials
}

func (b bench) grow() error {
	fmt.Println("\n| Job | Time | Allocated | Larger job | Time | Allocated |\n| --- | --- | --- | --- | --- | --- |")
	for _, jobs := range growth {
		entries := []entry{{vector, jobs[0]}, {vector, jobs[1]}}
		results, err := b.measure(entries)
		if err != nil {
			return err
		}
		for _, e := range entries {
			fmt.Printf("| `%s` | %s | %.1f MB ", e.args, results[e].time(), results[e].Bytes/1e6)
		}
		fmt.Println("|")
	}
	return nil
}

func (r result) time() string {
	if r.Seconds < 0.9995 {
		return fmt.Sprintf("%.3g ms", 1000*r.Seconds)
	}
	return fmt.Sprintf("%.3g s", r.Seconds)
}
