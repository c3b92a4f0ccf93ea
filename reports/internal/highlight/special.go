package highlight

import (
	"regexp"
	"strings"

	"example.com/knightbook/internal/cell/dialect"
)

// specialLines returns the start and end of each line that is a command for the
// kernel, such as %env or !ls, and not code.
func specialLines(source string, isGo bool) (special [][2]int) {
	if !isGo {
		for _, m := range pythonToken.FindAllStringSubmatchIndex(source, -1) {
			if m[2] >= 0 {
				special = append(special, [2]int{m[2], m[3]})
			}
		}
		return special
	}
	starts := []int{0}
	for _, line := range strings.SplitAfter(source, "\n") {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	cell, _ := dialect.Parse(source)
	for _, line := range cell.Special {
		special = append(special, [2]int{starts[line-1], starts[line]})
	}
	return special
}

// pythonToken matches IPython's special lines, as its group, and the comments
// and strings that could hide one.
var pythonToken = regexp.MustCompile(`(?m)(^[%!](?:.*\\\n)*.*\n?)|#.*|(?s:""".*?(?:"""|\z)|'''.*?(?:'''|\z))|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'`)
