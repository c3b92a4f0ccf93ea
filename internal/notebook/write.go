package notebook

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"unicode/utf8"

	"example.com/knightbook/internal/disk"
)

// firstMinorWithIDs is the x of the first format 4.x in which each cell has an id.
const firstMinorWithIDs = 5

// Write saves the notebook at path, in the format that its extension names. The
// file is replaced in one step, and keeps its permissions; a symbolic link is followed.
func Write(path string, nb *Notebook) error {
	marshal := Marshal
	if IsMarkdown(path) {
		marshal = MarshalMarkdown
	}
	data, err := marshal(nb)
	if err != nil {
		return err
	}
	return disk.WriteBytes(path, 0o644, data)
}

// Marshal returns the notebook's file, byte for byte as Jupyter would write it.
// Where the format asks for cell ids, absent, invalid and repeated ones are
// replaced by ids that follow from the cells' text.
func Marshal(nb *Notebook) ([]byte, error) {
	minor := nb.Minor
	for _, c := range nb.Cells {
		if c.ID != "" {
			minor = max(minor, firstMinorWithIDs)
		}
	}
	ids := cellIDs(nb.Cells)
	cells := make([]any, len(nb.Cells))
	for i, c := range nb.Cells {
		if nb.Metadata[stampKey] != nil && c.Type == Markdown {
			c.Metadata = tuckValues(c.Metadata)
		}
		cell := c.encode()
		if minor >= firstMinorWithIDs {
			cell["id"] = ids[i]
		}
		cells[i] = cell
	}
	data, err := encodeJSON(withExtra(nb.Extra, object{"cells": cells, "metadata": nb.Metadata, "nbformat": 4, "nbformat_minor": minor}))
	if errors.Is(err, errTooLarge) {
		return nil, tooLarge(nb.Path)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", nb.Path, err)
	}
	return data, nil
}

var validID = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

func cellIDs(cells []Cell) []string {
	ids := make([]string, len(cells))
	taken := make(map[string]bool)
	for i, c := range cells {
		if validID.MatchString(c.ID) && !taken[c.ID] {
			ids[i], taken[c.ID] = c.ID, true
		}
	}
	for i, c := range cells {
		for try := 0; ids[i] == ""; try++ {
			sum := sha256.Sum256(fmt.Append(nil, i, try, c.Source))
			if id := fmt.Sprintf("%x", sum[:4]); !taken[id] {
				ids[i], taken[id] = id, true
			}
		}
	}
	return ids
}

func (c Cell) encode() object {
	cell := object{"cell_type": c.Type, "metadata": c.Metadata}
	switch c.Type {
	case Markdown, Raw:
		cell["source"] = splitLines(c.Source)
		if c.Attachments != nil {
			attachments := object{}
			for name, b := range c.Attachments {
				attachments[name] = b.encode()
			}
			cell["attachments"] = attachments
		}
	case Code:
		var count any
		if c.Count > 0 {
			count = c.Count
		}
		outputs := make([]any, len(c.Outputs))
		for i, o := range c.Outputs {
			outputs[i] = o.encode(count)
		}
		cell["source"], cell["execution_count"], cell["outputs"] = splitLines(c.Source), count, outputs
	}
	return withExtra(c.Extra, cell)
}

func (o Output) encode(cellCount any) object {
	out := object{"output_type": o.Type}
	switch o.Type {
	case Stream:
		out["name"], out["text"] = o.Name, splitLines(o.Text)
	case Display, Result:
		out["data"], out["metadata"] = o.Data.encode(), o.Metadata
		if _, own := o.Extra["execution_count"]; o.Type == Result && !own {
			out["execution_count"] = cellCount
		}
	case Error:
		traceback := make([]any, len(o.Traceback))
		for i, line := range o.Traceback {
			traceback[i] = line
		}
		out["ename"], out["evalue"], out["traceback"] = o.ErrName, o.ErrValue, traceback
	}
	return withExtra(o.Extra, out)
}

func (b Bundle) encode() object {
	forms := make(object, len(b))
	for mime, v := range b {
		lined := strings.HasPrefix(mime, "text/") || mime == "image/svg+xml" || mime == "application/javascript"
		if s, ok := v.(string); ok && lined {
			v = splitLines(s)
		}
		forms[mime] = v
	}
	return forms
}

func withExtra(extra, known object) object {
	all := make(object, len(extra)+len(known))
	maps.Copy(all, extra)
	maps.Copy(all, known)
	return all
}

// splitLines cuts text after each line end that Python's splitlines knows.
func splitLines(text string) []any {
	var lines []any
	start := 0
	for i, r := range text {
		switch r {
		case '\r', '\n', '\v', '\f', '\x1c', '\x1d', '\x1e', '\u0085', '\u2028', '\u2029':
			if !strings.HasPrefix(text[i:], "\r\n") {
				end := i + utf8.RuneLen(r)
				lines, start = append(lines, text[start:end]), end
			}
		}
	}
	if start < len(text) {
		lines = append(lines, text[start:])
	}
	return lines
}
