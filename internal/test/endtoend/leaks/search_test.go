package leaks

import (
	"bytes"
	"compress/gzip"
	"encoding/ascii85"
	"encoding/base64"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/knightbook/internal/live/gowasm"
	"example.com/knightbook/internal/test/testenv"
)

var (
	base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{24,}`)
	// A packed program is gzip in Ascii85, with letters for the five characters that a script cannot hold.
	packedStart = []byte(`"+,^C)`)
	unescape85  = strings.NewReplacer("v", `"`, "w", "&", "x", "<", "y", ">", "z", `\`)
)

// layers returns a file's bytes, and all that is encoded or packed in them.
func layers(data []byte) [][]byte {
	all := [][]byte{data}
	gunzip := func(r io.Reader) []byte {
		z, err := gzip.NewReader(r)
		if err != nil {
			return nil
		}
		plain, _ := io.ReadAll(z)
		return plain
	}
	if parts := bytes.Split(data, packedStart); len(parts) > 1 {
		data = parts[0]
		for _, part := range parts[1:] {
			packed, rest, _ := bytes.Cut(part, []byte(`"`))
			text := unescape85.Replace(string(packedStart[1:]) + string(packed))
			all, data = append(all, gunzip(ascii85.NewDecoder(strings.NewReader(text)))), append(bytes.Clone(data), rest...)
		}
	}
	for _, run := range base64Run.FindAll(data, -1) {
		decoded, _ := io.ReadAll(base64.NewDecoder(base64.RawStdEncoding, bytes.NewReader(run)))
		if plain := gunzip(bytes.NewReader(decoded)); plain != nil {
			all = append(all, layers(plain)...)
		}
		all = append(all, decoded)
	}
	return all
}

var secret = regexp.MustCompile(`^(SECRET|RESULT|OPEN)-[a-z]+|^739,?184,?(625|000)`)

// secretsIn returns the secrets in a folder, each with a file that holds it.
func secretsIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	return wordsIn(t, dir, "SECRET-", "RESULT-", secretNumber, "739,184,625", "739184000")
}

// wordsIn is [secretsIn] for the planted words that have one of these starts.
func wordsIn(t *testing.T, dir string, starts ...string) map[string]string {
	t.Helper()
	found := map[string]string{}
	for name, data := range testenv.ReadTree(t, dir, nil) {
		for _, layer := range layers(data) {
			for _, start := range starts {
				for rest := layer; bytes.Contains(rest, []byte(start)); rest = rest[1:] {
					rest = rest[bytes.Index(rest, []byte(start)):]
					found[string(secret.Find(rest))] = name
				}
			}
		}
	}
	return found
}

func TestSearchUnpacksPrograms(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "a.js"), `part("`+gowasm.Pack([]byte("x"))+`", "`+gowasm.Pack([]byte(strings.Repeat("SECRET-packed ", 99)))+`")`)
	if found := secretsIn(t, dir); found["SECRET-packed"] != "a.js" {
		t.Errorf("found %v", found)
	}
}
