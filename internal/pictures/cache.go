package pictures

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/pictures/raster"
)

// keepFor is how long a picture stays in the cache after it was drawn.
const keepFor = 60 * 24 * time.Hour

// painterHash covers all but the figure that decides what a picture looks like.
var painterHash = sync.OnceValue(func() [sha256.Size]byte {
	return sha256.Sum256(fmt.Append(nil, raster.Version, zoom, pin.ECharts.ID(), drawingCode))
})

func cachePath(json string) (string, error) {
	dir, err := pin.CacheDir()
	painter := painterHash()
	return filepath.Join(dir, "pictures", fmt.Sprintf("%.16x.png", sha256.Sum256(append(painter[:], json...)))), err
}

// recall returns the picture of a figure, if the cache holds it whole.
func recall(json string) (picture, bool) {
	path, err := cachePath(json)
	if err != nil {
		return picture{}, false
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return picture{}, false
	}
	return decodePicture(file)
}

var pruned sync.Once

// remember saves a picture if it can. Without a cache, pictures only take longer.
func remember(json string, pic picture) {
	path, err := cachePath(json)
	if err != nil || os.MkdirAll(filepath.Dir(path), 0o777) != nil {
		return
	}
	_ = disk.WriteBytes(path, 0o644, pic.png)
	pruned.Do(func() { prune(filepath.Dir(path)) })
}

func prune(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
