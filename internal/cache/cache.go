// Package cache keeps what is slow to make, in Knightbook's cache folder.
//
// A cache that is missing, damaged or read-only costs only time, so reading and
// writing report no errors. Any number of processes may share one.
package cache

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/disk"
)

// maxAge is how long an entry stays after its last use.
const maxAge = 60 * 24 * time.Hour

// A Cache is one folder of entries. When an entry is added, those that have not
// been used for 60 days go, and then the least recently used, down to MaxSize.
type Cache struct {
	Name    string // of the folder
	MaxSize int64  // in bytes
}

// A Key names an entry.
type Key string

// KeyOf returns the key for all that decides an entry's content. The parts are
// plain values, without pointers.
func KeyOf(parts ...any) Key {
	return Key(fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", parts))))
}

// Dir returns the absolute path of the folder, which may not exist yet.
func (c Cache) Dir() (string, error) {
	dir, err := pin.CacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, c.Name), nil
}

// Get returns an entry, if the cache holds it undamaged.
func (c Cache) Get(key Key) (data []byte, ok bool) {
	dir, err := c.Dir()
	if err != nil {
		return nil, false
	}
	path := filepath.Join(dir, string(key))
	file, _ := os.ReadFile(path) // no file has no checksum
	data, ok = bytes.CutPrefix(file, checksumLine(file[min(checksumSize, len(file)):]))
	if !ok {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now())
	return data, true
}

// Put adds or replaces an entry.
func (c Cache) Put(key Key, data []byte) {
	dir, err := c.Dir()
	if err != nil || os.MkdirAll(dir, 0o777) != nil {
		return
	}
	_ = disk.WriteBytes(filepath.Join(dir, string(key)), 0o644, slices.Concat(checksumLine(data), data))
	c.prune(dir)
}

// GetOrMake returns an entry, which it makes and adds if the cache lacks it.
func (c Cache) GetOrMake(key Key, build func() ([]byte, error)) ([]byte, error) {
	if data, ok := c.Get(key); ok {
		return data, nil
	}
	data, err := build()
	if err == nil {
		c.Put(key, data)
	}
	return data, err
}

const checksumSize = len("01234567\n")

// checksumLine returns the line with which an entry's file starts.
func checksumLine(data []byte) []byte { return fmt.Appendf(nil, "%08x\n", crc32.ChecksumIEEE(data)) }

func (c Cache) prune(dir string) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, f := range files {
		if size += f.Size(); size > c.MaxSize || time.Since(f.ModTime()) > maxAge {
			os.Remove(filepath.Join(dir, f.Name()))
		}
	}
}
