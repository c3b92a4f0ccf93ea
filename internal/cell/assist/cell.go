package assist

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/dialect"
)

const (
	parseMode = parser.ParseComments | parser.SkipObjectResolution | parser.AllErrors
	preamble  = "package main\n"
	mainStart = "func main() {"
)

// toGo turns a cell into the beginning of a Go file, and moves an offset with
// it. Special lines and a package clause become blank, and %% opens a function
// that is left open.
func toGo(code string, offset int) (src string, moved int, c *dialect.Cell) {
	c, _ = dialect.Parse(code)
	before := dialect.Lines(code[:offset])
	line, column := len(before), len(before[len(before)-1])
	lines := make([]string, len(dialect.Lines(code)))
	copy(lines, strings.Split(c.Go, "\n"))
	if c.MainLine > 0 {
		lines[c.MainLine-1] = ""
	}
	if c.HasBody {
		lines[c.MainLine-1] = mainStart
	}
	if slices.Contains(c.Special, line) {
		column = len(lines[line-1])
	}
	moved = len(preamble) + min(column, len(lines[line-1]))
	for _, above := range lines[:line-1] {
		moved += len(above) + 1
	}
	return preamble + strings.Join(lines, "\n"), moved, c
}

// firstStatement returns the offset of the first thing at the top level of a
// Go file that is not a declaration, or -1.
func firstStatement(src string) int {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(src))
	s.Init(file, []byte(src), nil, 0)
	for depth, last := 0, token.SEMICOLON; ; {
		pos, tok, _ := s.Scan()
		switch tok {
		case token.EOF:
			return -1
		case token.PACKAGE, token.IMPORT, token.CONST, token.TYPE, token.VAR, token.FUNC, token.SEMICOLON:
		default:
			if depth == 0 && last == token.SEMICOLON {
				return file.Offset(pos)
			}
		}
		switch last = tok; tok {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		}
	}
}

// An ending tells what a piece of Go leaves unfinished.
type ending struct {
	closers string // the brackets that would close it
	inText  bool   // within a raw string or a comment
	midway  bool   // after an operator or a keyword
}

func scan(src string) ending {
	var (
		e    ending
		open []byte
		s    scanner.Scanner
	)
	s.Init(token.NewFileSet().AddFile("", -1, len(src)), []byte(src), func(_ token.Position, msg string) {
		e.inText = e.inText || msg == "raw string literal not terminated" || msg == "comment not terminated"
	}, 0)
	for {
		_, tok, _ := s.Scan()
		switch tok {
		case token.EOF:
			slices.Reverse(open)
			e.closers = string(open)
			return e
		case token.LPAREN:
			open = append(open, ')')
		case token.LBRACK:
			open = append(open, ']')
		case token.LBRACE:
			open = append(open, '}')
		case token.RPAREN, token.RBRACK, token.RBRACE:
			open = open[:max(0, len(open)-1)]
		}
		// The scanner supplies a semicolon wherever a statement may end.
		e.midway = tok != token.SEMICOLON
	}
}

// parseCell parses a cell that is being typed, and returns the position of the
// cursor in it. If the whole does not parse, it tries what stands before the
// cursor, finished in the ways that a statement can be.
func parseCell(fset *token.FileSet, code string, cursor int) (*ast.File, token.Pos) {
	src, cursor, c := toGo(code, cursor)
	hasBody := c.HasBody
	if at := firstStatement(src); 0 <= at && at <= cursor {
		// The author has not written the %% yet, or is only looking something up.
		const open = "func _() {"
		if main := strings.Index(src, "\n"+mainStart); c.HasBody && main > at {
			src = src[:main] + "\n" + strings.Repeat(" ", len(mainStart)) + src[main+1+len(mainStart):]
		}
		src, cursor, hasBody = src[:at]+open+src[at:], cursor+len(open), true
	}
	head := src[:wordEnd(src, cursor)]
	if hasBody {
		src += "\n}"
	}
	closers := scan(head).closers
	attempts := []string{src, head + closers}
	for i := range len(closers) + 1 {
		attempts = append(attempts, head+closers[:i]+" {}"+closers[i:]) // the head of an if, a for or a func
		if i == 8 {
			break
		}
	}
	best := attempts[1]
	if i := slices.IndexFunc(attempts, parses); i >= 0 {
		best = attempts[i]
	}
	f, _ := parser.ParseFile(fset, "cell.go", best, parseMode)
	return f, f.FileStart + token.Pos(cursor)
}

func parses(src string) bool {
	_, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	return err == nil
}

// A Status tells whether a cell is ready to run, in the words of Jupyter's protocol.
type Status string

// The statuses of a cell.
const (
	Complete   Status = "complete"
	Incomplete Status = "incomplete"
	Invalid    Status = "invalid"
)

// Finished tells a console whether to run a cell or to ask for another line,
// and how to indent that. What follows %% goes on until an empty line.
func Finished(code string) (status Status, indent string) {
	src, _, c := toGo(code, 0)
	isScript, hasBody := c.IsScript(), c.HasBody
	end := scan(src)
	if hasBody {
		src += "\n}"
		end = scan(strings.Replace(src[:len(src)-2], mainStart, "", 1))
	}
	lastLine := code[strings.LastIndexByte(code, '\n')+1:]
	switch {
	case isScript && strings.TrimSpace(lastLine) == "":
		return Complete, ""
	case isScript, end.inText:
		return Incomplete, ""
	case end.closers != "" || end.midway:
		return Incomplete, strings.Repeat("\t", len(end.closers))
	case !parses(src):
		return Invalid, ""
	case hasBody && strings.TrimSpace(lastLine) != "", strings.HasSuffix(code, `\`):
		return Incomplete, ""
	}
	return Complete, ""
}
