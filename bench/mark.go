package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/knightbook/internal/notebook"
)

// The two ways to mark a class. They take minutes, so each is run once.
const ourMarker, peerMarker = "knightbook mark", "nbconvert on GoNB, from 3 hand-ins"

// addMarkers adds them to the publishers, whose set-up they share. Their
// arguments are a lesson and the size of the class, and their check is the
// share of the exercises that were solved.
func addMarkers(all map[string]program, dir string) {
	all[ourMarker] = program{all["knightbook report"].prepare, func(args []string) (result, error) {
		size, _ := strconv.Atoi(args[1])
		class, err := writeClass(dir, args[0], size)
		if err != nil {
			return result{}, err
		}
		mark := func(handIns, out string) error {
			_, err := output(nil, filepath.Join(dir, "knightbook"), "mark", handIns, "-o", filepath.Join(dir, out))
			return err
		}
		// Neither side is timed while Go compiles the library for the first time.
		if err := mark(class[0], "warm-up"); err != nil {
			return result{}, err
		}
		began := time.Now()
		err = mark(filepath.Dir(class[0]), "marking")
		r := result{Seconds: time.Since(began).Seconds()}
		if err == nil {
			r.Check, err = solvedShare(filepath.Join(dir, "marking", "marks.csv"))
		}
		return r, err
	}}
	all[peerMarker] = program{all["nbconvert on GoNB"].prepare, func(args []string) (r result, err error) {
		const timed = 3
		size, _ := strconv.Atoi(args[1])
		class, err := writeClass(dir, args[0], 1+timed)
		root, rootErr := os.Getwd()
		if err := cmp.Or(err, rootErr); err != nil {
			return r, err
		}
		env := []string{"KNIGHTBOOK_ROOT=" + root, "JUPYTER_DATA_DIR=" + filepath.Join(dir, "jupyter")}
		for i, handIn := range class {
			began := time.Now()
			out, err := output(env, "jupyter", "nbconvert", "--execute", "--to", "notebook", "--stdout", handIn)
			if err != nil {
				return r, err
			}
			if right, wrong := strings.Count(string(out), `"Correct.\n"`), strings.Count(string(out), `"Not yet: `); i > 0 { // the first warms up
				r.Seconds += time.Since(began).Seconds() * float64(size) / timed
				r.Check += float64(right) / float64(right+wrong) / timed
			}
		}
		return r, nil
	}}
}

var firstBrace = regexp.MustCompile(`(?m)^func .*\{$`)

// writeClass writes hand-ins that each leave one exercise unsolved. Every answer
// has a statement of its own, so that no two share a program or a verdict.
func writeClass(dir, lesson string, size int) (paths []string, err error) {
	teachers, err := notebook.Read(filepath.Join("notebooks", lesson+".ipynb"))
	if err != nil {
		return nil, err
	}
	if dir, err = os.MkdirTemp(dir, "class"); err != nil {
		return nil, err
	}
	for student := range size {
		nb := teachers.Clone()
		exercise := 0
		for i := range nb.Cells {
			c := &nb.Cells[i]
			if c.Outputs = nil; !c.HasTag("exercise") {
				continue
			}
			if exercise++; exercise != 1+student%4 {
				solution := nb.Cells[i+slices.IndexFunc(nb.Cells[i:], isSolution)].Source
				answer := solution[:mainPart.FindStringIndex(solution)[0]]
				c.Source = strings.ReplaceAll(answer, "Solved", "") + c.Source[mainPart.FindStringIndex(c.Source)[0]:]
			}
			c.Source = firstBrace.ReplaceAllString(c.Source, fmt.Sprintf("$0\n\t_ = %d", time.Now().UnixNano()+int64(student)))
		}
		nb.Cells = slices.DeleteFunc(nb.Cells, isSolution)
		paths = append(paths, filepath.Join(dir, fmt.Sprintf("student%03d.ipynb", student)))
		if err := notebook.Write(paths[student], nb); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func isSolution(c notebook.Cell) bool { return c.HasTag("solution") }

func solvedShare(marks string) (float64, error) {
	f, err := os.Open(marks)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	rows, err := csv.NewReader(f).ReadAll()
	if err != nil {
		return 0, err
	}
	var total, outOf float64
	for _, row := range rows[1:] {
		earned, _ := strconv.ParseFloat(row[2], 64)
		possible, _ := strconv.ParseFloat(row[3], 64)
		total, outOf = total+earned, outOf+possible
	}
	return total / outOf, nil
}
