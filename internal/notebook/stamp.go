package notebook

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"
)

// stampKey is the metadata in which the .ipynb of a pair has two checksums, of
// itself and of the Markdown, from when they were last in step. A file whose
// checksum has changed has been edited since.
const stampKey = "knightbook_text"

// stampFor returns the stamp of an .ipynb that is in step with markdown.
func (nb *Notebook) stampFor(markdown *Notebook) string {
	return nb.sum() + "." + markdown.FileSum
}

// edits reports which files of a pair may have been edited since they were in step.
func edits(saved, markdown *Notebook) (toSaved, toMarkdown bool) {
	stamp, _ := saved.Metadata[stampKey].(string)
	if own, other, ok := strings.Cut(stamp, "."); ok {
		return own != saved.sum(), other != markdown.FileSum
	}
	if stamp == "" { // another program wrote the file
		return !saved.asMarkdownWould(markdown, (*Notebook).cellSum), true
	}
	return stamp != saved.firstStamp(), stamp != markdown.firstStamp() || metadataInDoubt(saved, markdown)
}

// metadataInDoubt reports whether the files differ in the notebook's metadata,
// while the stamp cannot say in which of them it was edited.
func metadataInDoubt(saved, markdown *Notebook) bool {
	stamp, _ := saved.Metadata[stampKey].(string)
	return !strings.Contains(stamp, ".") && saved.metadataSum() != markdown.withPairing(saved).metadataSum()
}

// inStep reports whether an .ipynb has the same cells and metadata as the Markdown.
func (nb *Notebook) inStep(markdown *Notebook) bool {
	return nb.asMarkdownWould(markdown, (*Notebook).sum)
}

// asMarkdownWould reports whether an .ipynb has the same checksum as the Markdown. It also tries the
// two changes that Convert would make to it: turning cells that Jupytext made of shown code back
// into prose, and then attachments into links.
func (nb *Notebook) asMarkdownWould(markdown *Notebook, sum func(*Notebook) string) bool {
	want := sum(markdown.withPairing(nb))
	if sum(nb) == want {
		return true
	}
	shown, _ := nb.withShownFences(markdown)
	if sum(shown) == want {
		return true
	}
	linked, _, err := shown.withLinkedPictures(markdown.Path)
	return err == nil && sum(linked) == want
}

// hasOwnEdits reports whether an .ipynb may hold an edit that the Markdown lacks.
func (nb *Notebook) hasOwnEdits(markdown *Notebook) bool {
	edited, _ := edits(nb, markdown)
	return edited && !nb.inStep(markdown)
}

func checksum(parts ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, parts...)))
}

// sum covers all that a person writes in a notebook, and nothing that Jupyter
// changes when it only opens, runs and saves one.
func (nb *Notebook) sum() string { return checksum(nb.cellSum(), nb.metadataSum()) }

func (nb *Notebook) cellSum() string {
	var cells []any
	for _, c := range nb.Cells {
		if c.Source = strings.TrimSpace(c.Source); c.Source != "" {
			cells = append(cells, c.identity())
		}
	}
	return checksum(cells...)
}

// identity is the same for cells that have the same type, options and source.
func (c Cell) identity() string {
	options, _ := formatOptions(chosenOptions(c.Metadata)) // decoded JSON can always be written
	return fmt.Sprintf("%s%s %d\n%s", c.Type, options, len(c.Source), c.Source)
}

// chosenOptions returns a cell's metadata without what editors add of their own
// accord: JupyterLab writes its defaults into each cell that it inspects.
func chosenOptions(metadata object) object {
	chosen := object{}
	for key, value := range metadata {
		if inner, ok := value.(object); ok && (key == "slideshow" || key == "jupyter") {
			inner = maps.Clone(inner)
			maps.DeleteFunc(inner, func(_ string, v any) bool { return v == "" || v == false })
			if value = inner; len(inner) == 0 {
				continue
			}
		}
		tags, isList := value.([]any)
		switch {
		case key == "vscode", key == "jp-MarkdownHeadingCollapsed", key == "tags" && isList && len(tags) == 0, key == "raw_mimetype" && value == "":
		case (key == "editable" || key == "deletable") && value == true:
		default:
			chosen[key] = value
		}
	}
	return chosen
}

// sessionSections are the parts of a notebook's metadata that editors write by themselves.
var sessionSections = []string{"kernelspec", "language_info", "widgets", "vscode"}

// metadataSum is a checksum of the notebook's metadata. It leaves out the sessionSections, and all
// of Jupytext's section but the pairing, since Jupytext rewrites the rest by itself.
func (nb *Notebook) metadataSum() string {
	metadata := object{}
	maps.Copy(metadata, nb.Metadata)
	for _, key := range append([]string{stampKey, "jupytext"}, sessionSections...) {
		delete(metadata, key)
	}
	text, _ := oneLineJSON(metadata) // decoded JSON can always be written
	return checksum(cmp.Or(nb.Language(), "go"), nb.meta("jupytext", "formats"), text)
}

// withPairing returns the notebook, or a shallow copy with the settings by which
// Jupytext pairs it, if only its .ipynb has those.
func (nb *Notebook) withPairing(saved *Notebook) *Notebook {
	if nb.Metadata["jupytext"] != nil || saved.meta("jupytext", "formats") == nil {
		return nb
	}
	paired := *nb
	paired.Metadata = withExtra(nb.Metadata, object{"jupytext": saved.Metadata["jupytext"]})
	return &paired
}

// firstStamp is the stamp that release 0.2.0 wrote: one for both files, of their cells only.
func (nb *Notebook) firstStamp() string {
	text, options := sha256.New(), sha256.New()
	for _, c := range nb.Cells {
		if source := strings.TrimSpace(c.Source); source != "" {
			tags, _ := c.Metadata["tags"].([]any)
			fmt.Fprintf(text, "%s %d %q\n%s", c.Type, len(source), tags, source)
		}
		line, _ := formatOptions(c.Metadata)
		fmt.Fprintln(options, line)
	}
	return fmt.Sprintf("%.8x-%.4x", text.Sum(nil), options.Sum(nil))
}
