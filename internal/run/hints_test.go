//go:build unix

package run

import (
	"regexp"
	"strings"
	"testing"
)

func TestHintsFollowTheOutput(t *testing.T) {
	t.Parallel()
	const starter = "func share(a, b int) float64 { return float64(a / b) }"
	const check = "\n%%\nexercise.Check(func() error { return fmt.Errorf(\"not %v\", share(1, 2)) })"
	opts := options(t)
	opts.Given = func() []string { return []string{starter + check} }
	c := newConsole(t, opts)
	c.expect(starter+check, "Not yet: not 0.\n")
	c.expect(strings.Replace(starter, "a / b", "2 * a / b", 1)+check, "Not yet: not 1.\n"+
		"hint: line 1: 2 * a / b divides whole numbers, which drops the remainder; to keep it, write: float64(2 * a) / float64(b)\n")
	c.expect("%%\nfmt.Println(share(1, 2))", "1\n")
	c.expect("%%\nword := \"0x1234\"\nprintln(3, word)", "3 0x1234\n")

	const nilMap = "hint: a map must be made before it takes a key; var alone makes none, so write, say: m := map[string]int{}"
	c.expect("%%\nvar m map[int]int\nm[1] = 2", "cell [5], line 3: panic: assignment to entry in nil map\n    m[1] = 2\n"+nilMap)

	for source, want := range map[string]string{
		"walls := []int{1}\nprint(walls)":                                        `^\[1/1\]0x\w+\nhint: line 3: print and println .* fmt.Println\(walls\)\n$`,
		"seen := map[int]bool{}\nprintln(\"seen\", seen)\nprintln(1)":            `hint: line 3: .* fmt.Println\("seen", seen\)\n$`,
		"var a, b any = 1, 2\nprintln(a)\nprintln(b)":                            `\)\nhint: print and println .* fmt.Println\(…\)\n$`,
		"var m map[int]int\nexercise.Check(func() error { m[1]++; return nil })": regexp.QuoteMeta("nil map.\n" + nilMap),
	} {
		c.text.Reset()
		if err := c.Execute(t.Context(), 6, "%%\n"+source, c); err != nil || !regexp.MustCompile(want).MatchString(c.text.String()) {
			t.Errorf("%s\ngave %v and\n%s", source, err, &c.text)
		}
	}
}

func TestWholeNotebooksGetNoHintsInTheirOutputs(t *testing.T) {
	t.Parallel()
	nb := book("%%\nn := 3\nfmt.Println(\"Not yet: \", n^2)")
	if err := Run(t.Context(), nb, options(t)); err != nil || len(nb.Cells[0].Outputs) != 1 {
		t.Errorf("got %v and %+v", err, nb.Cells[0].Outputs)
	}
}
