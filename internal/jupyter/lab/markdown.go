package lab

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/knightbook/internal/notebook"
)

// serverExtension is the Python module by which Jupyter's server hands Markdown
// files to [ClassifyMarkdown], [OpenMarkdown] and [SaveMarkdown]. Jupyter loads its extensions in
// the order of their names, and this one must follow jupyterlab_jupytext.
const serverExtension = "knightbook_markdown"

//go:embed knightbook_markdown.py
var serverExtensionCode string

// writeServerExtension writes the module to dir, beside the copy of this program that it runs.
func writeServerExtension(dir string) (program string, err error) {
	err = writeFile(filepath.Join(dir, serverExtension+".py"), 0o644, func(w io.Writer) error {
		_, err := io.WriteString(w, serverExtensionCode)
		return err
	})
	if err != nil {
		return "", err
	}
	return copyProgram(dir)
}

// namedVariable holds the name of the notebook that the user gave to lab, if any.
const namedVariable = "KNIGHTBOOK_LAB_NAMED"

// ClassifyMarkdown reads a JSON list of Markdown files, by their paths from JupyterLab's folder,
// and writes a list that says of each whether it opens as a notebook. The one that the user named always does.
func ClassifyMarkdown(in io.Reader, out io.Writer) error {
	var paths []string
	if err := json.NewDecoder(in).Decode(&paths); err != nil {
		return fmt.Errorf("reading the list of files: %w", err)
	}
	isNotebook := make([]bool, len(paths))
	for i, path := range paths {
		isNotebook[i] = path == os.Getenv(namedVariable) || notebook.OpensAsNotebook(path)
	}
	return json.NewEncoder(out).Encode(isNotebook)
}

// OpenMarkdown writes the Markdown notebook at path to out, as an .ipynb. Paired
// says that Jupytext pairs it with the .ipynb of its name.
func OpenMarkdown(path string, paired bool, out, log io.Writer) error {
	nb, err := notebook.OpenInEditor(path, paired)
	if err != nil {
		return err
	}
	for _, warning := range nb.Warnings {
		fmt.Fprintln(log, warning)
	}
	data, err := notebook.Marshal(nb)
	if err == nil {
		_, err = out.Write(data)
	}
	return err
}

// SaveMarkdown saves the .ipynb that it reads from in as the Markdown notebook at path.
func SaveMarkdown(path string, paired bool, in io.Reader, log io.Writer) error {
	data, err := io.ReadAll(io.LimitReader(in, notebook.MaxSize+1))
	if err != nil {
		return err
	}
	nb, err := notebook.Parse(notebook.OutputsPath(path), data)
	if err != nil {
		return err
	}
	nb.Path = path
	backup, err := notebook.SaveFromEditor(path, nb, paired)
	if backup != "" {
		fmt.Fprintf(log, "%s may have had edits that are not in %s; it is kept as %s\n", notebook.OutputsPath(path), path, backup)
	}
	return err
}
