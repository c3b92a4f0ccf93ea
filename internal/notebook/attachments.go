package notebook

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Markdown cannot hold attachments, so each becomes a file beside it. The file is
// named for the Markdown file and for its own content, as in dice-1a2b3c4d.png.
// So saving again finds it, and no name from inside a notebook reaches the disk.

const attachmentScheme = "attachment:"

// extensions are those that an attachment's file may have; any other gets .bin. So an attachment is
// never written as a notebook, a web page or Go source.
var extensions = map[string]string{
	"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/svg+xml": ".svg", "image/webp": ".webp",
	"image/avif": ".avif", "image/bmp": ".bmp", "audio/mpeg": ".mp3", "audio/ogg": ".ogg", "audio/wav": ".wav",
	"video/mp4": ".mp4", "video/webm": ".webm", "application/pdf": ".pdf", "text/csv": ".csv", "text/plain": ".txt",
}

// withLinkedPictures returns a shallow copy whose prose links to files beside the Markdown at path,
// in place of its attachments. The result missing maps the path of each file that is not yet written
// to its content.
func (nb *Notebook) withLinkedPictures(path string) (linked *Notebook, missing map[string][]byte, err error) {
	copied := *nb
	copied.Cells = slices.Clone(nb.Cells)
	missing = make(map[string][]byte)
	for i := range copied.Cells {
		c := &copied.Cells[i]
		if c.Type != Markdown || len(c.Attachments) == 0 {
			continue
		}
		var source strings.Builder
		done := 0
		for _, ref := range references(c.Source, c.Attachments) {
			data, ext, err := attachedFile(c.Attachments[ref.name])
			if err != nil {
				return nil, nil, fmt.Errorf("%s: the attachment %.80q %w", nb.Place(i+1, 0), ref.name, err)
			}
			file, there := placeFor(path, data, ext)
			if !there {
				missing[file] = data
			}
			source.WriteString(c.Source[done:ref.start] + filepath.Base(file))
			done = ref.end
		}
		c.Source, c.Attachments = source.String()+c.Source[done:], nil
	}
	return &copied, missing, nil
}

// A reference is the address of an attachment in a cell's source.
type reference struct {
	name       string
	start, end int
}

// references returns the addresses in source that name one of the attachments.
func references(source string, attachments map[string]Bundle) (refs []reference) {
	const longest = 3 * 255 // a file's name, with every byte escaped
	for at := 0; ; {
		skipped := strings.Index(source[at:], attachmentScheme)
		if skipped < 0 {
			return refs
		}
		start := at + skipped
		at = start + len(attachmentScheme)
		// A name may hold spaces and brackets, so the longest one that fits is meant.
		for end := min(at+longest, len(source)); end > at; end-- {
			if end < len(source) && !strings.ContainsRune(")>\"' \t\n", rune(source[end])) {
				continue
			}
			name := source[at:end]
			if attachments[name] == nil {
				name, _ = url.PathUnescape(name) // a bad escape gives "", which matches no attachment
			}
			if attachments[name] != nil {
				refs, at = append(refs, reference{name, start, end}), end
			}
		}
	}
}

// mentioned returns the attachments that prose refers to, or nil.
func mentioned(source string, among ...map[string]Bundle) (found map[string]Bundle) {
	if !strings.Contains(source, attachmentScheme) {
		return nil
	}
	for _, attachments := range among {
		for _, ref := range references(source, attachments) {
			if found == nil {
				found = make(map[string]Bundle)
			}
			found[ref.name] = attachments[ref.name]
		}
	}
	return found
}

// attachedFile returns the content of an attachment, as a picture if it has that form.
func attachedFile(b Bundle) (data []byte, ext string, err error) {
	types := slices.Sorted(maps.Keys(b))
	if len(types) == 0 {
		return nil, "", errors.New("is empty")
	}
	mime := types[max(0, slices.IndexFunc(types, func(t string) bool { return strings.HasPrefix(t, "image/") }))]
	text, _ := b.Text(mime)
	data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil && (mime == "image/svg+xml" || strings.HasPrefix(mime, "text/")) { // some programs attach these as text
		data, err = []byte(text), nil
	}
	if err != nil || len(data) == 0 {
		return nil, "", errors.New("is damaged")
	}
	return data, cmp.Or(extensions[mime], ".bin"), nil
}

// needsEscaping matches what cannot stand as it is in a link.
var needsEscaping = regexp.MustCompile(`[^\pL\pN_]+`)

// placeFor returns the file beside the Markdown at path that holds data, or else a free name for one.
func placeFor(path string, data []byte, ext string) (file string, there bool) {
	stem := needsEscaping.ReplaceAllString(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "-")
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf("%.50s-%.4x", cmp.Or(strings.Trim(stem, "-"), "picture"), sha256.Sum256(data)))
	file = name + ext
	for n := 2; ; n++ {
		info, err := os.Lstat(file)
		if err != nil {
			return file, false
		}
		if info.Mode().IsRegular() && info.Size() == int64(len(data)) {
			if old, err := os.ReadFile(file); err == nil && bytes.Equal(old, data) {
				return file, true
			}
		}
		file = fmt.Sprintf("%s-%d%s", name, n, ext)
	}
}

// createFile writes a new file. It replaces none, and follows no link.
func createFile(path string, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err == nil {
		_, err = f.Write(data)
		if err = cmp.Or(err, f.Sync(), f.Close()); err != nil {
			os.Remove(path)
		}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, pathErr.Err)
	}
	return err
}
