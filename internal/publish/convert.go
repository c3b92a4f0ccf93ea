package publish

import (
	"errors"
	"path/filepath"
	"strings"

	"example.com/knightbook/internal/notebook"
)

// Convert writes the notebook at in to out, which names the other format. Unless
// force is set, it replaces no file that may have edits of its own.
func Convert(in, out string, force bool, log Log) error {
	toMarkdown := notebook.IsMarkdown(out)
	if toMarkdown == notebook.IsMarkdown(in) || !toMarkdown && !strings.EqualFold(filepath.Ext(out), notebook.Ext) {
		return refuse("cannot convert %s to %s: one name must end in %s and the other in %s", in, out, notebook.Ext, notebook.MarkdownExt)
	}
	nb, err := notebook.Convert(in, out, force)
	if _, ok := errors.AsType[*notebook.WriteError](err); ok {
		return err
	} else if err != nil {
		return InputError{err}
	}
	for _, warning := range nb.Warnings {
		log.Warn(warning)
	}
	return nil
}
