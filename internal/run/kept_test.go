//go:build unix

package run

import (
	"fmt"
	"strings"
	"testing"
)

// move runs a cell for a control, and checks its text and whether it was built.
func (c *console) move(source string, n int, want string, built bool) {
	c.t.Helper()
	c.count++
	c.text.Reset()
	before := c.builds
	if err := c.Adjust(c.t.Context(), c.count, source, fmt.Sprintf(`{"n": %d}`, n), c); err != nil {
		c.text.WriteString(err.Error())
	}
	if got := c.text.String(); !strings.HasPrefix(got, want) || (c.builds > before) != built {
		c.t.Errorf("n = %d gave %q after %d builds; want %q, and built = %v", n, got, c.builds-before, want, built)
	}
}

func TestAMoveCompilesOnlyWhatHasChanged(t *testing.T) {
	t.Parallel()
	opts := options(t)
	writeFiles(t, opts.Dir, map[string]string{"go.mod": "module a.test/m\ngo 1.26\n", "p/p.go": "package p\nconst V = 100\n"})
	const slides = "func own() int { return p.V }\n%%\nn := show.Slider(\"n\", 0, 9, 1)\nfmt.Println(own() + scale*10/n)"
	c := newConsole(t, opts)
	c.expect("const scale = 1", "")
	c.expect(slides, "110\n")
	c.move(slides, 2, "105\n", false)

	c.expect("import \"sort\"\nfunc later() { sort.Ints(nil) }\n%%\nfmt.Println(show.Slider(\"n\", 0, 9, 3))", "3\n")
	c.expect("const scale = 1", "")
	c.move(slides, 5, "102\n", false)
	c.move(slides, 0, "cell [7], line 4: panic: runtime error: integer divide by zero", false)

	c.expect("const scale = 2", "")
	c.move(slides, 2, "110\n", true)
	writeFiles(t, opts.Dir, map[string]string{"p/p.go": "package p\nconst V = 200\n"})
	c.move(slides, 2, "210\n", true)
	c.move(slides, 4, "205\n", false)
	c.expect("func init() { fmt.Print(\"first \") }", "first ")
	c.move(slides, 4, "first 205\n", true)
	c.move(strings.Replace(slides, "+", "-", 1), 4, "first 195\n", true)
	c.expect("%goflags -tags=x", "%goflags=[\"-tags=x\"]\n")
	c.move(slides, 4, "first 205\n", true)
	c.expect(slides, "first 220\n")
}
