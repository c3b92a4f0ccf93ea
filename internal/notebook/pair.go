package notebook

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/knightbook/internal/disk"
)

// A Markdown notebook and the .ipynb of the same name are a pair. The first holds
// the text, and the second a copy of that text with the outputs.

// OutputsPath returns the file that holds the saved outputs of the notebook at path.
func OutputsPath(path string) string {
	if !IsMarkdown(path) {
		return path
	}
	return strings.TrimSuffix(path, filepath.Ext(path)) + Ext
}

// readIfThere returns nil for a file that does not exist.
func readIfThere(path string) (*Notebook, error) {
	nb, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return nb, err
}

// takeOutputs gives a Markdown notebook what only its .ipynb holds. A cell whose
// code has changed gets no outputs. If options is set, cells also take the
// metadata that they lack, but for tags.
func (nb *Notebook) takeOutputs(saved *Notebook, options bool) {
	saved, warnings := saved.withShownFences(nb)
	nb.Warnings = append(nb.Warnings, warnings...)
	nb.takeAttachments(saved)

	type cellKey struct{ kind, source string }
	cells := make(map[cellKey][]Cell)
	for _, c := range saved.Cells {
		key := cellKey{c.Type, strings.TrimSpace(c.Source)}
		cells[key] = append(cells[key], c)
	}
	for i := range nb.Cells {
		c := &nb.Cells[i]
		key := cellKey{c.Type, strings.TrimSpace(c.Source)}
		if len(cells[key]) == 0 {
			continue
		}
		twin := cells[key][0]
		cells[key] = cells[key][1:]
		c.ID, c.Count, c.Outputs, c.Attachments, c.Extra = twin.ID, twin.Count, twin.Outputs, twin.Attachments, twin.Extra
		for name, value := range twin.Metadata {
			if _, own := c.Metadata[name]; !own && name != "tags" && (options || slices.Contains(sessionKeys, name)) {
				c.Metadata[name] = value
			}
		}
	}
	nb.takeValues(saved)
}

// takeValues gives prose its computed values, where no code above it has changed.
func (nb *Notebook) takeValues(saved *Notebook) {
	type valueKey struct {
		codeAbove [sha256.Size]byte
		expr      string
	}
	values := make(map[valueKey]string)
	saved.eachCell(func(c *Cell, codeAbove [sha256.Size]byte) {
		for expr, text := range c.Values() {
			values[valueKey{codeAbove, expr}] = text
		}
	})
	nb.eachCell(func(c *Cell, codeAbove [sha256.Size]byte) {
		known := make(map[string]string)
		for _, span := range c.Expressions() {
			if text, ok := values[valueKey{codeAbove, span.Expr}]; ok {
				known[span.Expr] = text
			}
		}
		c.SetValues(known)
	})
}

// eachCell visits the cells in order, each with a checksum of the code above it.
func (nb *Notebook) eachCell(visit func(c *Cell, codeAbove [sha256.Size]byte)) {
	var sum [sha256.Size]byte
	for i := range nb.Cells {
		c := &nb.Cells[i]
		visit(c, sum)
		if source := strings.TrimSpace(c.Source); c.Type == Code && source != "" {
			sum = sha256.Sum256(append(sum[:], source...))
		}
	}
}

// takeAttachments gives prose those attachments of the .ipynb that it refers to.
func (nb *Notebook) takeAttachments(saved *Notebook) {
	all := make(map[string]Bundle)
	bySource := make(map[string]map[string]Bundle) // as cells may use one name for different pictures
	for _, c := range saved.Cells {
		maps.Copy(all, c.Attachments)
		bySource[strings.TrimSpace(c.Source)] = c.Attachments
	}
	for i := range nb.Cells {
		if c := &nb.Cells[i]; c.Type == Markdown {
			c.Attachments = mentioned(c.Source, all, bySource[strings.TrimSpace(c.Source)])
		}
	}
}

// An EditedError says that a file was left alone, as it may hold edits that its
// replacement lacks.
type EditedError struct{ Path, From string }

func (e *EditedError) Error() string {
	return fmt.Sprintf("%s has edits that are not in %s, and was left as it is; to keep them, run 'knightbook convert --force %[3]s %[4]s', and to drop them, 'knightbook convert --force %[4]s %[3]s'",
		e.Path, e.From, shellWord(e.Path), shellWord(e.From))
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:+-]+$`)

// shellWord quotes a path for a command that the reader may paste.
func shellWord(path string) string {
	if plainWord.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// SaveOutputs writes a notebook to its [OutputsPath]. If the .ipynb of a pair has edits of its own,
// it is replaced only if the Markdown was edited later. In that case it is first copied to a backup
// file, whose path is returned.
func SaveOutputs(nb *Notebook) (backup string, err error) {
	path := OutputsPath(nb.Path)
	if path == nb.Path {
		return "", Write(path, nb)
	}
	old, err := readIfThere(path)
	if err != nil {
		return "", err
	}
	if old != nil {
		diverged := nb.Diverged || old.hasOwnEdits(nb)
		if _, markdownEdited := edits(old, nb); diverged && (!markdownEdited || !newer(nb.Path, path)) {
			return "", &EditedError{path, nb.Path}
		}
		if diverged || metadataInDoubt(old, nb) {
			if backup, err = backUp(path); err != nil {
				return "", err
			}
		}
	}
	return backup, writePaired(stamped(nb, old), nb.Path)
}

// OutputsAreCurrent reports whether the file at the notebook's [OutputsPath] has its
// cells and metadata.
func OutputsAreCurrent(nb *Notebook) bool {
	saved, err := readFile(OutputsPath(nb.Path))
	return err == nil && !nb.Diverged && saved.inStep(nb)
}

// StampIsOld reports whether the .ipynb of a Markdown notebook has checksums that no longer hold.
func StampIsOld(nb *Notebook) bool {
	saved, err := readFile(OutputsPath(nb.Path))
	return err == nil && IsMarkdown(nb.Path) && saved.Metadata[stampKey] != nil && saved.Metadata[stampKey] != saved.stampFor(nb)
}

// stamped returns what to write to the .ipynb of a Markdown notebook, in place of old.
func stamped(nb, old *Notebook) *Notebook {
	c := *nb
	c.Metadata = object{}
	if old != nil {
		nb, c.Extra = nb.withPairing(old), old.Extra
		for _, key := range sessionSections {
			if value, ok := old.Metadata[key]; ok {
				c.Metadata[key] = value
			}
		}
	}
	maps.Copy(c.Metadata, nb.Metadata)
	c.Metadata[stampKey] = c.stampFor(nb)
	return &c
}

// writePaired writes the .ipynb of the Markdown file at path.
func writePaired(saved *Notebook, path string) error {
	data, err := Marshal(saved)
	if err != nil {
		return err
	}
	if err := writeBytes(OutputsPath(path), data); err != nil {
		return err
	}
	// Jupytext refuses a pair whose .ipynb is newer than its Markdown, so touch the Markdown.
	if saved.Metadata["jupytext"] != nil {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // only the file's owner may; a failure loses no outputs
	}
	return nil
}

func newer(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && first.ModTime().After(second.ModTime())
}

// backUp copies a file to the first free one of NAME.bak, NAME.2.bak and so on.
func backUp(path string) (backup string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	backup = path + ".bak"
	for n := 2; disk.Taken(backup); n++ {
		backup = fmt.Sprintf("%s.%d.bak", path, n)
	}
	return backup, disk.WriteBytes(backup, 0o644, data)
}
