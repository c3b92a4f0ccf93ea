// Package run runs notebook cells written in GoNB's dialect of Go, which
// docs/cells.md describes. Run executes a whole notebook; a Session executes
// cells one at a time, for a kernel. A Host gives GoNB the same build folder.
//
// Each Go cell is a new process, built from its own declarations and those
// remembered from earlier cells. The work is divided so:
//
//	cell       turns cells into programs, and explains their failures
//	workspace  holds go.mod and go.work, and finds imports
//	toolchain  compiles and links
//	process    runs a program and collects its output
//
// # Imports
//
// A missing import is taken from the first of these that has a package with that name and those symbols:
//
//  1. The standard library. The name rand is crypto/rand, math/rand/v2 or math/rand, in that order,
//     and template is text/template unless only html/template has the symbols.
//  2. The module that holds the notebook, then knightlib and the packages below it, exercise and verify.
//  3. The modules that those require or that were fetched. Of the library's, only x/sys, go-echarts
//     and gonum's stat and distuv count, and the first use of one downloads it.
//  4. Unless %noautoget is in force, any module in Go's download cache.
//
// Where a name fits two packages equally well, as template, scanner and pprof can, GoNB takes either
// at random, so the author gets a warning. Fetching a module leaves those that Knightbook's library
// imports at their pinned versions, even if the new module asks for later ones.
//
// # The author's own module
//
// The other modules and the replacements of its go.work are used; GOWORK=off leaves that file out,
// and GOWORK=FILE names another. The godebug lines of go.work apply if it is used, and else those of
// go.mod. The go line holds for the module's packages, while cells have the language and the GODEBUG
// defaults of the installed Go. A vendor folder is not used, and a warning says so: the same versions
// come from Go's module cache.
//
// An inherited GOOS or GOARCH is ignored. Of GOFLAGS, only -tags, -race, -trimpath, -modcacherw and
// -p are kept.
//
// # Recorded output
//
// A whole notebook's output is recorded in a form that repeats. Between two displays, all standard
// output comes first and then all standard error. A display that was updated is recorded in its last
// version. Progress bars, the chart library's set-up and Go's download messages are left out. The
// build folder's path is recorded as $GONB_TMP_DIR.
//
// # Processes
//
// An interrupt sends SIGINT to the cell and its children, and kills them after two seconds. A process
// that a cell leaves in the background lives until the notebook ends. If Knightbook itself is killed,
// those processes and the build folder still go; the exception is a daemon that has left its process
// group and its parent.
package run
