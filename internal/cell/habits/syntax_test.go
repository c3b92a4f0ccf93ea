package habits

import (
	"go/scanner"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A line of Go may be blamed for a mistake elsewhere, and must then not be taken for Python.
func TestNoLineOfGoIsAHabit(t *testing.T) {
	if testing.Short() {
		t.Skip("reads part of Go's source")
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"slices/slices.go", "container/list/list.go", "text/scanner/scanner.go", "net/mail/message.go", "go/printer/nodes.go"}
	for _, name := range names {
		source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "src", name))
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range codeLines(source) {
			if hints := Syntax([]string{line}); hints != nil {
				t.Errorf("%s: %s\n%q", name, line, hints)
			}
		}
	}
}

// codeLines returns the different lines of a file on which a token starts.
func codeLines(source []byte) (code []string) {
	var s scanner.Scanner
	file, lines, seen := token.NewFileSet().AddFile("", -1, len(source)), strings.Split(string(source), "\n"), map[string]bool{}
	s.Init(file, source, nil, 0)
	for pos, kind, _ := s.Scan(); kind != token.EOF; pos, kind, _ = s.Scan() {
		if line := strings.TrimSpace(lines[file.PositionFor(pos, false).Line-1]); !seen[line] {
			seen[line], code = true, append(code, line)
		}
	}
	return code
}
