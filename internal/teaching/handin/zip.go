package handin

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"example.com/knightbook/internal/notebook"
)

// An openZip is the zip on disk that was read last, as the next read is likely from it too.
type openZip struct {
	file   string
	reader *zip.ReadCloser
}

// Close closes the zip that is still open.
func (c *Class) Close() {
	if c.zip.reader != nil {
		c.zip.reader.Close()
	}
	c.zip = openZip{}
}

func (c *Class) open(file string) (*zip.Reader, error) {
	if c.zip.file != file {
		c.Close()
		r, err := zip.OpenReader(file)
		if r == nil { // names such as ../a do no harm, as nothing is written
			return nil, damaged(err)
		}
		c.zip = openZip{file, r}
	}
	return &c.zip.reader.Reader, nil
}

func damaged(err error) error { return fmt.Errorf("the zip cannot be read: %w", cause(err)) }

func (c *Class) listZip(h HandIn) []HandIn {
	r, err := c.open(h.File)
	budget := int64(maxUnpacked)
	return list(h, r, err, &budget)
}

// list returns what is in the zip h, which was opened with the given result.
// Zips within it take their size from the budget.
func list(h HandIn, r *zip.Reader, err error, budget *int64) (found []HandIn) {
	if err == nil && len(r.File) > maxFiles {
		err = fmt.Errorf("it holds more than the limit of %d files", maxFiles)
	}
	h.folders = append(slices.Clip(h.folders), stem(h.Name))
	if h.problem, h.isFolder = err, true; err != nil {
		return []HandIn{h}
	}
	for i, f := range r.File {
		parts := strings.FieldsFunc(memberName(f), func(c rune) bool { return c == '/' || c == '\\' })
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." || part == ".." })
		if len(parts) == 0 || f.Mode().IsDir() || slices.ContainsFunc(parts, isClutter) {
			continue
		}
		member := HandIn{
			Name: filepath.Join(h.Name, filepath.Join(parts...)), File: h.File,
			members: append(slices.Clip(h.members), i), folders: slices.Concat(h.folders, parts[:len(parts)-1]),
		}
		switch {
		case !isZip(member.Name) && !isNotebook(member.Name):
			member.problem = errOtherFile
		case !isZip(member.Name):
		case len(member.members) == maxDepth:
			member.problem = fmt.Errorf("zips are nested more than %d deep", maxDepth)
		case *budget < 0:
			member.problem = fmt.Errorf("the zips in %s are over the limit of %d GB in all", filepath.Base(h.File), maxUnpacked>>30)
		default:
			*budget -= int64(min(f.UncompressedSize64, maxInnerZip))
			inner, err := openMember(f)
			found = append(found, list(member, inner, err, budget)...)
			continue
		}
		found = append(found, member)
	}
	if found == nil {
		h.problem = errEmpty
		return []HandIn{h}
	}
	return found
}

// memberName decodes a name. One that is not UTF-8 may have its UTF-8 form in
// an extra field, and is otherwise in the code page that the format prescribes.
func memberName(f *zip.File) string {
	const unicodePath, header = 0x7075, 5 // a version and a checksum come before the name
	for extra := f.Extra; len(extra) >= 4; {
		id, end := binary.LittleEndian.Uint16(extra), min(4+int(binary.LittleEndian.Uint16(extra[2:])), len(extra))
		if field := extra[4:end]; id == unicodePath && len(field) > header && utf8.Valid(field[header:]) {
			return string(field[header:])
		}
		extra = extra[end:]
	}
	if utf8.ValidString(f.Name) {
		return f.Name
	}
	name, _ := charmap.CodePage437.NewDecoder().String(f.Name) // every byte has a meaning in it
	return name
}

func readMember(f *zip.File, limit int64) ([]byte, error) {
	const encrypted = 1
	if f.Flags&encrypted != 0 {
		return nil, errors.New("the zip is protected by a password")
	}
	if f.UncompressedSize64 > uint64(limit) { // and the reader fails if a member outgrows its stated size
		return nil, tooLarge(limit)
	}
	r, err := f.Open()
	if err != nil {
		return nil, damaged(err)
	}
	defer r.Close()
	data, err := readAtMost(r, limit)
	if err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

func openMember(f *zip.File) (*zip.Reader, error) {
	data, err := readMember(f, maxInnerZip)
	if err != nil {
		return nil, err
	}
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if r == nil {
		return nil, damaged(err)
	}
	return r, nil
}

func (c *Class) unzip(h HandIn) ([]byte, error) {
	r, err := c.open(h.File)
	for depth, i := range h.members {
		switch {
		case err != nil:
			return nil, err
		case i >= len(r.File):
			return nil, errors.New("the zip has changed while it was being read")
		case depth == len(h.members)-1:
			return readMember(r.File[i], notebook.MaxSize)
		}
		r, err = openMember(r.File[i])
	}
	return nil, err
}
