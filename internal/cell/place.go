package cell

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
)

// A place is a position in a cell. Any suffix of its fields may be 0, for unknown.
type place struct{ serial, line, column int }

type diagnostic struct {
	place
	text string
}

// parsePlace reads a match of declarations.Place.
func parsePlace(match []string) (p place) {
	p.serial, _ = strconv.Atoi(match[1])
	p.line, _ = strconv.Atoi(match[2])
	p.column, _ = strconv.Atoi(match[3]) // 0 if absent
	return p
}

// parseDiagnostics reads what the go command printed.
func parseDiagnostics(text string) (all []diagnostic) {
	for line := range strings.SplitSeq(text, "\n") {
		m := declarations.Place.FindStringSubmatch(line)
		switch {
		case strings.HasPrefix(line, "# "), strings.HasPrefix(line, "FAIL"), line == "":
		case m != nil && strings.HasPrefix(line, m[0]+": "):
			all = append(all, diagnostic{parsePlace(m), line[len(m[0])+2:]})
		case strings.HasPrefix(line, "\t") && all != nil:
			all[len(all)-1].text += "\n" + line
		default:
			all = append(all, diagnostic{text: line})
		}
	}
	return all
}

// clamp moves a place past the end of its cell, such as that of main's
// closing brace, to the last line.
func (s *Session) clamp(p place) place {
	if p.serial < 1 || p.serial > len(s.cells) {
		return place{}
	}
	lines := s.cells[p.serial-1].lines
	for len(lines) > 1 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	if p.line > len(lines) {
		p.line, p.column = len(lines), 0
	}
	if s.cells[p.serial-1].expression {
		p.column = 0
	}
	return p
}

// A namer says what to call a line of a cell, or with 0 the whole cell.
type namer = func(cell, line int) string

func (s *Session) placeName(cell, line int) string {
	name := fmt.Sprintf("cell %d", cell)
	if s.InKernel {
		name = fmt.Sprintf("cell [%d]", cell)
	}
	if line > 0 {
		name += fmt.Sprintf(", line %d", line)
	}
	return name
}

const maxExcerpt = 200

// excerpt returns the source line of a place, and a mark under its column.
func (s *Session) excerpt(p place) []string {
	if p.line <= 0 {
		return nil
	}
	c := s.cells[p.serial-1]
	line := c.lines[p.line-1]
	text := strings.TrimLeft(line, " \t")
	before := p.column - 1 - (len(line) - len(text))
	switch {
	case text == "" || c.Dialect.HasBody && p.line == c.Dialect.MainLine || len(text) > maxExcerpt:
		return nil
	case p.column == 0 || before < 0 || before > len(text):
		return []string{"    " + text}
	}
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, text[:before])
	return []string{"    " + text, "    " + indent + "^"}
}

// tidy rewrites the places in a message as the author knows them.
func (s *Session) tidy(text string, name namer) string {
	text = placeInProgram.ReplaceAllString(text, "")
	text = declarations.Place.ReplaceAllStringFunc(text, func(match string) string {
		if p := s.clamp(parsePlace(declarations.Place.FindStringSubmatch(match))); p.serial > 0 {
			return name(s.cells[p.serial-1].Number, p.line)
		}
		return match
	})
	if s.Tidy != nil {
		text = s.Tidy(text)
	}
	return text
}

var placeInProgram = regexp.MustCompile(`\[[^\[\]\n]*main(_test)?\.go:\d+:\d+\]`)
