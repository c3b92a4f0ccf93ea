package reports

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"strings"

	"golang.org/x/net/html"
)

// A pictureSet holds the PNGs that a page shows, so that the page's copy of the
// notebook need not hold them again. Each is in base64, and its key is the end
// of that text.
type pictureSet map[string]string

// keyLength is the length of a key, here and in download.js. It is enough to
// cover two of a PNG's checksums.
const keyLength = 48

// add records the picture of an img element, if download.js will be able to find it.
func (set pictureSet) add(img *html.Node) {
	encoded, ok := strings.CutPrefix(attr(img, "src"), pngPrefix)
	if !ok || len(encoded) < keyLength || within(img, "noscript") || within(img, "template") {
		return
	}
	key := encoded[len(encoded)-keyLength:]
	if other, taken := set[key]; taken && other != encoded {
		encoded = "" // two pictures share the key, so the copy keeps both
	}
	set[key] = encoded
}

// pack returns a notebook's file as download.js reads it: gzipped, in base64.
// Each PNG that the page shows is replaced by a zero byte, which JSON cannot
// hold, and the picture's key.
func (set pictureSet) pack(file []byte) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed) // a buffer does not fail
	const pngStart = "iVBORw0KGgo"
	for rest := file; len(rest) > 0; {
		start := bytes.Index(rest, []byte(pngStart))
		if start < 0 {
			_, _ = w.Write(rest)
			break
		}
		end := start
		for end < len(rest) && isBase64(rest[end]) {
			end++
		}
		if key := rest[max(start, end-keyLength):end]; set[string(key)] == string(rest[start:end]) {
			_, _ = w.Write(rest[:start])
			_, _ = w.Write(append([]byte{0}, key...))
		} else {
			_, _ = w.Write(rest[:end])
		}
		rest = rest[end:]
	}
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func isBase64(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '+' || c == '/' || c == '='
}
