package notebook

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/knightbook/internal/protocol/display"
)

// Cell types. A notebook from a later format may hold others.
const (
	Code     = "code"
	Markdown = "markdown"
	Raw      = "raw"
)

// Output types. A notebook from a later format may hold others.
const (
	Stream  = "stream"
	Display = "display_data"
	Result  = "execute_result"
	Error   = "error"
)

// A Notebook is a list of cells and what describes them.
type Notebook struct {
	Path     string // where it was read from, as the user named it
	Minor    int    // the x of format 4.x
	Metadata map[string]any
	Cells    []Cell
	Extra    map[string]any // fields that we do not know, kept for writing

	// PictureFolder, unless it is "", stands in for the folder of Path as the place of the pictures.
	PictureFolder string

	// Warnings say what was read, but perhaps not as the author meant it.
	Warnings []string
	// KeyLines holds the line of each key in the front matter of a Markdown file.
	KeyLines map[string]int
	// Diverged says that the .ipynb beside a Markdown notebook may have an edit
	// that the Markdown lacks: to its text, its tags or any other metadata.
	Diverged bool
	// FileSum is the checksum of the Markdown file that the notebook was read from.
	FileSum string
}

// A Cell is a piece of prose or code. Messages number cells from 1, counting
// cells of every type.
type Cell struct {
	Type        string
	ID          string
	Source      string // lines end in \n
	Line        int    // where Source begins in a Markdown file, from 1; else 0
	Metadata    map[string]any
	Attachments map[string]Bundle
	Count       int // the execution count; 0 if the cell was not run
	Outputs     []Output
	Extra       map[string]any
}

// An Output is one thing that a code cell printed, displayed or failed with.
type Output struct {
	Type string

	Name, Text string // Stream: "stdout" or "stderr", and what was written

	Data     Bundle // Display and Result
	Metadata map[string]any

	ErrName, ErrValue string // Error
	Traceback         []string

	Extra map[string]any
}

// A Bundle holds the forms of one value by MIME type. Text is one string,
// binary data is one base64 string, and the JSON types hold decoded JSON.
type Bundle map[string]any

// Text returns the form of the given MIME type, if it is there as a string.
func (b Bundle) Text(mime string) (string, bool) {
	s, ok := b[mime].(string)
	return s, ok
}

// CellNotes is the key of a cell's metadata under which a reader's copy records what the reader was given.
const CellNotes = "knightbook"

// AddTag gives the cell a tag, unless it has it. It changes no map that the cell shares with a copy.
func (c *Cell) AddTag(tag string) {
	if !c.HasTag(tag) {
		tags, _ := c.Metadata["tags"].([]any)
		metadata := map[string]any{}
		maps.Copy(metadata, c.Metadata)
		metadata["tags"], c.Metadata = append(slices.Clip(tags), tag), metadata
	}
}

// HasTag reports whether the cell carries the tag, which is given with
// hyphens and may be spelled with underscores in the notebook.
func (c *Cell) HasTag(tag string) bool {
	tags, _ := c.Metadata["tags"].([]any)
	for _, t := range tags {
		if s, ok := t.(string); ok && strings.ReplaceAll(s, "_", "-") == tag {
			return true
		}
	}
	return false
}

// Transient reports whether the output belongs to a live session only: the one
// that loads the chart library, or a progress bar. Neither is saved or compared.
func (o Output) Transient() bool {
	_, setup := o.Data[display.SetupMIME]
	_, progress := o.Data[display.ProgressMIME]
	return setup || progress
}

// MaxOutputSize is the most bytes that one cell may output.
const MaxOutputSize = 50_000_000

// OutputSize returns the bytes of text and encoded pictures in the cell's outputs.
func (c *Cell) OutputSize() int {
	size := 0
	for _, o := range c.Outputs {
		size += len(o.Text)
		for _, line := range o.Traceback {
			size += len(line)
		}
		for mime := range o.Data {
			text, _ := o.Data.Text(mime)
			size += len(text)
		}
	}
	return size
}

// DropTransient removes every transient output.
func (nb *Notebook) DropTransient() {
	for i := range nb.Cells {
		nb.Cells[i].Outputs = slices.DeleteFunc(nb.Cells[i].Outputs, Output.Transient)
	}
}

// Language returns the notebook's language in lower case, or "" if its metadata
// names none.
func (nb *Notebook) Language() string {
	for _, key := range [][2]string{{"language_info", "name"}, {"kernelspec", "language"}} {
		if name, _ := nb.meta(key[0], key[1]).(string); name != "" {
			return strings.ToLower(name)
		}
	}
	if name, _ := nb.meta("kernelspec", "name").(string); strings.HasPrefix(name, "python") {
		return "python"
	}
	return ""
}

// IsGo reports whether the notebook's cells are Go, as they are if it names no language.
func (nb *Notebook) IsGo() bool { return slices.Contains([]string{"", "go", "golang"}, nb.Language()) }

// IsLesson reports whether the notebook has a number in the Knightbook course, which may be 0.
func (nb *Notebook) IsLesson() bool {
	n, ok := Number(nb.meta("knightbook", "lesson"))
	return ok && n >= 0
}

// Lesson returns that number.
func (nb *Notebook) Lesson() int {
	n, _ := Number(nb.meta("knightbook", "lesson"))
	return int(min(max(n, 0), math.MaxInt32))
}

func (nb *Notebook) meta(section, key string) any {
	m, _ := nb.Metadata[section].(map[string]any)
	return m[key]
}

// Number returns the value of a number found in metadata or in a bundle.
func Number(v any) (float64, bool) {
	switch v := v.(type) {
	case json.Number:
		f, err := v.Float64()
		return f, err == nil
	case float64:
		return v, true
	case int:
		return float64(v), true
	}
	return 0, false
}
