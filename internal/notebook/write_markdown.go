package notebook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// MarshalMarkdown returns the notebook's text in Jupytext's Markdown format.
// Outputs, computed values and attachments are not part of it.
func MarshalMarkdown(nb *Notebook) ([]byte, error) {
	section, err := formatJupyterSection(nb)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", nb.Path, err)
	}
	own, first := ownFrontMatter(nb)
	text := bytes.NewBufferString(frontMatterRule + "\n" + own + section + frontMatterRule + "\n")
	language := cmp.Or(nb.Language(), "go")
	afterProse := false
	for i := first; i < len(nb.Cells); i++ {
		c := &nb.Cells[i]
		opening, closing, err := delimiters(c, language)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", nb.Place(i+1, 0), err)
		}
		if afterProse && opening == "" {
			text.WriteByte('\n')
		}
		text.WriteString("\n" + opening + c.Source + "\n" + closing)
		afterProse = opening == ""
	}
	// Options that the reader refuses, such as tags that are no list, must not be written.
	if _, err := parseMarkdown("its Markdown form", text.Bytes()); err != nil {
		return nil, fmt.Errorf("%s: %w", nb.Path, err)
	}
	return text.Bytes(), nil
}

// ownFrontMatter returns the lines of front matter that the first cell holds, if
// it does, and the index of the first cell that is not front matter.
func ownFrontMatter(nb *Notebook) (text string, first int) {
	own, entries, ok := nb.frontMatter()
	fits := !slices.ContainsFunc(entries, func(n *yaml.Node) bool { return n.Value == "jupyter" }) && (entries == nil || entries[0].Column == 1)
	if !ok || !fits || blank(own) {
		return "", 0
	}
	return own + "\n", 1
}

// formatJupyterSection returns the lines of front matter that hold the notebook's metadata.
func formatJupyterSection(nb *Notebook) (string, error) {
	metadata := object{}
	maps.Copy(metadata, cloneMap(nb.Metadata))
	delete(metadata, stampKey)
	delete(metadata, "widgets") // their state is output
	if options, ok := metadata["jupytext"].(object); ok {
		if delete(options, "text_representation"); len(options) == 0 {
			delete(metadata, "jupytext")
		}
	}
	language := cmp.Or(nb.Language(), "go")
	if metadata["kernelspec"] == nil && language == "go" {
		metadata["kernelspec"] = GoKernel()
	}
	if nb.meta("kernelspec", "language") == language {
		delete(metadata, "language_info") // the kernel supplies it
	}

	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(toYAML(object{"jupyter": metadata})), encoder.Close())
	return text.String(), err
}

// delimiters returns the lines that go around a cell's source. Plain prose has none.
func delimiters(c *Cell, language string) (opening, closing string, err error) {
	options, err := formatOptions(c.Metadata)
	if err != nil {
		return "", "", err
	}
	lines := strings.Split(c.Source, "\n")
	var names []string
	switch c.Type {
	case Code:
		length := 3
		for _, line := range lines {
			line = strings.TrimLeft(line, " ")
			length = max(length, len(line)-len(strings.TrimLeft(line, "`"))+1)
		}
		fence := strings.Repeat("`", length)
		return fence + language + options + "\n", fence + "\n", nil
	case Markdown:
		if options == "" && standsAlone(lines) {
			return "", "", nil
		}
		names = []string{"region", "markdown", "md"}
	case Raw:
		names = []string{"raw"}
	default:
		return "", "", fmt.Errorf("a cell of type %q cannot be written as Markdown", c.Type)
	}
	for _, name := range names {
		if !slices.ContainsFunc(lines, func(line string) bool { return endsRegion(line, name) }) {
			return "<!-- #" + name + options + " -->\n", "<!-- #end" + name + " -->\n", nil
		}
	}
	return "", "", fmt.Errorf("the cell holds the line <!-- #end%s -->, which would end it in Markdown", names[0])
}

// standsAlone reports whether prose is sure to be read back as one cell, by Jupytext too.
func standsAlone(lines []string) bool {
	if first := lines[0]; blank(first) || blank(lines[len(lines)-1]) || first[0] == ' ' || first[0] == '\t' {
		return false
	}
	for i, line := range lines {
		for _, mark := range []string{"```", "~~~", "<<<<<<<"} {
			if strings.HasPrefix(line, mark) {
				return false
			}
		}
		if _, _, region := regionMark(line); region || tagsOnProse.MatchString(line) || blank(line) && blank(lines[i+1]) {
			return false
		}
	}
	return true
}
