package mark

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/course/rubric"
	"example.com/knightbook/internal/course/sandbox"
	"example.com/knightbook/internal/format/notebook"
)

// A verdict is the outcome of one check. It depends on the code alone, and not
// on whose it is or where it stands, so hand-ins with the same code share it.
type verdict struct {
	Correct bool   `json:"correct,omitempty"`
	Text    string `json:"text,omitempty"`  // why it is not
	Plain   string `json:"plain,omitempty"` // the same without what the program computed, if that differs
	rubric.Position

	provisional bool // the machine may be the cause, so it is not kept for the next marking
}

// verdictFormat is part of each verdict's key, so one that was saved with other fields is reached again.
const verdictFormat = 2

// maxText is the most characters of a verdict.
const maxText = 500

func wrong(format string, args ...any) verdict {
	text := strings.TrimSuffix(strings.TrimSpace(rubric.Plain(fmt.Sprintf(format, args...))), ".")
	if letters := []rune(text); len(letters) > maxText {
		text = string(letters[:maxText]) + "…"
	}
	return verdict{Text: text}
}

// memoryLimit is the bytes that one check may use.
const memoryLimit = 2 << 30

// A judge reaches the verdicts of units.
type judge struct {
	tools  *toolchain
	limits sandbox.Limits
	record func(*rubric.Unit, verdict) error
}

// program judges each of a program's units. If they do not build together, it
// finds those that are at fault, and goes on with the others.
func (j judge) program(ctx context.Context, p rubric.Program) error {
	wasm, err := j.tools.build(ctx, p, true)
	if _, refused := errors.AsType[refusal](err); refused && len(p) > 1 {
		return j.apart(ctx, p)
	}
	if err != nil {
		return j.refused(p[0], err)
	}
	compiled, err := sandbox.Compile(ctx, wasm)
	if err != nil && ctx.Err() == nil {
		if len(p) > 1 {
			return j.each(ctx, p)
		}
		err = refusal{err.Error()}
	}
	if err != nil {
		return j.refused(p[0], err)
	}
	defer compiled.Close()
	for i, u := range p {
		result, err := compiled.Run(ctx, j.limits, strconv.Itoa(i))
		if err != nil {
			return err
		}
		if err := j.record(u, j.read(result, u, i)); err != nil {
			return err
		}
	}
	return nil
}

func (j judge) apart(ctx context.Context, p rubric.Program) error {
	var sound rubric.Program
	for _, u := range p {
		if _, err := j.tools.build(ctx, rubric.Program{u}, false); err == nil {
			sound = append(sound, u)
		} else if err := j.refused(u, err); err != nil {
			return err
		}
	}
	switch len(sound) {
	case 0:
		return nil
	case len(p):
		return j.each(ctx, p)
	}
	return j.program(ctx, sound)
}

func (j judge) each(ctx context.Context, p rubric.Program) error {
	for _, u := range p {
		if err := j.program(ctx, rubric.Program{u}); err != nil {
			return err
		}
	}
	return nil
}

// refused records that a unit does not build. It returns any error that is not a refusal.
func (j judge) refused(u *rubric.Unit, err error) error {
	r, ok := errors.AsType[refusal](err)
	if !ok {
		return err
	}
	// The first complaint about the student's own lines; failing that, the answer does not fit the check.
	lines := strings.Split(r.text, "\n")
	i := slices.IndexFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "\t") && u.Find(line).Part != "" })
	v := wrong("your code does not compile: %s", lines[max(i, 0)])
	switch {
	case i >= 0:
		v.Position = u.Find(lines[i])
	case rubric.Plain(lines[0]) == lines[0]: // it is about no line of code
		v.provisional = true
	case u.Secret: // the compiler quotes the check, perhaps with the right value
		v = wrong("your code does not fit the check: keep the names and types that the starter has")
	default:
		v = wrong("your code does not fit the check: %s", lines[0])
	}
	return j.record(u, v)
}

// read returns the verdict of a run. An answer can make checks of its own, but
// cannot keep the teacher's from speaking, nor say that the program has finished.
func (j judge) read(r sandbox.Result, u *rubric.Unit, index int) verdict {
	for _, message := range r.Messages {
		if why, ok := strings.CutPrefix(message, "wrong "); ok {
			v := wrong("%s", why)
			if !u.Spells(v.Text) {
				v.Plain = "your answer is wrong in one of the check's cases"
			}
			return v
		}
	}
	finished := slices.Contains(r.Messages, rubric.Finished+strconv.Itoa(index))
	switch {
	case finished && slices.Contains(r.Messages, "correct"):
		return verdict{Correct: true}
	case finished:
		return wrong("the check gave no verdict")
	case errors.Is(r.Stopped, sandbox.ErrSteps):
		return wrong("your code is too slow, or has a loop that never ends")
	case errors.Is(r.Stopped, sandbox.ErrStack):
		return wrong("your code overflowed the stack: does its recursion end?")
	case errors.Is(r.Stopped, sandbox.ErrMemory):
		return wrong("your code needs more than the limit of %d GB of memory", memoryLimit>>30)
	case errors.Is(r.Stopped, sandbox.ErrOutput):
		return wrong("your code prints more than the limit of %d MB", notebook.MaxOutputSize/1_000_000)
	case r.Stopped != nil:
		return wrong("your code crashed: %v", r.Stopped)
	}
	return crash(r, u)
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
				v.Plain = "your code " + kind.says
			}
			return v
		}
	}
	v := wrong("your code ended the program, with status %d, before the check was done", r.Status)
	v.Plain = "your code ended the program before the check was done"
	return v
}
