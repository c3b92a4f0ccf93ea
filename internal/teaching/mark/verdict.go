package mark

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/teaching/sandbox"
)

// A verdict is the outcome of one check. It depends on the code alone, and not
// on whose it is or where it stands, so hand-ins with the same code share it.
type verdict struct {
	Correct bool   `json:"correct,omitempty"`
	Text    string `json:"text,omitempty"`  // why it is not
	Guarded string `json:"plain,omitempty"` // the same without what the program computed, if that differs
	Value   string `json:"value,omitempty"` // of a question's model
	Cause   cause  `json:"cause,omitempty"`
	rubric.Position
	Compiler string `json:"compiler,omitempty"` // what the compiler said, for the teacher alone

	provisional bool // the machine may be the cause, so it is not kept for the next marking
}

// A cause is why a check gave no verdict of its own.
type cause string

const (
	compileError cause = "compile"
	misfit       cause = "misfit"  // the answer compiles, but not with the check
	limit        cause = "limit"   // one of marking's, which a notebook may not have
	endless      cause = "endless" // it ran or printed for longer than a notebook allows
)

// verdictFormat is part of each verdict's key, so one that was saved with other fields is reached again.
const verdictFormat = 6

// maxText is the most characters of a verdict.
const maxText = 500

func wrong(format string, args ...any) verdict {
	text := strings.TrimSuffix(strings.TrimSpace(rubric.Plain(fmt.Sprintf(format, args...))), ".")
	if letters := []rune(text); len(letters) > maxText {
		text = string(letters[:maxText]) + "…"
	}
	return verdict{Text: text}
}

func stopped(why cause, format string, args ...any) verdict {
	v := wrong(format, args...)
	v.Cause = why
	return v
}

// memoryLimit is the bytes that one check may use.
const memoryLimit = 2 << 30

// verdict is that of a unit that does not build.
func (r refusal) verdict(u *rubric.Unit) verdict {
	// The first complaint about the student's own lines; failing that, the answer does not fit the check.
	lines := strings.Split(r.text, "\n")
	start := func(line string) rubric.Position { // further on, a line may quote the student
		if place, _, _ := strings.Cut(line, " "); !strings.HasPrefix(place, "\t") {
			return u.Find(place)
		}
		return rubric.Position{}
	}
	i := slices.IndexFunc(lines, func(line string) bool { return start(line).Part != "" })
	v := wrong("your code does not compile: %s", lines[max(i, 0)])
	cause := misfit
	switch {
	case i >= 0:
		v.Position, cause = start(lines[i]), compileError
	case rubric.Plain(lines[0]) == lines[0]: // it is about no line of code
		v.provisional, cause = true, limit
	case u.Secret: // the compiler quotes the check, perhaps with the right value
		v = wrong("your code does not fit the check: keep the names and types that the starter has")
	default:
		v = wrong("your code does not fit the check: %s", lines[0])
	}
	v.Cause, v.Compiler = cause, lines[max(i, 0)]
	return v
}

// readRun returns the verdict of a run.
func readRun(r sandbox.Result, u *rubric.Unit) verdict {
	v := readMessages(r, u)
	if r.TriedToWrite && !v.Correct { // in a notebook the write succeeds, and so may the check
		const cannot = "your code writes a file, which a marked answer cannot, and then "
		v.Cause, v.Text, v.Guarded = limit, cannot+v.Text, cannot+cmp.Or(v.Guarded, v.Text)
	}
	return v
}

// readMessages returns what the check said. An answer can make checks of its own, but
// cannot keep the teacher's from speaking, nor say that the program has finished.
func readMessages(r sandbox.Result, u *rubric.Unit) verdict {
	var messages []string
	if begun := slices.Index(r.Messages, rubric.Begun); begun >= 0 {
		messages = r.Messages[begun:]
	}
	if end := slices.Index(messages, rubric.Finished); end >= 0 {
		messages = messages[:end+1]
	}
	for _, message := range messages {
		if value, ok := strings.CutPrefix(message, rubric.ValueMessage); ok && u.IsValue {
			return verdict{Value: value}
		}
		if why, ok := strings.CutPrefix(message, "wrong "); ok {
			v := wrong("%s", why)
			if !u.Spells(v.Text) {
				v.Guarded = "your answer is wrong in one of the check's cases"
			}
			return v
		}
	}
	finished := slices.Contains(messages, rubric.Finished)
	switch {
	case finished && slices.Contains(messages, "correct"):
		return verdict{Correct: true}
	case finished:
		return wrong("the check gave no verdict")
	case errors.Is(r.Stopped, sandbox.ErrSteps):
		return stopped(endless, "your code is too slow, or has a loop that never ends")
	case errors.Is(r.Stopped, sandbox.ErrStack):
		return overflow(r.Stderr, u)
	case errors.Is(r.Stopped, sandbox.ErrMemory):
		return stopped(limit, "your code needs more than the limit of %d GB of memory", memoryLimit>>30)
	case errors.Is(r.Stopped, sandbox.ErrOutput):
		return stopped(endless, "your code prints more than the limit of %d MB", notebook.MaxOutputSize/1_000_000)
	case r.Stopped != nil:
		return wrong("your code crashed: %v", r.Stopped)
	}
	return crash(r, u)
}

// overflow explains endless recursion. The limit is Go's own, so a notebook has it too.
func overflow(report string, u *rubric.Unit) verdict {
	const says = "your code overflowed the stack: "
	question, report := cell.AskAboutRecursion(report, func(place string) bool { return u.Find(place).Part != "" })
	v := wrong(says+"%s", question)
	v.Position, v.Guarded = u.Find(report), says+"does its recursion end?"
	return v
}

const deadlock = "all goroutines are asleep - deadlock!"

// crash explains a program that ended before its check did.
func crash(r sandbox.Result, u *rubric.Unit) verdict {
	text := "\n" + r.Stderr
	for _, kind := range []struct{ start, says string }{
		{"\npanic: ", "panicked"}, {"\nfatal error: ", "crashed"}, {"\nerror: ", "stopped"}, // the last is show.Must's
	} {
		if i := strings.LastIndex(text, kind.start); i >= 0 && r.Status != 0 {
			cause, stack, _ := strings.Cut(text[i+len(kind.start):], "\n")
			v := wrong("your code %s: %s", kind.says, cause)
			if v.Position = u.Find(stack); cause != deadlock {
				v.Guarded = "your code " + kind.says
			}
			return v
		}
	}
	v := wrong("your code ended the program, with status %d, before the check was done", r.Status)
	v.Guarded = "your code ended the program before the check was done"
	return v
}
