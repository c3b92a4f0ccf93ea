package notebook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// MarkdownExt is the extension of a notebook in Jupytext's Markdown format.
const MarkdownExt = ".md"

// IsMarkdown reports whether path is named as a Markdown file is.
func IsMarkdown(path string) bool {
	ext := filepath.Ext(path)
	return strings.EqualFold(ext, MarkdownExt) || strings.EqualFold(ext, ".markdown")
}

// A markdownReader cuts the lines of a Markdown file into cells, in one pass.
type markdownReader struct {
	nb       *Notebook
	lines    []string
	language string // of the fences that are cells

	// The layout of the file, for writing it again.
	jupyterLines []string    // that section of the front matter
	body         int         // the line after the front matter
	ranges       []lineRange // of the cells from there on, with their fences and region marks
}

func parseMarkdown(path string, data []byte) (*Notebook, error) {
	r, err := readMarkdown(path, data)
	if err != nil {
		return nil, err
	}
	return r.nb, nil
}

func readMarkdown(path string, data []byte) (r *markdownReader, err error) {
	r = &markdownReader{nb: &Notebook{Path: path, Minor: firstMinorWithIDs, Metadata: object{}}}
	if !utf8.Valid(data) {
		return nil, r.fault(bytes.Count(data[:firstInvalid(data)], []byte("\n")), errNotUTF8)
	}
	text := lineEnds.Replace(string(data))
	r.lines, r.nb.FileSum = strings.Split(text, "\n"), checksum(strings.TrimSpace(text))
	if r.body, err = r.readHeader(); err != nil {
		return nil, err
	}
	mainLanguage, _ := r.nb.meta("jupytext", "main_language").(string)
	r.language = cmp.Or(r.nb.Language(), strings.ToLower(mainLanguage), "go")
	if r.nb.Metadata["kernelspec"] == nil && r.language == "go" {
		r.nb.Metadata["kernelspec"] = GoKernel()
	}
	if err := r.readCells(r.body); err != nil {
		return nil, err
	}
	return r, nil
}

// GoKernel returns the kernelspec of GoNB, for a notebook's metadata.
func GoKernel() map[string]any {
	return object{"display_name": "Go (gonb)", "language": "go", "name": "gonb"}
}

// fault places err at lines[i].
func (r *markdownReader) fault(i int, err error) error {
	return fmt.Errorf("%s:%d: %w", r.nb.Path, i+1, err)
}

func (r *markdownReader) warn(i int, text string) {
	r.nb.Warnings = append(r.nb.Warnings, r.fault(i, errors.New(text)).Error())
}

func blank(line string) bool { return strings.TrimSpace(line) == "" }

// readCells reads from lines[start] to the end. Prose ends at a cell's fence, at
// a region, and at two blank lines.
func (r *markdownReader) readCells(start int) error {
	blanks := 0
	for i := start; i < len(r.lines); i++ {
		line := r.lines[i]
		if blank(line) {
			blanks++
			continue
		}
		if blanks >= 2 && !strings.HasPrefix(line, "    ") && line[0] != '\t' {
			r.addProse(start, i)
			start = i
		}
		blanks = 0

		cell, end, err := r.block(i)
		if err != nil {
			return r.fault(i, err)
		}
		if cell != nil {
			r.addProse(start, i)
			r.add(cell, i, end+1)
			start = end + 1
		} else if err := r.checkIdleTags(i); err != nil {
			return r.fault(i, err)
		}
		i = end
	}
	r.addProse(start, len(r.lines))
	return nil
}

var (
	tagsOnProse = regexp.MustCompile("^ {0,3}(```|~~~|<!--).*\\btags\\s*=\\s*\\[")
	secretTag   = regexp.MustCompile(`(?i)solution|hidden`)
)

// checkIdleTags warns of tags on a line that opens no cell, where they have no effect. It returns an
// error if they look meant to withhold a solution, which would otherwise be published.
func (r *markdownReader) checkIdleTags(i int) error {
	if line := r.lines[i]; !strings.Contains(line, "tags") || !tagsOnProse.MatchString(line) {
		return nil
	}
	text := fmt.Sprintf("these tags have no effect: only ```%s and <!-- #region take them, at the start of a line", r.language)
	if secretTag.MatchString(r.lines[i]) {
		return errors.New(text)
	}
	r.warn(i, text)
	return nil
}

func (r *markdownReader) addProse(from, to int) {
	for from < to && blank(r.lines[from]) {
		from++
	}
	for from < to && blank(r.lines[to-1]) {
		to--
	}
	if from < to {
		r.add(r.cell(Markdown, object{}, from, to), from, to)
	}
}

// add appends the cell that lines[from:to] hold.
func (r *markdownReader) add(c *Cell, from, to int) {
	r.nb.Cells, r.ranges = append(r.nb.Cells, *c), append(r.ranges, lineRange{from, to})
}

