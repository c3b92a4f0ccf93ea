package live

import (
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/live/gowasm"
)

// A File is one that a page's cells can read.
type File struct {
	Path    string // absolute, as a cell that runs in Run.Dir finds it
	Content []byte
	Readers []int // the numbers of the cells that may read it as they are published
}

// Files are the files of one page.
type Files []File

// Digest changes with the files' contents, and with their names from the folder where cells run.
// It is "" for no files.
func (files Files) Digest(dir string) string {
	if len(files) == 0 {
		return ""
	}
	h := sha256.New()
	for _, f := range files {
		fmt.Fprintf(h, "%q %d ", relative(dir, f.Path), len(f.Content))
		h.Write(f.Content)
	}
	return fmt.Sprintf("%.4x", h.Sum(nil))
}

// packedFiles are a page's files as its script is told of them: see browser/types.d.ts.
type packedFiles struct {
	Digest   string     `json:"digest"`
	Folder   string     `json:"folder"`
	Sizes    []fileSize `json:"sizes"`
	Contents string     `json:"contents"`
}

type fileSize struct {
	Path string `json:"path"`
	Size int    `json:"size"`
}

// inputFiles returns those of the files that the page's own programs may read.
func (p *Page) inputFiles() Files {
	return slices.DeleteFunc(slices.Clone(p.Files), func(f File) bool {
		return !slices.ContainsFunc(p.cells, func(c cellData) bool { return c.Built != nil && slices.Contains(f.Readers, c.Number) })
	})
}

// pack returns nil for no files. They lie around the cells' folder as they do on the author's
// disk, and /work stands for the nearest folder that holds them all.
func (p *Page) pack(files Files) *packedFiles {
	if len(files) == 0 {
		return nil
	}
	root := p.Run.Dir
	for _, f := range files {
		root = disk.Around(root, f.Path)
	}
	packed := &packedFiles{Digest: p.filesDigest, Folder: path.Join("/work", relative(root, p.Run.Dir))}
	var contents []byte
	for _, f := range files {
		packed.Sizes = append(packed.Sizes, fileSize{path.Join("/work", relative(root, f.Path)), len(f.Content)})
		contents = append(contents, f.Content...)
	}
	packed.Contents = gowasm.Pack(contents)
	return packed
}

// relative returns the way from a folder to a file, with slashes. Both are absolute.
func relative(dir, file string) string {
	name, _ := filepath.Rel(dir, file)
	return filepath.ToSlash(name)
}
