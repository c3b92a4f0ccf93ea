package notebook

import (
	"cmp"
	"errors"
	"io/fs"
)

// OpenInEditor returns the Markdown notebook at path as an editor is to show it.
// Only if paired is set, as for a pair that Jupytext keeps, does it have its outputs.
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
	saved, _ := readIfThere(OutputsPath(path)) // a broken file has nothing to give
	switch {
	case saved == nil:
	case paired:
		nb = nb.withPairing(saved)
	default:
		nb.takeAttachments(saved)
	}
	return nb, nil
}

// SaveFromEditor writes what an editor holds to the Markdown file at path, in the
// layout that the file has, with its attachments as files beside it. If paired is
// set it also writes the .ipynb, which is first copied to the backup file that is
// returned if it has edits of its own.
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
	written.takeValues(cmp.Or(saved, &Notebook{})) // the editor's may be from before its edits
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