func (r *markdownReader) cell(kind string, metadata object, from, to int) *Cell {
	return &Cell{Type: kind, Metadata: metadata, Line: from + 1, Source: strings.Join(r.lines[from:to], "\n")}
}

// block reads the fence or region that opens at lines[i], if one does, and returns
// its last line. The cell is nil where the lines belong to the prose around them.
func (r *markdownReader) block(i int) (cell *Cell, end int, err error) {
	line := r.lines[i]
	if fence, info, ok := opensFence(line); ok {
		return r.fenced(i, fence, info)
	}
	if strings.HasPrefix(line, "<<<<<<< ") {
		return nil, 0, errConflict
	}
	if name, options, ok := regionMark(line); ok && !strings.HasPrefix(name, "end") {
		return r.region(i, name, options)
	}
	return nil, i, nil
}

// opensFence splits a line that opens a fenced block. An indented fence belongs
// to a list or a quotation, and is never a cell.
func opensFence(line string) (fence, info string, ok bool) {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", "", false
	}
	info = strings.TrimLeft(line, line[:1])
	fence, info = line[:len(line)-len(info)], plainSpaces(info)
	unquoted, _, _ := strings.Cut(info, `"`) // Jupytext leaves a backtick in an option as it is
	return fence, strings.TrimSpace(info), line[0] == '~' || !strings.Contains(unquoted, "`")
}

// plainSpaces undoes the no-break spaces of text that was pasted from a web page.
func plainSpaces(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }

func closesFence(line, fence string) bool {
	rest := strings.TrimLeft(line, " ")
	return len(line)-len(rest) < 4 && strings.HasPrefix(rest, fence) && blank(strings.TrimLeft(rest, fence[:1]))
}

func (r *markdownReader) fenced(i int, fence, info string) (cell *Cell, end int, err error) {
	length := slices.IndexFunc(r.lines[i+1:], func(line string) bool { return closesFence(line, fence) })
	if length < 0 {
		return nil, 0, fmt.Errorf("this fence is never closed; end the block with a line of %s", fence)
	}
	end = i + 1 + length

	language, options := cutWord(info)
	if language != r.language && language != strings.ToUpper(r.language) {
		if strings.HasPrefix(info, "{"+r.language) || strings.HasPrefix(info, "{code-cell}") {
			r.warn(i, fmt.Sprintf("this block is shown, not run; a cell opens with %s%s", fence, r.language))
		}
		return nil, end, nil
	}
	if words := strings.Fields(options); slices.Contains(words, ".noeval") || slices.Contains(words, "noeval") {
		return nil, end, nil
	}
	// Go has no line like this, so the fence above it was left open.
	for _, line := range r.lines[i+1 : end] {
		if inner, info, ok := opensFence(line); ok && inner == fence && info != "" {
			return nil, 0, fmt.Errorf("this fence is not closed before the next one opens; end the block with a line of %s", fence)
		}
	}
	metadata, err := parseOptions(options)
	if err != nil {
		return nil, 0, err
	}
	cell = r.cell(Code, metadata, i+1, end)
	if !activeInJupyter(cell) {
		cell.Type = Raw
	}
	return cell, end, nil
}

func cutWord(text string) (word, rest string) {
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// activeInJupyter follows Jupytext, where active="md" or the tag active-md limits
// a cell to some of a notebook's formats.
func activeInJupyter(c *Cell) bool {
	tags, _ := c.Metadata["tags"].([]any)
	for _, tag := range tags {
		if formats, ok := strings.CutPrefix(fmt.Sprint(tag), "active-"); ok {
			return strings.Contains(formats, "ipynb")
		}
	}
	formats, limited := c.Metadata["active"].(string)
	return !limited || strings.Contains(formats, "ipynb")
}

var regionComment = regexp.MustCompile(`^<!--\s*#((?:end)?(?:region|markdown|md|raw))(\s.*)?-->\s*$`)

// regionMark splits a comment that opens or ends a region.
func regionMark(line string) (name, options string, ok bool) {
	if !strings.HasPrefix(line, "<!--") {
		return "", "", false
	}
	m := regionComment.FindStringSubmatch(plainSpaces(line))
	if m == nil {
		return "", "", false
	}
	return m[1], strings.TrimSpace(m[2]), true
}

func endsRegion(line, name string) bool {
	found, options, _ := regionMark(line)
	return found == "end"+name && options == ""
}

func (r *markdownReader) region(i int, name, options string) (cell *Cell, end int, err error) {
	length := slices.IndexFunc(r.lines[i+1:], func(line string) bool { return endsRegion(line, name) })
	if length < 0 {
		return nil, 0, fmt.Errorf("this region is never closed; end it with <!-- #end%s -->", name)
	}
	title, options := cutTitle(options)
	metadata, err := parseOptions(options)
	if err != nil {
		return nil, 0, err
	}
	if title != "" {
		metadata["title"] = title
	}
	kind := Markdown
	if name == "raw" {
		kind = Raw
	}
	end = i + 1 + length
	return r.cell(kind, metadata, i+1, end), end, nil
}
