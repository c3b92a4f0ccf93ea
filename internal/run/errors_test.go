//go:build unix

package run

import "testing"

func TestCompileErrors(t *testing.T) {
	t.Parallel()
	c := newConsole(t, options(t))
	c.expect("func double(n int) int {\n\treturn scale * n\n}\nconst scale = 2\n%%\nwalk, path := 1, 2\n_, _ = walk, path", "")
	c.expect("%%\nprintln(walk)", `cell [2], line 2: undefined: walk
    println(walk)
            ^
hint: walk was declared below %% in cell [1] and ended with it; to keep it, declare it above the %% line, as in var walk = …`)
	c.expect("%%\nprintln(path.Len)", `cell [3], line 2: undefined: path.Len
    println(path.Len)
                 ^
hint: path was declared below %% in cell [1] and ended with it; to keep it, declare it above the %% line, as in var path = …`)
	c.expect("\n1 + 1", `cell [4], line 2: expected declaration, found 1
    1 + 1
    ^
hint: statements go below a line that holds %%`)
	c.expect("const scale = 0.5", `cell [5] failed: cell [1], line 2: scale (untyped float constant 0.5) truncated to int
    return scale * n
           ^`)
	c.expect("!echo first\ntype scale int", `first
cell [6], line 2: scale redeclared in this block
	cell [1], line 4: other declaration of scale
    type scale int
         ^
hint: the const scale is remembered from cell [1]; to forget it, put the line %rm scale at the top of this cell`)
	c.expect("%%\nif true {\n", "cell [7], line 2: expected '}', found 'EOF'\n    if true {")
	c.expect("var (\n\té, b = \"é\", nope\n)", "cell [8], line 2: undefined: nope\n    é, b = \"é\", nope\n                ^\n"+
		"hint: if nope is from an earlier cell, run the cells above first: a new kernel knows none")
	c.expect("%%\nprintln(double(4))", "8\n")
	const above = "\nhint: functions and imports go above the line that holds %%"
	c.expect("%%\nfunc f() {}", "cell [10], line 2: expected '(', found f\n    func f() {}\n         ^"+above)
	c.expect("%%\nimport \"os\"", "cell [11], line 2: expected statement, found 'import'\n    import \"os\"\n    ^"+above)
	c.expect("func f(n int) int {\n\treturn n\n\n%%\nprintln(f(1))",
		"cell [12], line 4: the code above this line is unfinished\nhint: look for a { or ( that is never closed")
}

func TestCrashes(t *testing.T) {
	t.Parallel()
	c := newConsole(t, options(t))
	c.expect("type T struct{ x int }\nfunc (t *T) get() int {\n\treturn t.x\n}\n%%\nprintln(\"panic: not yet\")\nvar t *T\nprintln(t.get())", `panic: not yet
cell [1], line 3: panic: runtime error: invalid memory address or nil pointer dereference
    return t.x
cell [1], line 8: called from main
    println(t.get())`)
	c.expect("%%\nselect {}", "cell [2], line 2: fatal error: all goroutines are asleep - deadlock!\n    select {}")
	c.expect("%%\npanic(&T{})", "cell [3], line 2: panic: (*main.T) 0x…\n    panic(&T{})")
	c.expect("func deep(n int) int { return deep(n+1) + 1 }\n%%\ndebug.SetMaxStack(1e6)\ndeep(0)", `cell [4], line 1: fatal error: stack overflow: does deep call itself without end?
    func deep(n int) int { return deep(n+1) + 1 }
cell [4], line 4: called from main
    deep(0)`)
	c.expect("//go:noinline\nfunc roomy(n int) int { var room [999]int; room[n%999] = n; return room[n%7] }\nfunc spin(n int) int { return roomy(n) + spin(n+1) }\n%%\ndebug.SetMaxStack(1e6)\nspin(0)",
		`cell [5], line 3: fatal error: stack overflow: does spin call itself without end?
    func spin(n int) int { return roomy(n) + spin(n+1) }
cell [5], line 6: called from main
    spin(0)`)
	c.expect("var wide, turn func(int) int\n%%\nwide = func(n int) int { var room [999]int; room[n%999] = n; return room[n%7] }\nturn = func(n int) int { return wide(n) + turn(n+1) }\ndebug.SetMaxStack(1e6)\nturn(0)",
		`cell [6], line 4: fatal error: stack overflow: does a function in main call itself without end?
    turn = func(n int) int { return wide(n) + turn(n+1) }
cell [6], line 6: called from main
    turn(0)`)
	c.expect("%%\nprintln(\"panic: recovered\\n\\ngoroutine 1 [running]:\")", "panic: recovered\n\ngoroutine 1 [running]:\n")
	c.expect("%%\nprintln(\"panic: only a word\")", "panic: only a word\n")
}

func TestStopsNameTheLine(t *testing.T) {
	t.Parallel()
	c := newConsole(t, options(t))
	c.expect("func field() *knightlib.Field {\n\treturn show.Must(knightlib.Search{}.Within(-1))\n}\n%%\nprint(\"so far \")\nfield()", `so far cell [1], line 2: moves must be at least 0, not -1
    return show.Must(knightlib.Search{}.Within(-1))
cell [1], line 6: called from main
    field()`)
	c.expect("%%\ndefer func() { recover() }()\nverify.That(\"pigs fly\", false)", `cell [2], line 3: this does not hold: pigs fly
    verify.That("pigs fly", false)`)
}

func TestFailingInitialiserSuggestsForgetting(t *testing.T) {
	t.Parallel()
	c := newConsole(t, options(t))
	const failure = `cell [1], line 1: panic: no
    func f() int { panic("no") }
cell [1], line 2: called from init
    var a, b = 1, f()
hint: the initialiser of b is remembered, and runs at the start of every cell; declare it again without the fault, or forget it with %rm b`
	c.expect("func f() int { panic(\"no\") }\nvar a, b = 1, f()", failure)
	c.expect("%%\nprintln(a)", "cell [2] failed: "+failure)
	c.expect("%rm b\n%%\nprintln(a)", ". removed var b\n1\n")
}
