package withhold

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/notebook/region"
)

// Strip empties the cells that are tagged as a [region.Secret], replaces each region of a
// solution with a prompt, and cuts every other region. It keeps only the saved outputs
// that came before the first of these. A tag or a marker that is nearly right is an error.
//
// Cells keep their places, so that an error from running the result names a cell as its
// author counts; [DropEmptied] ends that. Strip returns the cells that got a prompt.
func Strip(notebooks ...*notebook.Notebook) (starters []*notebook.Cell, err error) {
	anySecret := false
	afterSecret := false // a notebook that runs earlier, and may leave files, has one
	for _, nb := range notebooks {
		whole := &notebook.Notebook{Cells: slices.Clone(nb.Cells)}
		var secret []int // the cells that lose something
		for i := range nb.Cells {
			c := &nb.Cells[i]
			cut, err := stripCell(c)
			if at, ok := errors.AsType[region.LineError](err); ok {
				return nil, fmt.Errorf("%s: %w", nb.Place(i+1, at.Line), err)
			} else if err != nil {
				return nil, fmt.Errorf("%s: %w", nb.PlaceOfOptions(i+1), err)
			}
			if len(cut) > 0 && !question.Is(c) { // no cell can read a model answer, so it shapes no output
				secret = append(secret, i)
			}
			if !isEmptied(*c) && slices.Contains(cut, region.Solution) {
				starters = append(starters, c)
			}
		}
		deferChecks(whole, nb)
		dropOrphans(whole, nb)
		anySecret = anySecret || len(secret) > 0
		sharesFiles := !nb.IsLesson()
		switch {
		case afterSecret && sharesFiles:
			DropSaved(nb)
		case len(secret) > 0:
			dropSavedFrom(nb, ranBefore(whole, secret))
			afterSecret = afterSecret || sharesFiles
		}
	}
	if anySecret {
		for _, nb := range notebooks {
			DropSavedFromFiles(nb, Local{})
		}
	}
	return starters, nil
}

// DropEmptied removes the cells that [Strip] has emptied.
func DropEmptied(nb *notebook.Notebook) { nb.Cells = slices.DeleteFunc(nb.Cells, isEmptied) }

// emptiedTag marks a cell that only holds another's place. No page shows it.
const emptiedTag = "remove-cell"

func emptied(c notebook.Cell) notebook.Cell {
	return notebook.Cell{Type: notebook.Raw, Line: c.Line, Metadata: map[string]any{"tags": []any{emptiedTag}}}
}

func isEmptied(c notebook.Cell) bool {
	return c.HasTag(emptiedTag) && strings.TrimSpace(c.Source) == ""
}

// stripCell returns the kinds of secret that it has cut. An error without a line is in the cell's metadata.
func stripCell(c *notebook.Cell) (cut []region.Secret, err error) {
	if secret := region.SecretOf(c); secret != "" {
		*c = emptied(*c)
		return []region.Secret{secret}, nil
	}
	if err := checkMetadata(c); err != nil {
		return nil, err
	}
	source, cut, err := stripText(c.Source, c.Type)
	if at, ok := errors.AsType[region.LineError](err); ok && errors.As(err, new(region.Unclosed)) {
		return nil, region.FaultAt(at.Line, "%v in this cell; a region cannot span cells, as otter's do: close it here, or %s", err, tagInstead)
	} else if err != nil {
		return nil, err
	}
	if question.Is(c) {
		q, err := question.Of(c)
		if err != nil {
			return nil, err
		}
		if q.IsNumber {
			c.AddTag(question.NumberTag)
		}
	}
	// To nbgrader, an answer cell without markers is a solution as a whole.
	grading, _ := c.Metadata["nbgrader"].(map[string]any)
	if grading["solution"] == true && !slices.Contains(cut, region.Solution) {
		if c.Type == notebook.Code {
			return nil, fmt.Errorf("nbgrader calls this cell an answer, and it has no BEGIN SOLUTION: mark the solution, or tag the cell %q", region.Solution)
		}
		source, cut = region.ProsePrompt, []region.Secret{region.Solution}
	}
	if len(cut) > 0 {
		c.SetSource(source)
	}
	return cut, nil
}

// stripText cuts the regions out of a text, which is read as a cell of the given type, or as data if that is "".
func stripText(text, cellType string) (stripped string, cut []region.Secret, err error) {
	if cellType == "" && !strings.Contains(text, "BEGIN") && !strings.Contains(text, "END") { // it may be large
		return text, nil, nil
	}
	regions, err := region.Find(text)
	lines := strings.Split(text, "\n")
	for i := range lines {
		if slices.ContainsFunc(regions, func(r region.Region) bool { return r.First <= i+1 && i+1 <= r.Last }) {
			continue
		}
		// This comes first, as a mistyped marker is the likely cause of one without a partner.
		if err := checkLine(lines[i], cellType); err != nil {
			return "", nil, region.LineError{Err: err, Line: i + 1}
		}
	}
	for _, r := range regions {
		cut = append(cut, r.Secret)
	}
	return strings.Join(region.Cut(lines, regions), "\n"), cut, err
}

// sourceExtensions are those of the files whose comments are read as a cell's are.
var sourceExtensions = strings.Fields(".go .c .h .cc .cpp .java .rs .py .r .jl .sh .sql")

// StripFile returns the content of a file without its regions, and whether it had any.
// A marker that is nearly right is an error.
func StripFile(path string, content []byte) (stripped []byte, hadSecret bool, err error) {
	readAs := ""
	if slices.Contains(sourceExtensions, strings.ToLower(filepath.Ext(path))) {
		readAs = notebook.Code
	} else if notebook.IsMarkdown(path) {
		readAs = notebook.Markdown
	}
	text, cut, err := stripText(string(content), readAs)
	if at, ok := errors.AsType[region.LineError](err); ok {
		return nil, false, fmt.Errorf("%s:%d: %w", path, at.Line, err)
	}
	return []byte(text), len(cut) > 0, nil
}
