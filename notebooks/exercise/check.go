package exercise

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"
)

// Check checks an exercise of your own. Try calls the student's answer, and
// returns nil if it is right. Check then prints "Correct.", and otherwise
// "Not yet: " and the error, which should name a case but not its right value.
//
// Call it below a cell's %% line. "knightbook mark" gives an exercise its
// points if all its checks pass.
func Check(try func() error) { check(try) }

// patience is how long an answer may take over all its cases.
const patience = 20 * time.Second

// check prints the verdict of try, which returns nil for a right answer. Every
// check goes through it: marking and live pages build this package with another
// in its place, to hear the verdicts.
func check(try func() error) { fmt.Println(verdict(try, patience)) }

func verdict(try func() error, limit time.Duration) string {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if p := recover(); p != nil {
				done <- fmt.Errorf("your code panicked%s: %v", panicPlace(), p)
			}
		}()
		done <- try()
	}()
	var err error
	select {
	case err = <-done:
	case <-time.After(limit):
		err = errors.New("your code is too slow, or has a loop that never ends")
	}
	if err != nil {
		return fmt.Sprintf("Not yet: %s.", strings.TrimSuffix(err.Error(), "."))
	}
	return "Correct."
}

// panicPlace says where the notebook's own code was when the current panic
// began, as in " in everHome, on line 3 of its cell". It returns "" if that
// code is not on the stack.
func panicPlace() string {
	stack := make([]uintptr, 200)
	frames := runtime.CallersFrames(stack[:runtime.Callers(0, stack)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if name, ok := strings.CutPrefix(frame.Function, "main."); ok {
			return place(name, frame.File, frame.Line)
		}
	}
	return ""
}

func place(function, file string, line int) string {
	for _, inner := range []string{".func", "-range", "[...]"} { // closures, loop bodies, type arguments
		function, _, _ = strings.Cut(function, inner)
	}
	function = strings.NewReplacer("(*", "", ")", "").Replace(function)
	inMain := function == "main" || strings.HasPrefix(function, "main_cell")
	// GoNB joins the cells into one file, whose lines mean nothing to the student.
	switch inCell := strings.Contains(file, "notebook/cell-"); {
	case inCell && inMain:
		return fmt.Sprintf(" on line %d of this cell", line)
	case inCell:
		return fmt.Sprintf(" in %s, on line %d of its cell", function, line)
	case inMain:
		return ""
	}
	return " in " + function
}
