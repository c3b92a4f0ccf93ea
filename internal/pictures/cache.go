package pictures

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/cache"
	"example.com/knightbook/internal/pictures/raster"
)

// drawnPictures keeps the pictures of figures.
var drawnPictures = cache.Cache{Name: "pictures", MaxSize: 200 << 20}

// painterHash covers all but the figure that decides what a picture looks like.
var painterHash = sync.OnceValue(func() [sha256.Size]byte {
	return sha256.Sum256(fmt.Append(nil, raster.Version, zoom, pin.ECharts.ID(), drawingCode))
})

func cacheKey(json string) cache.Key { return cache.KeyOf(painterHash(), json) }

// recall returns the picture of a figure, if the cache holds it.
func recall(json string) (picture, bool) {
	file, ok := drawnPictures.Get(cacheKey(json))
	if !ok {
		return picture{}, false
	}
	return decodePicture(file)
}

func remember(json string, pic picture) { drawnPictures.Put(cacheKey(json), pic.png) }
