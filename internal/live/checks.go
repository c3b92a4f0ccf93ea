package live

import (
	"bytes"
	_ "embed" // for pageCheck
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// pageCheck wraps the function check of package exercise, through which every check goes.
//
//go:embed check.go.txt
var pageCheck []byte

// writeCheckOverlay returns a file for the go command's -overlay flag, with which
// package exercise of the module in root is built with pageCheck. A course folder
// has its own copy of that package, of any release. The files are written to dir.
func writeCheckOverlay(root, dir string) (string, error) {
	pkg := filepath.Join(root, "notebooks", "exercise")
	files := map[string][]byte{}
	entries, _ := os.ReadDir(pkg) // without the package there is no check to wrap
	for _, e := range entries {
		if !strings.HasSuffix(e.Name(), ".go") || strings.HasSuffix(e.Name(), "_test.go") {
			continue
		}
		source, err := os.ReadFile(filepath.Join(pkg, e.Name()))
		if err != nil {
			return "", err
		}
		if before, after, ok := bytes.Cut(source, []byte("\nfunc check(")); ok {
			files[e.Name()] = slices.Concat(before, []byte("\nfunc checkInCell("), after)
			files["knightbook_page.go"] = pageCheck
		}
	}
	replace := map[string]string{}
	for name, source := range files {
		path := filepath.Join(dir, name+".overlay")
		if err := os.WriteFile(path, source, 0o600); err != nil {
			return "", err
		}
		replace[filepath.Join(pkg, name)] = path
	}
	overlay := filepath.Join(dir, "overlay.json")
	data, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	return overlay, os.WriteFile(overlay, data, 0o600)
}
