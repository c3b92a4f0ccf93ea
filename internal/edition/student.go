package edition

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
)

const solutionTag = "solution"

// Student turns nb into its student edition: it is [Strip], and then drops the
// emptied cells.
func Student(nb *notebook.Notebook) error {
	if err := Strip(nb); err != nil {
		return err
	}
	nb.Cells = slices.DeleteFunc(nb.Cells, func(c notebook.Cell) bool { return c.HasTag(solutionTag) })
	return nil
}

// Strip empties the cells tagged solution, and replaces each region from
// "// BEGIN SOLUTION" to "// END SOLUTION" with a prompt. Saved outputs that may
// depend on a solution go too. Cells keep their places, so that an error from
// running the result names a cell as its author counts.
func Strip(nb *notebook.Notebook) error {
	language := nb.Language()
	secrets := secrets{opaque: language != "" && language != "go", names: map[string]bool{}}
	for i := range nb.Cells {
		c := &nb.Cells[i]
		original := *c
		if c.HasTag(solutionTag) {
			*c = notebook.Cell{Type: notebook.Raw, Metadata: map[string]any{"tags": []any{solutionTag}}}
		} else if err := stripRegions(c); err != nil {
			return fmt.Errorf("%s: cell %d, %w", nb.Path, i+1, err)
		}
		if original.Type == notebook.Code && (c.Source != original.Source || secrets.usedBy(c.Source)) {
			c.Outputs, c.Count = nil, 0
			secrets.add(original.Source)
		}
	}
	return nil
}

var (
	// A marker fills its line. In capitals it may have words after it.
	marker = regexp.MustCompile(`^([ \t]*)(//|#|<!--)[/# \t]*(?:(BEGIN|END)[ _-]+SOLUTION\b.*|(?i:(begin|end)[ _-]+solution)\W*)$`)
	// A marker after code would be passed over, and its solution published.
	lateMarker = regexp.MustCompile(`(//|/\*)\s*(BEGIN|END)[ _-]+SOLUTION\s*(\*/)?\s*$`)

	prompts = map[string]string{"//": "// YOUR CODE HERE", "#": "# YOUR CODE HERE", "<!--": "*Your answer here.*"}
)

func stripRegions(c *notebook.Cell) error {
	var kept []string
	opened := 0 // the line on which the current region began
	for i, line := range strings.Split(c.Source, "\n") {
		m := marker.FindStringSubmatch(line)
		switch {
		case m == nil && c.Type == notebook.Code && lateMarker.MatchString(line):
			return fmt.Errorf("line %d: a solution marker must be a // comment on a line of its own", i+1)
		case m == nil:
			if opened == 0 {
				kept = append(kept, line)
			}
		case strings.EqualFold(m[3]+m[4], "begin"):
			if opened != 0 {
				return fmt.Errorf("line %d: BEGIN SOLUTION has no END SOLUTION before the next one, on line %d", opened, i+1)
			}
			opened, kept = i+1, append(kept, m[1]+prompts[m[2]])
		case opened == 0:
			return fmt.Errorf("line %d: END SOLUTION has no BEGIN SOLUTION", i+1)
		default:
			opened = 0
		}
	}
	if opened != 0 {
		return fmt.Errorf("line %d: BEGIN SOLUTION has no END SOLUTION", opened)
	}
	source := strings.Join(kept, "\n")
	if source == c.Source {
		return nil
	}
	for name := range c.Attachments {
		if !strings.Contains(source, name) && !strings.Contains(source, strings.ReplaceAll(name, " ", "%20")) {
			delete(c.Attachments, name)
		}
	}
	if _, unknownType := c.Extra["source"]; unknownType {
		c.Extra["source"] = source
	}
	c.Source = source
	return nil
}

// secrets tracks through which names a solution can reach a later cell's output.
type secrets struct {
	opaque bool // the notebook is not in Go, so its names cannot be followed
	all    bool // any later cell may be affected
	names  map[string]bool
}

var (
	identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
	// These act on later cells without being named there.
	sideEffect = regexp.MustCompile(`(?m)^(//gonb:)?(!|%%\w|%env|%cd)|^func init[_(]|^var _\b|\bos\.(Create|WriteFile|OpenFile)\(`)
)

func (s *secrets) add(source string) {
	decls, err := parseDeclarations(source)
	if s.opaque || err != nil || sideEffect.MatchString(source) {
		s.all = true
		return
	}
	for _, name := range decls.names() {
		if name != "_" && name != "main" {
			s.names[name] = true
		}
	}
}

func (s *secrets) usedBy(source string) bool {
	return s.all || slices.ContainsFunc(identifier.FindAllString(source, -1), func(id string) bool { return s.names[id] })
}
