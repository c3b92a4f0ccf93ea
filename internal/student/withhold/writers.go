package withhold

import (
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/dialect"
	"example.com/knightbook/internal/notebook"
)

// creators are the functions of package os that change only the file that their first argument names.
var creators = []string{"Create", "OpenFile", "WriteFile", "Mkdir", "MkdirAll", "Remove"}

// quietCommands write no file.
var quietCommands = strings.Fields("%args %autoget %env %help %ls %noautoget %reset %rm")

// setUpLines are the shell lines with which a lesson finds the library. They write nothing of the author's.
var setUpLines = []string{
	`!*rm -f go.work && go work init . "${KNIGHTBOOK_ROOT:-$GONB_DIR/..}"`,
	`!test -d "${KNIGHTBOOK_ROOT:-$GONB_DIR/..}/knightlib" || echo "The Knightbook library is not here. ` +
		`Run 'knightbook new course' in a terminal, and open this notebook from course/notebooks."`,
}

// writes returns the files that the program names as it writes them, and whether it may write any other.
func (p program) writes() (names []string, anyFile bool) {
	anyFile = p.isOpaque()
	for _, c := range p.Dialect.Commands {
		switch {
		case slices.Contains(quietCommands, c.Name) || slices.Contains(setUpLines, c.Name+strings.ReplaceAll(c.Text, "../..", "..")):
		case c.Name == "%%writefile" && len(c.Args) == 1 && !strings.ContainsAny(c.Args[0], "$~"):
			names = append(names, c.Args[0])
		default:
			anyFile = true
		}
	}
	for _, s := range p.symbols() {
		switch {
		case !s.mayWrite() || slices.Contains(p.local.Fileless, s.path):
		case s.path == "os" && slices.Contains(creators, s.name) && s.argument != "":
			names = append(names, s.argument)
		default:
			anyFile = true
		}
	}
	return names, anyFile
}

func (p program) setsEnvironment() bool {
	return slices.ContainsFunc(p.Dialect.Commands, func(c dialect.Command) bool { return c.Name == "%env" })
}

// A Writer is a cell that may write a file, or leave in the environment what another cell writes.
type Writer struct {
	Cell    int      // from 1
	Names   []string // the files that its code spells out as it writes them
	AnyFile bool     // it may write others too
	Reached string   // the source of the declarations that it uses
	Secret  bool     // its code is, or reaches, that of a cell with a secret
}

// Writers returns the cells of a teacher's notebook that may write a file or set the environment. Cells count
// from 1. Unless one of them has a secret, no file is a result of one: besides those two, cells pass on only declarations.
func Writers(nb *notebook.Notebook, local Local, hasSecret func(cell int) bool) (writers []Writer) {
	secret := map[int]bool{} // by serial number
	// A skipped cell may replace a declaration or not, depending on who runs the notebook.
	for _, withSkipped := range []bool{false, true} {
		for _, p := range programsOf(nb, local, withSkipped) {
			secret[p.Serial] = hasSecret(p.Number)
			if names, anyFile := p.writes(); anyFile || names != nil || p.setsEnvironment() {
				reachesSecret := slices.ContainsFunc(p.reaches, func(d *declarations.Decl) bool { return secret[d.Cell] })
				var reached strings.Builder
				for _, d := range p.reaches {
					reached.WriteString(d.Text() + "\n")
				}
				writers = append(writers, Writer{p.Number, names, anyFile, reached.String(), secret[p.Serial] || reachesSecret})
			}
		}
	}
	return writers
}
