// Package cell turns notebook cells into Go programs, and the compiler's and
// the runtime's complaints back into places in cells. It starts no process and
// reads no file, so the kernel, a page and the marker all share it.
//
// A driver adds a cell to a [Session], begins its [Build], and compiles and
// runs the source in its own way. The work is divided so:
//
//	dialect       splits a cell into special lines and Go code
//	declarations  remembers declarations and composes programs
//	assist        completes names and gives help, for the editors
//	habits        tells people who come from Python how Go says it
//	cell          chooses imports, plans shared programs, and explains failures
//	wasm          changes a program that was linked for the browser or the sandbox
//
// # Declaring again
//
// A name that is declared again replaces the earlier one of the same kind. In another kind (a
// type, then a function) it is a compile error until %rm forgets the old one. A type that is
// declared again keeps its methods. A const block is kept whole: declaring its first name again
// drops the block, and declaring a later name alone is an error. After var a, b = f(), declaring
// either again forgets both.
//
// Initialisers run in the order of the variables' names, each after those that it depends on.
// Then init runs, and then the functions named init_x, in the order of their names.
//
// # Shared builds
//
// Linking is most of what a cell costs, so consecutive cells may share one executable. Each still
// runs in its own process, with the outputs and errors that it would have alone. A cell starts a
// new build if it:
//
//   - declares a name again, or declares or imports one that an earlier cell used for something else;
//   - adds a method to an earlier cell's type, or to an alias;
//   - adds an init function, or a variable whose initialiser calls a function or could panic;
//   - differs from the cell before in its use of third-party packages, the author's own, or
//     standard ones that register themselves or use cgo, such as image/png and os/user;
//   - has a special line other than %%, %main, %args or %exec;
//   - looks at its own call stack.
//
// With %goflags set or a file embedded, every cell is built by itself.
//
// # Cells that GoNB gets wrong
//
// These work here but not in GoNB v0.11.2, and "knightbook check" warns of each.
//
//   - In a raw string or block comment, GoNB removes a line that starts with %, ! or package, and
//     runs a ! line. Indent the line.
//   - A const block that starts with _ and has a second _ vanishes. Name the first constant.
//   - Several constants on one line of a block with iota get wrong values. Write one a line.
//   - Value-receiver methods of one name on two generic types replace each other. Use pointer receivers.
//   - Of two blank imports, only the last takes effect. Import one by name.
//   - Two imports that end in the same /v2 replace each other. Give one an alias.
//   - Pipes, $NAME and single quotes after %%script are passed on as they are, because there is no
//     shell. Use %%bash.
//   - Arguments after %%bash or %%sh are an error. Write %%script bash ARGS.
//   - A //go:embed variable stays empty. Use os.ReadFile.
//   - A line with only % and a space kills the kernel. Remove it.
package cell
