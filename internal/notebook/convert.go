package notebook

import (
	"fmt"
	"maps"
	"slices"

	"example.com/knightbook/internal/disk"
)

// A WriteError is a failure to write a file, as opposed to a mistake in a notebook.
type WriteError struct{ error }

func (e *WriteError) Unwrap() error { return e.error }

// Convert writes the notebook at in to out, a file of the other format, and returns
// what it read. Unless force is set, it replaces no file that may have edits of its own.
func Convert(in, out string, force bool) (*Notebook, error) {
	nb, err := readFile(in)
	if err != nil {
		return nil, err
	}
	old, err := readIfThere(out)
	if err != nil && !force {
		return nil, fmt.Errorf("%w; add --force to replace the file", err)
	}
	if old != nil && !force && wouldLose(old, nb) {
		return nil, &EditedError{out, in}
	}
	if IsMarkdown(out) {
		return nb, convertToMarkdown(nb, old, out, force)
	}
	return nb, convertFromMarkdown(nb, old, out)
}

// wouldLose reports whether old may have an edit that its replacement lacks.
func wouldLose(old, replacement *Notebook) bool {
	if IsMarkdown(old.Path) {
		_, edited := edits(replacement, old)
		return edited && !replacement.inStep(old)
	}
	if !disk.SameFile(old.Path, OutputsPath(replacement.Path)) { // it may be the only copy of another notebook
		return !old.inStep(replacement)
	}
	return old.hasOwnEdits(replacement) || metadataInDoubt(old, replacement)
}

// convertToMarkdown writes nb in place of old, which may be nil.
func convertToMarkdown(nb, old *Notebook, out string, force bool) error {
	text, layout := nb, []byte(nil)
	if old != nil {
		var warnings []string
		text, warnings = nb.withShownFences(old)
		nb.Warnings = append(nb.Warnings, warnings...)
	}
	if old != nil && !force {
		layout, _ = readBytes(out) // without it, the file is laid out anew
	}
	written, err := writeMarkdown(out, text, layout)
	if err != nil || nb.Metadata[stampKey] == nil || !disk.SameFile(nb.Path, OutputsPath(out)) {
		return err
	}
	// Both files now agree, so record their checksums, by which later edits are noticed.
	if stamp := nb.stampFor(written); stamp != nb.Metadata[stampKey] {
		nb.Metadata[stampKey] = stamp
		return writePaired(nb, out)
	}
	return nil
}

// convertFromMarkdown writes nb in place of old, which may be nil.
func convertFromMarkdown(nb, old *Notebook, out string) error {
	saved := old
	if saved == nil {
		saved, _ = readIfThere(OutputsPath(nb.Path)) // a broken file has no outputs to give
	}
	if saved != nil {
		nb.takeOutputs(saved, false)
	}
	converted := stamped(nb, old)
	if disk.SameFile(out, OutputsPath(nb.Path)) {
		return writePaired(converted, nb.Path)
	}
	delete(converted.Metadata, stampKey)
	data, err := Marshal(converted)
	if err != nil {
		return err
	}
	return writeBytes(out, data)
}

// writeMarkdown writes the text of nb at path, and its attachments beside it. Layout
// is the Markdown that it replaces, or nil. It returns the notebook that the file holds.
func writeMarkdown(path string, nb *Notebook, layout []byte) (*Notebook, error) {
	linked, pictures, err := nb.withLinkedPictures(path)
	if err != nil {
		return nil, err
	}
	data, err := rewriteMarkdown(linked, layout)
	if err != nil {
		return nil, err
	}
	for _, file := range slices.Sorted(maps.Keys(pictures)) {
		if err := createFile(file, pictures[file]); err != nil {
			return nil, &WriteError{err}
		}
	}
	if err := writeBytes(path, data); err != nil {
		return nil, err
	}
	return Parse(path, data)
}

func writeBytes(path string, data []byte) error {
	if err := disk.WriteBytes(path, 0o644, data); err != nil {
		return &WriteError{err}
	}
	return nil
}
