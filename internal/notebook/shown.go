package notebook

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Jupytext reads a fence in any language that it knows as a cell, so the .ipynb
// that it writes has a cell that begins with %%sh where the Markdown shows a
// command. Such a cell is no edit, and must not come back as one that runs.

// A shownFence is a block of code in the prose of a Markdown file.
type shownFence struct {
	language, body string
	text           string // with the lines that open and close it
	line           int    // of the file
	prose          string // the source of its cell
}

// shownFences returns the blocks in the notebook's prose that name a language.
func (nb *Notebook) shownFences() (fences []shownFence) {
	for _, c := range nb.Cells {
		if c.Type != Markdown {
			continue
		}
		lines := strings.Split(c.Source, "\n")
		for i := 0; i < len(lines); i++ {
			fence, info, ok := opensFence(lines[i])
			if !ok {
				continue
			}
			length := slices.IndexFunc(lines[i+1:], func(line string) bool { return closesFence(line, fence) })
			if length < 0 {
				break
			}
			end := i + 1 + length
			if language, _ := cutWord(info); language != "" {
				fences = append(fences, shownFence{language, strings.Join(lines[i+1:end], "\n"), strings.Join(lines[i:end+1], "\n"), c.Line + i, c.Source})
			}
			i = end
		}
	}
	return fences
}

// withShownFences returns a shallow copy of an .ipynb in which the cells that
// Jupytext made of the Markdown's fences are prose again. It warns of each that was run.
func (nb *Notebook) withShownFences(markdown *Notebook) (shown *Notebook, warnings []string) {
	type key struct{ language, body string }
	fences := make(map[key][]shownFence)
	for _, f := range markdown.shownFences() {
		fences[key{f.language, f.body}] = append(fences[key{f.language, f.body}], f)
	}
	for _, f := range nb.shownFences() { // these are prose in both files
		if k := (key{f.language, f.body}); len(fences[k]) > 0 {
			fences[k] = fences[k][1:]
		}
	}
	cells := make(map[string]bool)
	for _, c := range markdown.Cells {
		cells[c.Source] = cells[c.Source] || c.Type == Code
	}

	copied := *nb
	copied.Cells = nil
	var prose string // the Markdown's cell that is being put together again
	for _, c := range nb.Cells {
		first, body, _ := strings.Cut(c.Source, "\n")
		magic, _ := cutWord(first)
		language, isMagic := strings.CutPrefix(magic, "%%")
		if k := (key{language, body}); c.Type == Code && isMagic && len(fences[k]) > 0 && !cells[c.Source] && c.Metadata["tags"] == nil {
			f := fences[k][0]
			if fences[k] = fences[k][1:]; c.Count > 0 {
				warnings = append(warnings, fmt.Sprintf("%s:%d: this block is shown, not run, though %s has it as a cell; to run it, open it with ```go and a line of %s",
					markdown.Path, f.line, nb.Path, first))
			}
			c, prose = Cell{Type: Markdown, Metadata: object{}, Source: f.text}, f.prose
		}
		if last := len(copied.Cells) - 1; last < 0 || prose == "" || !joinProse(&copied.Cells[last], c, prose) {
			copied.Cells = append(copied.Cells, c)
		}
	}
	return &copied, warnings
}

// joinProse adds next to c, if both are plain prose and follow each other in whole.
func joinProse(c *Cell, next Cell, whole string) bool {
	for _, part := range []Cell{*c, next} {
		if options, _ := formatOptions(chosenOptions(part.Metadata)); part.Type != Markdown || options != "" {
			return false
		}
	}
	for _, gap := range []string{"\n\n", "\n"} {
		if joined := c.Source + gap + next.Source; strings.Contains(whole, joined) {
			*c = c.clone()
			values := c.Values()
			maps.Copy(values, next.Values())
			c.SetValues(values)
			c.Source, c.Attachments = joined, mentioned(joined, c.Attachments, next.Attachments)
			return true
		}
	}
	return false
}
