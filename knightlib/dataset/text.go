package dataset

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decodeText returns a file's text, with LF at the end of its lines.
func decodeText(data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", err
	}
	text, number := lineEnds.Replace(string(data)), 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return "", fmt.Errorf(`line %d is not UTF-8 text: save the file as "CSV UTF-8"`, number)
		}
	}
	return text, nil
}
