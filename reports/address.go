package reports

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

// href returns the relative address of a file of the site.
func href(name string) string { return (&url.URL{Path: name}).String() }

// fragment returns the address of an anchor of this page.
func fragment(id string) string { return "#" + url.PathEscape(id) }

var scheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)

// schemeOf returns the scheme of an address in lower case, or "".
func schemeOf(address string) string {
	return strings.ToLower(strings.TrimSuffix(scheme.FindString(address), ":"))
}

func isRemote(address string) bool {
	scheme := schemeOf(address)
	return scheme == "http" || scheme == "https" || strings.HasPrefix(address, "//")
}

// withoutQuery cuts an address at its first "?" or "#".
func withoutQuery(address string) string {
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		return address[:i]
	}
	return address
}

// unescape decodes an address's percent signs, unless one of them is no escape.
func unescape(address string) string {
	if plain, err := url.PathUnescape(address); err == nil {
		return plain
	}
	return address
}

// readable returns an address as a message quotes it.
func readable(address string) string { return abridge(unescape(address), 80) }

// pngPrefix begins the address of an embedded PNG.
const pngPrefix = "data:image/png;base64,"

func decodeDataAddress(address string) ([]byte, error) {
	header, data, _ := strings.Cut(address, ",")
	if strings.HasSuffix(header, ";base64") {
		return decodeBase64(unescape(data))
	}
	return []byte(unescape(data)), nil
}

// decodeBase64 allows white space, and any amount of padding.
func decodeBase64(text string) ([]byte, error) {
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '=' {
			return -1
		}
		return r
	}, text)
	return base64.RawStdEncoding.DecodeString(text)
}
