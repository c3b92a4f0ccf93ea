package live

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

// maxCache is the size above which the least recently used files go. A compiler takes about 35 MB.
const maxCache = 300 << 20

// cached returns what build made for the same key before, or else builds and
// keeps it. A cache that is damaged or cannot be written only costs time.
func cached(key []any, build func() ([]byte, error)) ([]byte, error) {
	dir, err := pin.CacheDir()
	if err != nil {
		return build()
	}
	dir = filepath.Join(dir, "live")
	path := filepath.Join(dir, fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%d %q", kitFormat, key))))
	if file, err := os.ReadFile(path); err == nil {
		if sum, data, _ := bytes.Cut(file, []byte("\n")); string(sum) == checksum(data) {
			_ = os.Chtimes(path, time.Time{}, time.Now())
			return data, nil
		}
	}
	data, err := build()
	if err == nil && os.MkdirAll(dir, 0o755) == nil {
		_ = disk.WriteBytes(path, 0o644, slices.Concat([]byte(checksum(data)+"\n"), data))
		prune(dir, maxCache)
	}
	return data, err
}

func checksum(data []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(data)) }

// prune removes the oldest files of a folder, down to a total of size bytes.
func prune(dir string, size int64) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, f := range files {
		if size -= f.Size(); size < 0 {
			os.Remove(filepath.Join(dir, f.Name()))
		}
	}
}
