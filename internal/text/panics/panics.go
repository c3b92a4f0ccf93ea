// Package panics tells the user where in a notebook a panic began.
package panics

import (
	"fmt"
	"runtime"
	"strings"
)

// Place says where the notebook's own code was when the current panic
// began, as in " in everHome, on line 3 of its cell". It returns "" if that
// code is not on the stack.
func Place() string {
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
	// GoNB joins the cells into one file, whose lines mean nothing to the user.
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
