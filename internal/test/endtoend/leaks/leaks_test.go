package leaks

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/test/testenv"
)

// The seeds deal out every way among them, each in a plain folder, a course folder or a module of the author's.
func TestStudentsGetNoSecret(t *testing.T) {
	knightbook := testenv.Command(t)
	testenv.Assets(t)
	const seeds = 6
	order := rand.New(rand.NewPCG(1, 0)).Perm(len(waysInCells))
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r, work := rand.New(rand.NewPCG(uint64(seed), 1)), t.TempDir()
			teacher := filepath.Join(work, "teacher")
			ways := []way{waysInCells[r.IntN(len(waysInCells))]}
			for i := seed; i < len(order); i += seeds {
				ways = append(ways, waysInCells[order[i]])
			}
			module := []string{"", "example.com/knightbook", "example.org/puzzles"}[seed%3]
			switch module {
			case "example.com/knightbook":
				testenv.Run(t, work, knightbook, "new", teacher)
			case "example.org/puzzles":
				testenv.WriteFile(t, filepath.Join(teacher, "go.mod"), "module "+module+"\n\ngo 1.24\n")
			}
			if module != "" {
				ways = append(ways, waysInPackages...)
			}
			c, sheets := generate(r, ways, module), filepath.Join(teacher, "sheets")
			for name, text := range c.files {
				testenv.WriteFile(t, filepath.Join(sheets, name), text)
			}
			saveOutputs(t, sheets, seed%2 == 0)

			// The search must be able to find them.
			testenv.Run(t, teacher, knightbook, "report", "sheets", "--no-execute", "-o", "../full")
			found := strings.Join(slices.Collect(maps.Keys(secretsIn(t, filepath.Join(work, "full")))), " ")
			testenv.Contains(t, "the teacher's site", found, c.inPage...)

			before := testenv.ReadTree(t, teacher, nil)
			commands := [][]string{{"report", "sheets", "--student", "-o"}}
			if module != "example.org/puzzles" { // a handout is a course folder
				commands = append(commands, []string{"handout", "--from", "sheets"})
			}
			if seed == 1 {
				commands = append(commands, []string{"report", "sheets", "--student", "--live", "-o"})
			}
			for i, command := range commands {
				for _, flag := range []string{"--no-execute=false", "--no-execute"} {
					out := filepath.Join(work, fmt.Sprint(i, flag))
					testenv.Run(t, teacher, knightbook, slices.Concat(command, []string{out, flag})...)
					if command[0] == "report" && flag != "--no-execute" && len(c.open) > 0 {
						found := strings.Join(slices.Collect(maps.Keys(wordsIn(t, out, "OPEN-"))), " ")
						testenv.Contains(t, "the students' files", found, c.open...)
					}
					for secret, file := range secretsIn(t, out) {
						if flag != "--no-execute" || !slices.Contains(c.named, secret) {
							t.Errorf("%s %s: %s is in %s", command, flag, secret, file)
						}
					}
				}
			}
			if diff := cmp.Diff(before, testenv.ReadTree(t, teacher, nil)); diff != "" {
				t.Errorf("the teacher's folder has changed:\n%.2000s", diff)
			}
		})
	}
}

// saveOutputs runs the teacher's notebooks, and then has later runs skip the cells tagged to-skip.
func saveOutputs(t *testing.T, dir string, asIPYNB bool) {
	t.Helper()
	testenv.Run(t, dir, testenv.Command(t), "check", ".", "--update")
	for _, name := range []string{"a", "b"} {
		file := filepath.Join(dir, name+".md")
		if asIPYNB {
			testenv.Must(t, os.Remove(file))
			file = filepath.Join(dir, name+".ipynb")
		}
		testenv.WriteFile(t, file, strings.ReplaceAll(testenv.ReadFile(t, file), "to-skip", "skip-execution"))
	}
}
