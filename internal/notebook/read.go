package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest notebook that is read or written.
const MaxSize = 100 << 20

// Read reads the notebook at path. A Markdown notebook gets the outputs that are
// saved in the .ipynb of the same name, if there is one. An error names the file,
// the place and the cause.
func Read(path string) (*Notebook, error) {
	nb, err := readFile(path)
	if err != nil || !IsMarkdown(path) {
		return nb, err
	}
	saved, err := readIfThere(OutputsPath(path))
	if err != nil {
		return nil, fmt.Errorf("%w (the file holds the outputs of %s)", err, path)
	}
	if saved != nil {
		nb.Diverged = saved.hasOwnEdits(nb)
		_, markdownEdited := edits(saved, nb)
		nb.takeOutputs(saved, nb.Diverged && (!markdownEdited || saved.Metadata[stampKey] == nil))
	}
	return nb, nil
}

func readFile(path string) (*Notebook, error) {
	data, err := readBytes(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

func readBytes(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	defer f.Close()
	var data bytes.Buffer
	if info, err := f.Stat(); err == nil {
		if info.Size() > MaxSize {
			return nil, tooLarge(path)
		}
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(f, MaxSize+1)); err != nil {
		return nil, fileError(path, err)
	}
	return data.Bytes(), nil
}

// Parse reads a notebook from data. Path becomes its Path, and names it in
// errors; its extension says whether data is Markdown.
func Parse(path string, data []byte) (*Notebook, error) {
	if len(data) > MaxSize {
		return nil, tooLarge(path)
	}
	data = toUTF8(data)
	if IsMarkdown(path) {
		return parseMarkdown(path, data)
	}
	top, offset, err := decodeJSON(data)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, 1+bytes.Count(data[:offset], []byte("\n")), err)
	}
	nb, err := decodeNotebook(top)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	nb.Path = path
	return nb, nil
}

func tooLarge(path string) error {
	return fmt.Errorf("%s: the notebook is over the limit of %d MB", path, MaxSize>>20)
}

// fileError puts the path first and leaves out the name of the system call.
func fileError(path string, err error) error {
	if pe, ok := errors.AsType[*fs.PathError](err); ok {
		err = pe.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// toUTF8 removes a byte order mark, and converts the UTF-16 that PowerShell writes.
func toUTF8(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad UTF-16 gives U+FFFD, and no error
	return text
}

var (
	errNotUTF8  = errors.New("the text is not UTF-8; save the file in that encoding")
	errConflict = errors.New("merge conflict marks; resolve the conflict first")
)

// conflictMark matches the lines that Git leaves in a merge conflict. It cannot match in valid JSON,
// whose strings hold no line breaks.
var conflictMark = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)

// decodeJSON returns the one object in data, or the offset and cause of a fault.
func decodeJSON(data []byte) (top object, offset int, err error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, 0, errors.New("the file is empty")
	}
	if !utf8.Valid(data) {
		return nil, firstInvalid(data), errNotUTF8
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var value any
	if err := dec.Decode(&value); err != nil {
		offset, err := diagnose(data, err)
		return nil, offset, err
	}
	if rest := bytes.TrimLeft(data[dec.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return nil, len(data) - len(rest), errors.New("there is more text after the notebook's closing brace")
	}
	top, ok := value.(map[string]any)
	if !ok {
		return nil, 0, fmt.Errorf("not a notebook: the file holds %s", kind(value))
	}
	return top, 0, nil
}

// diagnose says where and why data failed to decode, in the terms of how files
// usually come to be broken.
func diagnose(data []byte, err error) (offset int, cause error) {
	if mark := conflictMark.FindIndex(data); mark != nil {
		return mark[0], errConflict
	}
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return 0, errors.New("a Git LFS pointer, not a notebook; run git lfs pull")
	}
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) {
		return 0, errors.New("a web page, not a notebook; download the raw file")
	}
	end := len(bytes.TrimRight(data, " \t\r\n"))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && int(syntax.Offset) <= end {
		offset = max(int(syntax.Offset)-1, 0)
		if bytes.HasPrefix(data[offset:], []byte("NaN")) || bytes.HasPrefix(data[offset:], []byte("Infinity")) {
			return offset, errors.New("invalid JSON: it has no NaN or Infinity; write null instead")
		}
		return offset, fmt.Errorf("invalid JSON: %w", err)
	}
	return end, errors.New("the JSON is cut off")
}

func firstInvalid(data []byte) int {
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
	return 0
}
