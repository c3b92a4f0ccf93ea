// Package compare finds where a notebook's saved outputs differ from those of a
// fresh run, and describes the difference so that a person can read it.
//
// It passes over what depends on the kernel or the front end that saved the
// notebook: execution counts, output metadata, transient outputs, how a stream
// was cut into pieces, and the order between streams and displays, which GoNB
// does not keep.
package compare

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/pictures"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/text/number"
)

// IgnoreTag marks a cell whose outputs change from run to run.
const IgnoreTag = "nbval-ignore-output"

// A Difference is one part of a cell's outputs that changed.
type Difference struct {
	Cell  int    // counted from 1
	Part  string // such as "stdout" or "display 2, text/html"
	Place string // the file, the cell and the part, for a message
	Diff  string // lines that start with "-" (saved), "+" (new) or " "
}

// Outputs compares two versions of a notebook that have the same cells.
func Outputs(saved, fresh *notebook.Notebook) []Difference {
	var found []Difference
	for i := range saved.Cells {
		if saved.Cells[i].HasTag(IgnoreTag) {
			continue
		}
		before, after := summarize(saved.Cells[i]), summarize(fresh.Cells[i])
		add := func(part, before, after string) {
			if before != after {
				found = append(found, Difference{i + 1, part, place(saved, i+1, part), diff(before, after)})
			}
		}
		savedValues, values := saved.Cells[i].Values(), fresh.Cells[i].Values()
		for _, expr := range slices.Sorted(maps.Keys(values)) {
			old, wasSaved := savedValues[expr]
			if wasSaved && number.InText(old) == values[expr] {
				continue // the same number, saved without its thousands marked
			}
			if wasSaved {
				old += "\n"
			}
			add("`{go} "+expr+"`", old, values[expr]+"\n")
		}
		if old, now := movedInputs(before.displays, after.displays); old != now {
			add("saved after a control was moved", old, now)
			continue // all else follows from that
		}
		add("stdout", before.stdout, after.stdout)
		add("error", before.failure, after.failure)
		if before.failure != "" && after.failure != "" {
			continue // each kernel reports a failure in its own way, with addresses that vary
		}
		add("stderr", before.stderr, after.stderr)
		for n := range max(len(before.displays), len(after.displays)) {
			old, now := at(before.displays, n), at(after.displays, n)
			if old == nil || now == nil {
				add(fmt.Sprint("display ", n+1), gist(old), gist(now))
				continue
			}
			mimes := slices.Concat(slices.Collect(maps.Keys(old)), slices.Collect(maps.Keys(now)))
			slices.Sort(mimes)
			for _, mime := range slices.Compact(mimes) {
				before, after := readable(mime, old[mime], now[mime])
				add(fmt.Sprintf("display %d, %s", n+1, mime), before, after)
			}
		}
	}
	return found
}

func place(nb *notebook.Notebook, cell int, part string) string {
	if notebook.IsMarkdown(nb.Path) {
		return nb.Place(cell, 0) + ": " + part
	}
	return nb.Place(cell, 0) + ", " + part
}

// A summary is what counts in a cell's outputs.
type summary struct {
	stdout, stderr, failure string
	displays                []notebook.Bundle
}

// GoNB saves no error output for a program that fails. Its stderr just ends with this line.
var exitStatus = regexp.MustCompile(`exit status \d+\s*$`)

func summarize(c notebook.Cell) summary {
	const fails = "the cell fails\n"
	var s summary
	var stdout, stderr strings.Builder
	for _, o := range c.Outputs {
		switch {
		case o.Type == notebook.Stream && o.Name == "stderr":
			stderr.WriteString(o.Text)
		case o.Type == notebook.Stream:
			stdout.WriteString(o.Text)
		case o.Type == notebook.Error:
			s.failure = fails
		case len(o.Data) > 0 && !o.Transient():
			s.displays = append(s.displays, comparedForms(o.Data))
		}
	}
	s.stdout, s.stderr = overwrite(stdout.String()), overwrite(stderr.String())
	if c.HasTag("raises-exception") && exitStatus.MatchString(s.stderr) {
		s.failure = fails
	}
	return s
}

// movedInputs states, before and after, the inputs that were saved with a reader's values.
func movedInputs(before, after []notebook.Bundle) (old, now string) {
	for n, data := range before {
		saved, _ := display.ReadInput(data)
		if fresh, ok := display.ReadInput(at(after, n)); ok && saved.Chosen {
			old, now = old+saved.String()+"\n", now+fresh.String()+"\n"
		}
	}
	return old, now
}

// comparedForms returns a display without what is only for viewers that cannot show it:
// a figure's still picture, and the advice in an input's text.
func comparedForms(data notebook.Bundle) notebook.Bundle {
	if in, ok := display.ReadInput(data); ok {
		data = maps.Clone(data)
		data[display.TextMIME] = in.String()
	}
	return pictures.Without(data)
}

// overwrite applies carriage returns and backspaces, as JupyterLab does before it saves.
func overwrite(text string) string {
	if !strings.ContainsAny(text, "\r\b") {
		return text
	}
	var done strings.Builder
	var line []rune
	column := 0
	for _, r := range text {
		switch {
		case r == '\n':
			done.WriteString(string(line) + "\n")
			line, column = line[:0], 0
		case r == '\r':
			column = 0
		case r == '\b':
			if column > 0 {
				column--
				line = slices.Delete(line, column, column+1)
			}
		case column < len(line):
			line[column] = r
			column++
		default:
			line = append(line, r)
			column++
		}
	}
	return done.String() + string(line)
}

func at(displays []notebook.Bundle, n int) notebook.Bundle {
	if n < len(displays) {
		return displays[n]
	}
	return nil
}

// gist describes a display in one line, for when only one of the two versions has it.
func gist(b notebook.Bundle) string {
	if b == nil {
		return ""
	}
	text, _ := b.Text("text/plain")
	first, _, _ := strings.Cut(text, "\n")
	return strings.TrimSpace(fmt.Sprintf("(%s) %s", strings.Join(slices.Sorted(maps.Keys(b)), ", "), first)) + "\n"
}
