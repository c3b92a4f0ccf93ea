package notebook

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// A lineRange is lines[from:to] of a Markdown file.
type lineRange struct{ from, to int }

// rewriteMarkdown is [MarshalMarkdown] for a notebook that replaces the Markdown
// in old. What is unchanged stays as its author typed it.
func rewriteMarkdown(nb *Notebook, old []byte) ([]byte, error) {
	nb = withoutEditorsTraces(nb)
	r, err := readMarkdown(nb.Path, toUTF8(old))
	if err != nil || len(old) == 0 {
		return MarshalMarkdown(nb)
	}
	text, err := r.rewrite(nb)
	if err != nil {
		return nil, err
	}
	if text == strings.Join(r.lines, "\n") {
		return old, nil
	}
	// Kept lines can change their meaning in a new place: a horizontal rule at the top of the file opens
	// front matter.
	if again, err := parseMarkdown(nb.Path, []byte(text)); err != nil || again.sum() != nb.sum() {
		return MarshalMarkdown(nb)
	}
	if bytes.Contains(toUTF8(old), []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text), nil
}

// withoutEditorsTraces returns a shallow copy without default options, and without
// the blank lines around prose, for which the text would need a region.
func withoutEditorsTraces(nb *Notebook) *Notebook {
	copied := *nb
	copied.Cells = slices.Clone(nb.Cells)
	for i := range copied.Cells {
		c := &copied.Cells[i]
		c.Metadata, c.Source = chosenOptions(c.Metadata), c.trimmedSource()
	}
	return &copied
}

func (c Cell) trimmedSource() string {
	if c.Type != Markdown {
		return c.Source
	}
	return strings.Trim(c.Source, "\n")
}

// rewrite returns the text of nb, made of the lines that r has read wherever it can be.
func (r *markdownReader) rewrite(nb *Notebook) (string, error) {
	header, first, err := r.rewriteHeader(nb)
	if err != nil {
		return "", err
	}
	old := r.nb.Cells[len(r.nb.Cells)-len(r.ranges):] // those below the front matter
	unused := make(map[string][]int)
	bareFences := false // the author shows code without a region around it
	for i, c := range old {
		c.Source = c.trimmedSource()
		unused[c.identity()] = append(unused[c.identity()], i)
		bareFences = bareFences || r.isBare(i) && !standsAlone(strings.Split(c.Source, "\n"))
	}

	lines := header
	previous, afterProse := -1, false // previous is -1 for the front matter, and -2 for a new cell
	for n, c := range nb.Cells[first:] {
		var text []string
		at, bare := -2, false
		if same := unused[c.identity()]; len(same) > 0 {
			at, unused[c.identity()] = same[0], same[1:]
			text, bare = r.lines[r.ranges[at].from:r.ranges[at].to], r.isBare(at)
		} else {
			opening, closing, err := delimiters(&c, r.language)
			if err != nil {
				return "", fmt.Errorf("%s: %w", nb.Place(first+n+1, 0), err)
			}
			if bare = opening == "" || bareFences && readsAsItself(c, r.language); bare {
				opening, closing = "", ""
			}
			text = strings.Split(strings.TrimSuffix(opening+c.Source+"\n"+closing, "\n"), "\n")
		}
		switch {
		case at >= 0 && at == previous+1:
			lines = append(lines, r.lines[r.endOf(previous):r.ranges[at].from]...)
		case afterProse && bare:
			lines = append(lines, "", "")
		case len(lines) > 0:
			lines = append(lines, "")
		}
		lines, previous, afterProse = append(lines, text...), at, bare
	}
	if previous == len(old)-1 {
		return strings.Join(append(lines, r.lines[r.endOf(previous):]...), "\n"), nil
	}
	return strings.Join(lines, "\n") + "\n", nil
}

// endOf returns the line after the i-th cell below the front matter, or for -1, after that.
func (r *markdownReader) endOf(i int) int {
	if i < 0 {
		return r.body
	}
	return r.ranges[i].to
}

// isBare reports whether the i-th cell below the front matter has no fence or region around it.
func (r *markdownReader) isBare(i int) bool {
	return r.nb.Cells[len(r.nb.Cells)-len(r.ranges)+i].Line == r.ranges[i].from+1
}

// readsAsItself reports whether a cell's source, with nothing around it, is read as that cell.
func readsAsItself(c Cell, language string) bool {
	r := markdownReader{nb: &Notebook{}, lines: strings.Split(c.Source, "\n"), language: language}
	return r.readCells(0) == nil && len(r.nb.Cells) == 1 && r.nb.Cells[0].identity() == c.identity()
}

// rewriteHeader returns the lines of the front matter, and the index of the first cell below it.
func (r *markdownReader) rewriteHeader(nb *Notebook) (lines []string, first int, err error) {
	own, first := ownFrontMatter(nb)
	section := r.jupyterLines
	kernel := nb.meta("kernelspec", "name")
	if nb.metadataSum() != r.nb.metadataSum() || kernel != nil && kernel != r.nb.meta("kernelspec", "name") {
		text, err := formatJupyterSection(nb)
		if err != nil {
			return nil, 0, fmt.Errorf("%s: %w", nb.Path, err)
		}
		section = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	} else if old, _ := ownFrontMatter(r.nb); old == own {
		return slices.Clone(r.lines[:r.body]), first, nil
	}
	if own != "" {
		lines = strings.Split(strings.TrimSuffix(own, "\n"), "\n")
	}
	if lines = append(lines, section...); len(lines) == 0 {
		return nil, first, nil
	}
	return slices.Concat([]string{frontMatterRule}, lines, []string{frontMatterRule}), first, nil
}
