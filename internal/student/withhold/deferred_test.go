package withhold

import (
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

const (
	starter = "func f(n int) (r int) {\n\t// BEGIN SOLUTION\n\tr = n\n\t// END SOLUTION\n\treturn r\n}\n"
	hidden  = "\t// BEGIN HIDDEN CHECK\n\tif f(2) != 2 {\n\t\treturn errors.New(\"no\")\n\t}\n\t// END HIDDEN CHECK\n"
	news    = `fmt.Println("This exercise is checked after you hand it in.")`
)

func TestChecksThatAreAllHidden(t *testing.T) {
	const (
		named    = "func try() error {\n" + hidden + "\treturn nil\n}"
		visible  = "exercise.Check(func() error { return want(f(1)) })"
		later    = "%%\nexercise.Check(func() error { return want(f(7)) })"
		asBefore = "as before"
	)
	check := func(body string) string { return "exercise.Check(func() error {\n" + body + "})" }
	kept := func(body string) string { return "_ = func() error {\n" + body + "}\n" + news }
	for name, c := range map[string]struct {
		above, main, hiddenCell string
		want                    string // below %%
		tagged                  bool
	}{
		"a literal":           {main: check(hidden + "\treturn nil\n"), want: news, tagged: true},
		"a named function":    {above: named, main: "exercise.Check(try)", want: news, tagged: true},
		"a result handed on":  {above: named, main: check("\treturn try()\n"), want: kept("\treturn try()\n"), tagged: true},
		"a result wrapped":    {above: named, main: check("if err := try(); err != nil { return wrap(err) }\nreturn nil\n"), want: kept("if err := try(); err != nil { return wrap(err) }\nreturn nil\n"), tagged: true},
		"a named result":      {main: "exercise.Check(func() (err error) {\n" + hidden + "\treturn\n})", want: news, tagged: true},
		"errors joined":       {main: check("var all []error\n" + hidden + "return errors.Join(all...)\n"), want: kept("var all []error\nreturn errors.Join(all...)\n"), tagged: true},
		"a local in use":      {main: "n := 2\n" + check("_ = f(n)\n"+hidden+"return nil\n"), want: "n := 2\n" + kept("_ = f(n)\nreturn nil\n"), tagged: true},
		"a local function":    {main: "try := func() error {\n" + hidden + "return nil\n}\nexercise.Check(try)", want: "try := func() error {\nreturn nil\n}\n_ = try\n" + news, tagged: true},
		"a helper's check":    {above: "func run() {\n" + check(hidden+"return nil\n") + "\n}", main: "run()", want: "run()", tagged: true},
		"a helper's argument": {above: named + "\nfunc run(s string, g func() error) { exercise.Check(g) }", main: `run("f", try)`, want: news, tagged: true},
		"the whole call":      {main: "// BEGIN HIDDEN CHECK\n" + visible + "\n// END HIDDEN CHECK", want: news, tagged: true},
		"only a hidden cell":  {main: "fmt.Println(f(1))", hiddenCell: later, want: "fmt.Println(f(1))\n" + news, tagged: true},
		"that, with no main":  {hiddenCell: later, want: news, tagged: true},
		"one check of two":    {main: visible + "\n" + check(hidden+"return nil\n"), want: visible + "\n" + news},

		"a case that shows":          {main: check(hidden + "return want(f(1))\n"), want: check("return want(f(1))\n")},
		"an error that is set":       {main: check("var err error\nset(&err)\n" + hidden + "return err\n"), want: check("var err error\nset(&err)\nreturn err\n")},
		"an answer that returns nil": {above: "func g() error { return nil }", main: check(hidden + "return g()\n"), want: check("return g()\n")},
		"nothing was hidden":         {main: check("return nil\n"), want: asBefore},
		"a function that recurs":     {above: "func g() error { return g() }", main: "exercise.Check(g)", want: asBefore},
		"a visible check too":        {main: visible, hiddenCell: later, want: asBefore},
		"a check in a package":       {main: "checks.F(f)", hiddenCell: later, want: asBefore},
		"another's hidden cell":      {above: "func g() {}", main: "fmt.Println(f(1))", hiddenCell: "%%\ng()", want: asBefore},
	} {
		source := starter
		if c.main != "" {
			source += "\n%%\n" + c.main
		}
		nb := book(code(c.above), code(source, "exercise"), code(c.hiddenCell, "hidden-check"))
		teachers := nb.Cells[1]
		if err := strip(nb); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if c.want == asBefore {
			c.want = c.main
		}
		_, got, _ := strings.Cut(nb.Cells[1].Source, "%%\n")
		if tagged := nb.Cells[1].HasTag(deferredTag); got != c.want || tagged != c.tagged {
			t.Errorf("%s: tagged is %v, with\n%s\nwant %v, with\n%s", name, tagged, got, c.tagged, c.want)
		}
		if teachers.HasTag(deferredTag) {
			t.Errorf("%s: the teacher's cell got the tag", name)
		}
	}
}

func TestSavedOutputSaysWhenItIsChecked(t *testing.T) {
	exercise := code("func f() int { return 0 }", "exercise")
	exercise.Count = 1
	nb := book(exercise, code("%%\nexercise.Check(func() error { return want(f()) })", "hidden-check"))
	if err := strip(nb); err != nil {
		t.Fatal(err)
	}
	if got := nb.Cells[0].Outputs; len(got) != 1 || got[0].Type != notebook.Stream || got[0].Text != deferredNews+"\n" {
		t.Errorf("got %+v", got)
	}
}
