package notebook

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
)

// OpensAsNotebook reports whether an editor should take the Markdown file at path for a notebook:
// it does if [Find] would take it from a folder, or if it has front matter and a Go cell.
func OpensAsNotebook(path string) bool {
	if counts(path) {
		return true
	}
	data, err := readBytes(path)
	if err != nil {
		return false
	}
	r, err := readMarkdown(path, toUTF8(data))
	return err == nil && r.body > 0 && r.language == "go" && slices.ContainsFunc(r.nb.Cells, func(c Cell) bool { return c.Type == Code })
}

// OpenInEditor returns the Markdown notebook at path for an editor to show. It has its saved outputs
// only if paired is set, which means that Jupytext pairs it with an .ipynb.
func OpenInEditor(path string, paired bool) (*Notebook, error) {
	read := readFile
	if paired {
		read = Read
	}
	nb, err := read(path)
	if err != nil {
		return nil, err
	}
	if nb.Diverged && !newer(path, OutputsPath(path)) {
		return nil, &EditedError{OutputsPath(path), path}
	}
	saved, _ := readIfThere(OutputsPath(path)) // a broken .ipynb is treated as absent
	switch {
	case saved == nil:
	case paired:
		nb = nb.withPairing(saved)
	default:
		nb.takeAttachments(saved)
	}
	return nb, nil
}

// SaveFromEditor writes what an editor holds to the Markdown file at path. It keeps the file's
// layout, and writes attachments as files beside it. If paired is set it also writes the .ipynb. If
// that had edits of its own, it is first copied to a backup file, whose path is returned.
func SaveFromEditor(path string, nb *Notebook, paired bool) (backup string, err error) {
	layout, err := readBytes(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if !paired {
		_, err := writeMarkdown(path, nb, layout)
		return "", err
	}

	saved, err := readIfThere(OutputsPath(path))
	if err != nil || saved != nil && wouldLoseEdits(saved, path, layout, nb) {
		if backup, err = backUp(OutputsPath(path)); err != nil {
			return "", err
		}
	}
	written, err := writeMarkdown(path, nb, layout)
	if err != nil {
		return backup, err
	}
	linked, _, err := nb.withLinkedPictures(path)
	if err != nil {
		return backup, err
	}
	written.takeOutputs(linked, false)
	written.takeValues(cmp.Or(saved, &Notebook{})) // the editor's computed values may predate its edits
	return backup, writePaired(stamped(written, nb), path)
}

// wouldLoseEdits reports whether saved may hold what is neither in the text of its
// Markdown file nor in the notebook that replaces both.
func wouldLoseEdits(saved *Notebook, path string, text []byte, replacement *Notebook) bool {
	markdown, err := Parse(path, text)
	if text == nil || err != nil {
		return saved.cellSum() != replacement.cellSum()
	}
	return saved.hasOwnEdits(markdown) || metadataInDoubt(saved, markdown)
}
