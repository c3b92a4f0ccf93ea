// Package disk writes a file whole or not at all, and answers questions about paths.
package disk

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes, by way of a temporary
// file beside it. A file that is there keeps its permissions, and a symbolic
// link stays one; a new file gets perm. A device or a pipe, which cannot be
// replaced, is written to.
func Write(path string, perm fs.FileMode, fill func(io.Writer) error) error {
	err := write(path, perm, fill)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, pathErr.Err) // not the temporary name
	}
	return err
}

// WriteBytes is Write for content that is at hand.
func WriteBytes(path string, perm fs.FileMode, data []byte) error {
	return Write(path, perm, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func write(path string, perm fs.FileMode, fill func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			file, err := os.OpenFile(path, os.O_WRONLY, 0)
			if err != nil {
				return err
			}
			return cmp.Or(buffered(file, fill), file.Close())
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		perm = info.Mode().Perm()
	}
	tmp, err := os.CreateTemp(filepath.Dir(path), ".knightbook-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(tmp.Name())
	if err := cmp.Or(buffered(tmp, fill), tmp.Chmod(perm), tmp.Sync(), tmp.Close()); err != nil {
		return err
	}
	return os.Rename(tmp.Name(), path)
}

func buffered(file *os.File, fill func(io.Writer) error) error {
	w := bufio.NewWriter(file)
	if err := fill(w); err != nil {
		return err
	}
	return w.Flush()
}
