package reports

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"strings"

	"golang.org/x/net/html"
)

// keyLength is how much of the end of a picture's base64 text names it, here and
// in download.js. In a PNG that covers two checksums.
const keyLength = 48

// sharePicture records an embedded picture, so that the page's copy of the
// notebook need not hold it again.
func (a *article) sharePicture(img *html.Node) {
	encoded, ok := strings.CutPrefix(attr(img, "src"), pngPrefix)
	if !ok || len(encoded) < keyLength || within(img, "noscript") || within(img, "template") {
		return
	}
	key := encoded[len(encoded)-keyLength:]
	if other, taken := a.pictures[key]; taken && other != encoded {
		encoded = "" // the key is of no use
	}
	a.pictures[key] = encoded
}

// packedCopy returns [Page.Copy] as download.js reads it: gzipped, in base64.
// Each PNG that the page shows is replaced by a zero byte, which JSON cannot
// hold, and the picture's key.
func (a *article) packedCopy() string {
	if a.Copy == nil || a.Download == "" {
		return ""
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed) // a buffer does not fail
	const pngStart = "iVBORw0KGgo"
	for rest := a.Copy; len(rest) > 0; {
		start := bytes.Index(rest, []byte(pngStart))
		if start < 0 {
			_, _ = w.Write(rest)
			break
		}
		end := start
		for end < len(rest) && isBase64(rest[end]) {
			end++
		}
		if key := rest[max(start, end-keyLength):end]; a.pictures[string(key)] == string(rest[start:end]) {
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
