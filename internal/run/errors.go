package run

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/run/process"
	"example.com/knightbook/internal/toolchain"
)

// A CellError says why a cell failed. It matches the context's error or
// ErrTooMuchOutput, if that is the cause.
type CellError = cell.Error

type unsupportedError string

func (e unsupportedError) Error() string {
	return fmt.Sprintf("Knightbook does not support %s: it needs GoNB, https://github.com/janpfeifer/gonb", string(e))
}

// explain turns any error, which arose at the given line if it does not know
// better, into a CellError. It returns nil for nil.
func (e *execution) explain(err error, line int) *CellError {
	if err == nil {
		return nil
	}
	if done, ok := errors.AsType[*CellError](err); ok {
		return done
	}
	if failure, ok := errors.AsType[*toolchain.Error](err); ok {
		return e.cells.CompileError(e.cell, failure.Text)
	}
	if errors.Is(err, process.ErrInteractive) {
		err = unsupportedError("widgets and input boxes")
	} else if errors.Is(err, process.ErrTooLarge) {
		err = tooMuch("%d MB", maxOutput/1_000_000)
	}

	name, text := cell.CommandError, err.Error()
	if _, ok := errors.AsType[unsupportedError](err); ok {
		name = cell.Unsupported
	} else if errors.Is(err, ErrTooMuchOutput) {
		name = cell.OutputLimit
	} else if errors.Is(err, errTimeout) {
		name, text = cell.Timeout, e.timeoutText()
	} else if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		name, text, line = cell.Interrupted, "interrupted", 0
	}
	result := e.cells.Fail(e.cell, name, line, text)
	result.Cause = err
	return result
}

func (e *execution) timeoutText() string {
	return fmt.Sprintf("still running at the time limit of %v", e.opts.Timeout)
}

var buildFolder = regexp.MustCompile(`\$GONB_TMP_DIR/\.\./(build|pipe)\d+`)

// withoutTempPaths takes out the paths that change from run to run.
func (s *Session) withoutTempPaths(text string) string {
	if !strings.Contains(text, s.procs.Dir()) {
		return text
	}
	text = strings.NewReplacer(s.work.Dir, "$GONB_TMP_DIR", s.procs.Dir(), "$GONB_TMP_DIR/..").Replace(text)
	return buildFolder.ReplaceAllString(text, "$$GONB_TMP_DIR/../$1")
}
