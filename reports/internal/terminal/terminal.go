// Package terminal shows a program's output as a terminal would have left it.
//
// It follows carriage returns, backspaces, the codes that move the cursor and
// those that erase, and every kind of colour. Other codes are dropped. A line
// has no right edge, and a line feed also returns the carriage.
package terminal

import (
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The cursor can go back this many lines, and jump this far to the right. The
// bounds keep time and memory in proportion to the output.
const (
	height = 200
	reach  = 500
)

// HTML returns the content for a pre element: text, and spans with styles.
func HTML(output string) string {
	if !strings.ContainsFunc(output, isCode) {
		return html.EscapeString(strings.ToValidUTF8(strings.TrimRight(output, "\n"), "\uFFFD"))
	}
	s := screen{lines: make([][]cell, 1), styles: []style{{}}, known: map[style]int32{{}: 0}}
	for output != "" {
		output = s.step(output)
	}
	for _, line := range s.lines {
		s.flush(line)
	}
	return strings.TrimRight(s.out.String(), "\n")
}

func isCode(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

type cell struct {
	r     rune
	style int32 // an index of screen.styles
}

type screen struct {
	lines    [][]cell // those that the cursor can still reach
	row, col int
	pen      int32 // the style of what is written next

	styles []style
	known  map[style]int32
	css    map[int32]string
	out    strings.Builder
}

// step acts on the first character or code of the output, and returns the rest.
func (s *screen) step(output string) string {
	r, size := utf8.DecodeRuneInString(output)
	switch {
	case r == '\x1b':
		return s.escape(output[1:])
	case r == '\n':
		s.row, s.col = s.row+1, 0
		if s.row == len(s.lines) {
			s.lines = append(s.lines, nil)
		}
		if len(s.lines) > height {
			s.flush(s.lines[0])
			s.lines[0] = nil
			s.lines, s.row = s.lines[1:], s.row-1
		}
	case r == '\r':
		s.col = 0
	case r == '\b':
		s.col = max(0, s.col-1)
	case !isCode(r):
		line := s.lines[s.row]
		for len(line) <= s.col {
			line = append(line, cell{r: ' '})
		}
		line[s.col] = cell{r, s.pen}
		s.lines[s.row] = line
		s.col++
	}
	return output[size:]
}

// escape acts on the code that follows an ESC, and returns what follows the code.
func (s *screen) escape(code string) string {
	if code == "" {
		return ""
	}
	switch code[0] {
	case '[':
		end := 1 + prefix(code[1:], 0x20, 0x3f)
		if end == len(code) || code[end] < 0x40 || code[end] > 0x7e {
			return code[end:]
		}
		s.control(code[end], code[1:end])
		return code[end+1:]
	case ']', 'P', 'X', '^', '_': // a title, link or the like, up to BEL or ESC \
		end := strings.IndexAny(code, "\a\x1b\n")
		if end < 0 {
			return ""
		}
		return code[end:]
	}
	end := prefix(code, 0x20, 0x2f)
	if end < len(code) && 0x30 <= code[end] && code[end] <= 0x7e {
		end++
	}
	return code[end:]
}

// prefix counts the leading bytes of s that lie from low to high.
func prefix(s string, low, high byte) int {
	n := 0
	for n < len(s) && low <= s[n] && s[n] <= high {
		n++
	}
	return n
}

// control carries out ESC [ parameters command.
func (s *screen) control(command byte, parameters string) {
	if strings.ContainsAny(parameters, "<=>?") { // a private code, such as "hide the cursor"
		return
	}
	first, second, _ := strings.Cut(parameters, ";")
	n, row := number(first), s.row
	steps := max(n, 1)
	switch command {
	case 'm':
		s.setPen(s.styles[s.pen].apply(parameters))
	case 'A':
		row -= steps
	case 'B':
		row += steps
	case 'C':
		s.col = max(s.col, min(s.col+steps, reach))
	case 'D':
		s.col = max(0, s.col-steps)
	case 'E':
		row, s.col = row+steps, 0
	case 'F':
		row, s.col = row-steps, 0
	case 'G':
		s.col = min(steps, reach) - 1
	case 'H', 'f':
		row, s.col = steps-1, min(max(number(second), 1), reach)-1
	case 'K':
		s.eraseLine(n)
	case 'J':
		s.eraseLine(n)
		if n != 0 {
			clear(s.lines[:s.row])
		}
		if n != 1 {
			s.lines = s.lines[:s.row+1]
		}
	}
	if row != s.row {
		s.row, s.col = min(max(row, 0), height-1), min(s.col, reach)
		for len(s.lines) <= s.row {
			s.lines = append(s.lines, nil)
		}
	}
}

// number reads a parameter, which is 0 if absent.
func number(parameter string) int {
	n, _ := strconv.ParseUint(parameter, 10, 16) // the largest, if out of range
	return int(n)
}

// eraseLine erases to the right of the cursor (0), to its left (1), or both.
func (s *screen) eraseLine(mode int) {
	line := s.lines[s.row]
	switch {
	case mode == 0:
		line = line[:min(s.col, len(line))]
	case mode == 1 && s.col < min(len(line)-1, reach):
		for i := range line[:s.col+1] {
			line[i] = cell{r: ' '}
		}
	default:
		line, s.col = line[:0], min(s.col, reach)
	}
	s.lines[s.row] = line
}

func (s *screen) setPen(st style) {
	i, ok := s.known[st]
	if !ok {
		i = int32(len(s.styles))
		s.styles, s.known[st] = append(s.styles, st), i
	}
	s.pen = i
}

// flush writes out a line that can change no more.
func (s *screen) flush(line []cell) {
	var text []byte
	for len(line) > 0 {
		pen := line[0].style
		for text = text[:0]; len(line) > 0 && line[0].style == pen; line = line[1:] {
			text = utf8.AppendRune(text, line[0].r)
		}
		if pen == 0 {
			s.out.WriteString(html.EscapeString(string(text)))
			continue
		}
		if s.css[pen] == "" {
			if s.css == nil {
				s.css = map[int32]string{}
			}
			s.css[pen] = s.styles[pen].css()
		}
		s.out.WriteString(`<span style="` + s.css[pen] + `">` + html.EscapeString(string(text)) + "</span>")
	}
	s.out.WriteByte('\n')
}
