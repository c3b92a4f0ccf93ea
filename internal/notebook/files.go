package notebook

import (
	"fmt"
	"slices"

	"example.com/knightbook/internal/notebook/internal/yamldoc"
)

// Files returns the names and patterns that the front matter lists under "files", and
// the place of that list. They are relative to the notebook.
func (nb *Notebook) Files() (patterns []string, place string, err error) {
	_, entries, _ := nb.frontMatter()
	for entry := range slices.Chunk(entries, 2) {
		if entry[0].Value != "files" {
			continue
		}
		place = nb.Place(1, entry[0].Line+1)
		if patterns, err = yamldoc.Patterns(entry[1]); err != nil {
			return nil, "", fmt.Errorf("%s: files: %w", place, err)
		}
	}
	return patterns, place, nil
}
