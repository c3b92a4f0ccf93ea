package notebook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// oldMIME gives the MIME types of the short names that format 3 uses.
var oldMIME = map[string]string{
	"text":       "text/plain",
	"html":       "text/html",
	"latex":      "text/latex",
	"markdown":   "text/markdown",
	"svg":        "image/svg+xml",
	"png":        "image/png",
	"jpeg":       "image/jpeg",
	"pdf":        "application/pdf",
	"json":       "application/json",
	"javascript": "application/javascript",
}

// upgrade rewrites a notebook of format 3, whose cells lie in worksheets, as format 4.
func upgrade(top object) error {
	f := fieldsOf(top)
	metadata := f.object("metadata")
	cells := []any{}
	for i, v := range f.list("worksheets") {
		sheet := fieldsOf(v)
		for _, v := range sheet.list("cells") {
			language, err := upgradeCell(v)
			if err != nil {
				return fmt.Errorf("cell %d: %w", len(cells)+1, err)
			}
			if language != "" && metadata["language_info"] == nil && metadata["kernelspec"] == nil {
				metadata["language_info"] = object{"name": language}
			}
			cells = append(cells, v)
		}
		if sheet.err != nil {
			return fmt.Errorf("worksheet %d: %w", i+1, sheet.err)
		}
	}
	if len(cells) == 0 && f.err == nil {
		return errors.New("it has no worksheet with cells")
	}
	delete(metadata, "name")
	delete(metadata, "signature")
	delete(top, "orig_nbformat")
	delete(top, "orig_nbformat_minor")
	top["metadata"], top["cells"], top["nbformat_minor"] = metadata, cells, 4
	return f.err
}

func upgradeCell(v any) (language string, err error) {
	f := fieldsOf(v)
	cell := f.rest
	switch cell["cell_type"] {
	case "heading":
		marks := strings.Repeat("#", min(max(f.count("level"), 1), 6))
		cell["source"] = marks + " " + strings.Join(strings.Fields(f.text("source")), " ")
		cell["cell_type"] = Markdown
	case "html":
		cell["cell_type"] = Markdown
	case Code:
		language = f.text("language")
		f.take("collapsed")
		cell["source"], cell["execution_count"] = f.text("input"), f.take("prompt_number")
		outputs, _ := cell["outputs"].([]any)
		for _, v := range outputs {
			if out, ok := v.(object); ok {
				upgradeOutput(out)
			}
		}
	}
	f.take("rendered")
	return language, f.err
}

func upgradeOutput(out object) {
	f := fieldsOf(out)
	switch out["output_type"] {
	case "pyerr":
		out["output_type"] = Error
	case Stream:
		out["name"] = f.take("stream")
	case "pyout", Display:
		outputType := f.take("output_type")
		f.take("prompt_number")
		metadata := renameForms(f.object("metadata"))
		data := renameForms(out)
		if text, ok := joinLines(data["application/json"]); ok && json.Valid([]byte(text)) {
			data["application/json"], _ = decodeValue([]byte(text))
		}
		clear(out)
		out["output_type"], out["data"], out["metadata"] = Display, data, metadata
		if outputType == "pyout" {
			out["output_type"] = Result
		}
	}
}

func renameForms(forms object) object {
	renamed := make(object, len(forms))
	for name, v := range forms {
		renamed[cmp.Or(oldMIME[name], name)] = v
	}
	return renamed
}
