package cell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/habits"
	"example.com/knightbook/internal/protocol/display"
)

const (
	maxFrames = 12

	// CrashStatus is how a Go program exits after a panic or a fatal error.
	CrashStatus = 2

	// Overflow starts the runtime's report of endless recursion.
	Overflow = "runtime: goroutine stack exceeds"

	// StderrKept is how much of standard error a message may quote.
	StderrKept = 2000
)

var (
	// CrashStart matches where the report of a crash could start.
	CrashStart = regexp.MustCompile(`panic: |fatal error: |` + Overflow + `|SIG[A-Z]+: |` + display.StopMark)

	// StackHeader matches the line that starts a stack in such a report.
	StackHeader = regexp.MustCompile(`(?m)^goroutine \d+ .*\[.*\]:$`)

	reportLine = regexp.MustCompile(`(?m)^(panic: |fatal error: |SIG[A-Z]+: |` + display.StopMark + `)`)
	address    = regexp.MustCompile(`\b0x[0-9a-f]{9,16}\b`)
	arguments  = regexp.MustCompile(`\([^()]*\)$| in goroutine \d+$`)
)

// SplitReport parts the standard error of a program that crashed into its own
// text and the runtime's report, which is empty if there is none.
func SplitReport(stderr string) (text, report string) {
	first := CrashStart.FindStringIndex(stderr)
	if first == nil {
		return stderr, ""
	}
	start := first[0]
	stack := StackHeader.FindStringIndex(stderr[start:])
	if stack == nil {
		return stderr, ""
	}
	// The program may itself have printed something that starts like a report.
	head := stderr[start : start+stack[0]]
	if at := strings.Index(head, Overflow); at >= 0 {
		start += at
	} else if all := reportLine.FindAllStringIndex(head, -1); all != nil {
		start += all[len(all)-1][0]
	}
	return stderr[:start], stderr[start:]
}

// Exited explains an exit status other than 0, given the program's standard
// error. It also returns the part of that which is not the report of a crash.
func (s *Session) Exited(c *Cell, status int, stderr string) (text string, err *Error) {
	if text, report := SplitReport(stderr); status == CrashStatus && report != "" {
		return text, s.crashed(c, report)
	}
	cause := fmt.Sprint("exit status ", status)
	if c.Dialect.Test && status == 1 {
		cause = "a test failed"
	}
	return stderr, s.Ended(c, cause, stderr)
}

// Ended reports that a program ended for the given cause, with its last words.
func (s *Session) Ended(c *Cell, cause, stderr string) *Error {
	err := s.Fail(c, ExitError, 0, cause)
	last := strings.ToValidUTF8(stderr[max(0, len(stderr)-StderrKept):], "")
	err.Stderr = s.tidy(strings.TrimSpace(last), s.placeName)
	return err
}

// crashed explains a panic, a fatal error or a stop by package show, from its report.
func (s *Session) crashed(c *Cell, report string) *Error {
	message, _, _ := strings.Cut(report, "\n\ngoroutine ")
	if cause, stopped := strings.CutPrefix(message, display.StopMark); stopped {
		return s.Traced(c, ExitError, strings.TrimSpace(cause), report)
	}
	message, _, _ = strings.Cut(message, "\n\nruntime stack:")
	var lines []string
	for line := range strings.SplitSeq(message, "\n") {
		if !strings.HasPrefix(line, "[signal ") && !strings.HasPrefix(line, "runtime: ") && !strings.HasPrefix(line, "PC=") {
			lines = append(lines, address.ReplaceAllString(line, "0x…"))
		}
	}
	message = strings.TrimSpace(strings.Join(lines, "\n"))
	if strings.HasPrefix(report, Overflow) {
		question, shorter := AskAboutRecursion(report, declarations.Place.MatchString)
		return s.Traced(c, Panic, message+": "+question, shorter)
	}
	return s.Traced(c, Panic, message, report)
}

// Traced makes an error that says where the program was, from the stacks in a report.
func (s *Session) Traced(c *Cell, name, message, report string) *Error {
	frames := cellFrames(report)
	first := diagnostic{place{serial: c.Serial}, message}
	if c.Code != nil && c.Code.Main != nil {
		first.line = c.Code.Main.Line
	}
	if len(frames) > 0 {
		first.place = frames[0].place
	}
	all := []diagnostic{first}
	for i := 1; i < len(frames); i++ {
		if len(frames) > maxFrames && i == maxFrames-1 {
			i = len(frames) - 1
			all = append(all, diagnostic{text: "…"})
		}
		all = append(all, diagnostic{frames[i].place, frames[i].text})
	}
	return s.diagnose(c, name, all, joinHints([]string{habits.Panic(message), s.crashHint(frames)}))
}

// cellFrames returns, innermost first, the calls made by cells' code in the
// first goroutine that has any. The text of each names the caller.
func cellFrames(report string) []diagnostic {
	for _, stack := range StackHeader.Split(report, -1)[1:] {
		var frames []diagnostic
		lines := strings.Split(stack, "\n")
		for i := 1; i < len(lines); i++ {
			if m := declarations.Place.FindStringSubmatch(lines[i]); m != nil && strings.HasPrefix(lines[i], "\t") {
				verb := "called from "
				symbol, started := strings.CutPrefix(lines[i-1], "created by ")
				if started {
					verb = "started from "
				}
				frames = append(frames, diagnostic{parsePlace(m), verb + functionName(arguments.ReplaceAllString(symbol, ""))})
			}
		}
		if frames != nil {
			return slices.Compact(frames)
		}
	}
	return nil
}

var closureSuffix = regexp.MustCompile(`(\.(func|gowrap|deferwrap)\d+|-range\d+|\.\d+).*`)

// functionName returns a function's name as the author wrote it. A function
// literal goes by the name of the function that holds it.
func functionName(symbol string) string {
	_, name, _ := strings.Cut(symbol[strings.LastIndex(symbol, "/")+1:], ".")
	name = closureSuffix.ReplaceAllString(declarations.SharedMain.ReplaceAllString(name, "main"), "")
	name = strings.TrimPrefix(name, "main.") // of a literal that was inlined into main
	return strings.NewReplacer("(*", "", ")", "", "[...]", "").Replace(name)
}
