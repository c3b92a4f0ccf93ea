package rubric

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// A Program is a Go package that runs any one of several units of a hand-in.
type Program []*Unit

// The messages that a program sends the host before and after its check.
const (
	Begun    = "begun"
	Finished = "finished"
)

// Group puts units into as few programs as it can, since making one costs more
// than running most checks. Units share a program only if they mean the same by
// each name, and run the same code at the start: neither can then notice the other.
func Group(units []*Unit) (programs []Program) {
	for _, u := range units {
		i := slices.IndexFunc(programs, func(p Program) bool {
			return !slices.ContainsFunc(p, func(other *Unit) bool { return !u.admits(other) || !other.admits(u) })
		})
		if i < 0 {
			i, programs = len(programs), append(programs, nil)
		}
		programs[i] = append(programs[i], u)
	}
	return programs
}

func (u *Unit) admits(other *Unit) bool {
	for key, theirs := range other.parts {
		ours, has := u.parts[key]
		receiver, method, _ := strings.Cut(key, ".")
		_, hasReceiver := u.parts[receiver]
		// An exported method could make a type satisfy an interface.
		noticed := theirs.effects || hasReceiver && token.IsExported(method)
		if has && ours != theirs || !has && noticed {
			return false
		}
	}
	return true
}

// Imports returns, sorted, the paths of the packages that the program imports.
func (p Program) Imports() (paths []string) {
	for _, u := range p {
		paths = append(paths, u.Imports()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// RunsAtStart reports whether the program does anything before it is asked to. If not,
// it can be linked with other hand-ins' programs, and none can notice the others.
func (p Program) RunsAtStart() bool {
	return slices.ContainsFunc(p, func(u *Unit) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(u.parts)), func(p part) bool { return p.effects })
	})
}

// Sources returns the program as two Go files, the teacher's and the student's.
func (p Program) Sources() (teacher, student string) {
	parts := map[string]part{}
	cases := ""
	for i, u := range p {
		maps.Copy(parts, u.parts)
		if u.entry != "" {
			cases += fmt.Sprintf("\tcase %d:\n\t\tentryˑ = func() { %s() }\n\t\t%s()\n", i, u.entry, cmp.Or(u.setUp, runCheck))
		}
	}
	file := func(teacher bool) string {
		var imports, decls []string
		for _, key := range slices.Sorted(maps.Keys(parts)) {
			switch p := parts[key]; {
			case p.teacher != teacher || slices.Contains(decls, p.text):
			case p.path != "":
				imports = append(imports, p.text)
			default:
				decls = append(decls, p.text)
			}
		}
		return "package main\n\n" + strings.Join(slices.Concat(imports, decls), "\n\n") + "\n"
	}
	return file(true) + fmt.Sprintf(support, cases, Begun, Finished, cores), file(false)
}

// cores is how many a program is told that it has. WebAssembly has one, for which code
// that leaves a core free starts no worker.
const cores = 4

func countsCores(path, symbol string) bool {
	return path == "runtime" && (symbol == "NumCPU" || symbol == "GOMAXPROCS")
}

// The names that support declares for the two sides.
const (
	machine    = "machineˑ"
	convert    = "asˑ"
	readyCheck = "readyˑ"
	runCheck   = "checkˑ"
)

const support = `
//line /main.go:1

//go:wasmimport knightbook send
func sendˑ(message string)

func Runˑ(unit int) {
	switch unit {
%s	}
}

func checkˑ() {
	sendˑ(%q)
	entryˑ()
	sendˑ(%q)
}

var entryˑ, readyˑ func()

var machineˑ coresˑ

type coresˑ struct{}

func (coresˑ) NumCPU() int        { return %[4]d }
func (coresˑ) GOMAXPROCS(int) int { return %[4]d }

type numberˑ interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr | ~float32 | ~float64
}

func asˑ[To, From numberˑ](n From) To {
	if isWhole := To(1)/2 == 0; isWhole && From(To(n)) != n {
		panic("the number does not fit the starter's type")
	}
	return To(n)
}
`

// MainImports are the packages that [Main] needs besides the programs.
var MainImports = []string{"os", "strconv"}

// Main returns the source of a command whose two arguments are the indices of a program,
// among those with the given import paths, and of the unit of it to run. Without them it only starts.
func Main(programs []string) string {
	var imports, runs string
	for i, path := range programs {
		imports += fmt.Sprintf("import p%d %q\n", i, path)
		runs += fmt.Sprintf("p%d.Runˑ, ", i)
	}
	return fmt.Sprintf(mainSource, imports, runs)
}

const mainSource = `package main

import ("os"; "strconv")
%s
func main() {
	if len(os.Args) < 3 {
		return
	}
	program, _ := strconv.Atoi(os.Args[1])
	unit, _ := strconv.Atoi(os.Args[2])
	[]func(int){%s}[program](unit)
}
`
